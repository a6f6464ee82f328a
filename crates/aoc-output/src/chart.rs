//! The drawing that the workspace's SVG charts have in common.

use std::fmt;
use std::ops::Range;

use aoc_common::text::printable;
use svg::node::element::{Circle, Polyline, Rectangle, Style, Text, Title};
use svg::{Document, Node};

/// Colours of Okabe and Ito's palette, which colour-blind readers can tell apart.
pub const COLOURS: [&str; 6] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];

/// A chart paints its own background, because it cannot know that of the page around it.
const STYLE: &str = "
text { font: 13px system-ui, sans-serif; fill: #1f2328; white-space: pre }
.title { font-size: 16px; font-weight: 600 } .muted { fill: #59636e }
.code { font-family: ui-monospace, monospace; font-size: 12px }
.middle { text-anchor: middle } .end { text-anchor: end }
.paper { fill: #ffffff } .grid { stroke: #d1d9e0 }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc } .muted { fill: #9198a1 } .paper { fill: #0d1117 } .grid { stroke: #3d444d }
}
text.black { fill: #000000 } text.white { fill: #ffffff }
";

/// Pixels from the left and from the top.
pub type Point = (f64, f64);

/// An SVG picture, which [`Display`](fmt::Display) writes out.
#[derive(Debug)]
pub struct Chart(Document);

impl Chart {
    /// An empty chart with its title in the top 40 pixels.
    pub fn new(title: &str, width: f64, height: f64) -> Self {
        let paper = Rectangle::new().set("width", width).set("height", height).set("rx", 6);
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("role", "img")
            .add(Title::new(title))
            .add(Style::new(STYLE))
            .add(paper.set("class", "paper"));
        let mut chart = Self(document);
        chart.text((20.0, 28.0), title, "title");
        chart
    }

    /// A line of text. `classes` may hold `middle`, `end`, `muted`, `code`, `black` and `white`.
    pub fn text(&mut self, (x, y): Point, text: &str, classes: &str) {
        let text = Text::new(printable(text)).set("x", tenths(x)).set("y", tenths(y));
        // As a single line, or the line breaks around the content would show as spaces.
        let markup = text.set("class", classes).to_string().replace('\n', "");
        self.0.append(svg::node::Blob::new(markup));
    }

    /// A filled rectangle, from its top left corner.
    pub fn rectangle(&mut self, (x, y): Point, width: f64, height: f64, colour: &str) {
        let corner = Rectangle::new().set("x", tenths(x)).set("y", tenths(y));
        let sized = corner.set("width", tenths(width)).set("height", tenths(height));
        self.0.append(sized.set("fill", colour));
    }

    /// A dot.
    pub fn dot(&mut self, (x, y): Point, colour: &str) {
        let centre = Circle::new().set("cx", tenths(x)).set("cy", tenths(y));
        self.0.append(centre.set("r", 4).set("fill", colour));
    }

    /// A line through `points`.
    pub fn line(&mut self, points: &[Point], colour: &str) {
        self.0.append(polyline(points).set("stroke", colour).set("stroke-width", 2));
    }

    /// A faint line, behind the data.
    pub fn grid_line(&mut self, from: Point, to: Point) {
        self.0.append(polyline(&[from, to]).set("class", "grid"));
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0)
    }
}

fn polyline(points: &[Point]) -> Polyline {
    let points = points.iter().map(|&(x, y)| format!("{},{}", tenths(x), tenths(y)));
    Polyline::new().set("points", Vec::from_iter(points).join(" ")).set("fill", "none")
}

fn tenths(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

/// A logarithmic axis over whole powers of ten.
#[derive(Clone, Debug)]
pub struct LogAxis {
    first: i32,
    last: i32,
    pixels: Range<f64>,
}

impl LogAxis {
    /// The shortest axis along `pixels` that holds all of `values`. Values below 1 count as 1.
    pub fn fit(values: impl IntoIterator<Item = f64>, pixels: Range<f64>) -> Self {
        let powers = Vec::from_iter(values.into_iter().map(power));
        let first = powers.iter().map(|power| power.floor() as i32).min().unwrap_or(0);
        let last = powers.iter().map(|power| power.ceil() as i32).fold(first + 1, i32::max);
        Self { first, last, pixels }
    }

    /// Where `value` lies.
    pub fn at(&self, value: f64) -> f64 {
        let share = (power(value) - f64::from(self.first)) / f64::from(self.last - self.first);
        self.pixels.start + share * (self.pixels.end - self.pixels.start)
    }

    /// Each power of ten on the axis: its exponent, and where it lies.
    pub fn ticks(&self) -> impl Iterator<Item = (i32, f64)> {
        (self.first..=self.last).map(|exponent| (exponent, self.at(10_f64.powi(exponent))))
    }
}

fn power(value: f64) -> f64 {
    value.max(1.0).log10()
}

/// The label of a tick at `10^exponent` nanoseconds.
pub fn time_label(exponent: i32) -> String {
    let thousands = (exponent / 3).clamp(0, 3);
    let unit = ["ns", "µs", "ms", "s"][thousands as usize];
    format!("{} {unit}", 10_f64.powi(exponent - 3 * thousands))
}
