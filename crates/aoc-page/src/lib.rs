//! Reads the pages of the Advent of Code site. It does no I/O.
//!
//! No text that it takes from a page holds a control character or changes the direction of writing,
//! except for line breaks, and tabs in an example's input.
//!
//! ```
//! let html = r#"<article class="day-desc"><h2>--- Day 1: Sock Count ---</h2>
//!     <p>For example:</p><pre><code>2 3</code></pre>
//!     <p>This makes <code><em>5</em></code> socks.</p><p>How many are there?</p></article>"#;
//! let puzzle = aoc_page::Puzzle::parse(html).unwrap();
//! assert_eq!(puzzle.name().unwrap(), "sock-count");
//! assert_eq!(puzzle.examples_like(1, "")[0].answer, "5");
//! ```

pub mod account;
mod blocks;
pub mod board;
mod examples;
mod html;
mod render;
pub mod reply;
mod text;

use itertools::Itertools;

pub use examples::Example;
pub use render::Style;

/// The longest name, in bytes.
const NAME_LIMIT: usize = 40;

/// A puzzle's page.
#[derive(Clone, Debug)]
pub struct Puzzle {
    title: Option<String>,
    /// One or two.
    parts: Vec<Vec<html::Node>>,
    /// Empty if it is not known.
    address: String,
}

impl Puzzle {
    /// `None` unless the page has a part, which is an `<article class="day-desc">`.
    pub fn parse(html: &str) -> Option<Self> {
        let page = html::parse(html);
        let parts = html::select(&page, ".day-desc").map(|part| part.inside.to_vec());
        let parts = parts.take(2).collect_vec();
        Some(Self { title: title(parts.first()?), parts, address: String::new() })
    }

    /// Says where the page is from, such as `https://adventofcode.com/2018/day/9`, so that
    /// [`render`](Self::render) can show relative links in full.
    #[must_use]
    pub fn at(self, address: &str) -> Self {
        Self { address: text::printable(address), ..self }
    }

    /// Such as `Marble Mania`.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Such as `marble-mania`: lower-case ASCII letters and digits, with `-` between words, in at
    /// most 40 bytes. `None` if the title has no such letter or digit.
    pub fn name(&self) -> Option<String> {
        let title = self.title()?.replace(['\'', '’'], "").to_ascii_lowercase();
        let mut name = text::regex!("[a-z0-9]+").find_iter(&title).map(|it| it.as_str()).join("-");
        if name.len() > NAME_LIMIT {
            name.truncate(name[..=NAME_LIMIT].rfind('-').unwrap_or(NAME_LIMIT));
        }
        (!name.is_empty()).then_some(name)
    }

    /// How many parts the page shows: 1 or 2.
    pub fn parts(&self) -> u8 {
        self.parts.len() as u8
    }

    /// One part as lines for a terminal, or nothing if the page does not show it. A link is
    /// followed by a number such as `[1]`, and the targets are listed at the end.
    pub fn render(&self, part: u8, style: Style) -> String {
        render::render(self.part(part).unwrap_or_default(), &self.address, style)
    }

    /// Guesses at one part's examples, best first. Those of part 2 may repeat part 1's input.
    ///
    /// Each has the form of the player's `real_input`, which makes for better guesses. A blank one
    /// counts as unknown.
    pub fn examples_like(&self, part: u8, real_input: &str) -> Vec<Example> {
        let part1 = self.part(1).filter(|_| part == 2);
        examples::find(self.part(part).unwrap_or_default(), part1, real_input)
    }

    fn part(&self, part: u8) -> Option<&[html::Node]> {
        Some(self.parts.get(usize::from(part.checked_sub(1)?))?)
    }
}

/// From `--- Day 9: Marble Mania ---`.
fn title(part: &[html::Node]) -> Option<String> {
    let heading = html::words(html::find(part, "h2")?);
    let title = heading.split_once(':')?.1.trim_end_matches("---").trim();
    (!title.is_empty()).then(|| title.to_owned())
}
