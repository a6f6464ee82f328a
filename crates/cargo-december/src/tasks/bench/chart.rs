//! Draws a report: each solver's answer, and under it its times as bars on a logarithmic scale.

use aoc_output::Nanos;
use aoc_output::chart::{COLOURS, Chart, LogAxis, time_label};

use super::report::Report;

const MARGIN: f64 = 20.0;
const TOP: f64 = 60.0;
const LINE: f64 = 16.0;
const WIDTH: f64 = 1000.0;
/// Where the bars start.
const BARS: f64 = 160.0;

pub fn draw(report: &Report) -> Chart {
    // Each line's text, and the time and the colour of its bar.
    let mut lines = Vec::new();
    for timed in &report.results {
        let heading =
            format!("{}: {}\n{}", timed.name(), timed.row.status_label(), timed.row.answer());
        lines.extend(heading.lines().map(|line| (line.into(), None)));
        for ((step, spread), colour) in timed.steps().zip(COLOURS) {
            lines.push((
                format!("  {step} {}", Nanos(spread.median)),
                Some((spread.median, colour)),
            ));
        }
        lines.push((String::new(), None));
    }

    let bottom = TOP + LINE * lines.len() as f64;
    let mut chart = Chart::new("Median time per call, on a log scale", WIDTH, bottom + 30.0);
    chart.text((MARGIN, 48.0), &report.setting(), "muted");

    // From 1 ns, so that every bar has a length.
    let times = lines.iter().filter_map(|&(_, bar)| Some(bar?.0)).chain([1.0]);
    let axis = LogAxis::fit(times, BARS..WIDTH - 40.0);
    for (exponent, x) in axis.ticks() {
        chart.grid_line((x, TOP), (x, bottom));
        chart.text((x, bottom + LINE), &time_label(exponent), "middle muted");
    }
    let mut y = TOP;
    for (text, bar) in lines {
        if let Some((time, colour)) = bar {
            chart.rectangle((BARS, y + 5.0), axis.at(time) - BARS, 13.0, colour);
        }
        y += LINE;
        chart.text((MARGIN, y), &text, "code");
    }
    chart
}
