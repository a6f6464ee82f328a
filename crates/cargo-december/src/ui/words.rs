//! The colours and the small phrases that tasks share.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use aoc_output::Cell;

pub const GOLD: Style = AnsiColor::Yellow.on_default().bold();
pub const SILVER: Style = AnsiColor::Cyan.on_default();
pub const QUIET: Style = Style::new().dimmed();
pub const FOUND: Style = Style::new().invert();
pub const BOLD: Style = Style::new().bold();
pub const PLAYER: Style = GOOD.bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

pub fn paint(style: &Style, text: impl Display) -> String {
    Cell::from(text).paint(style).shown
}

/// Such as `01:02:03`, or past a day `12d 03h`.
pub fn stopwatch(seconds: u64) -> String {
    let (days, hours) = (seconds / 86_400, seconds / 3600 % 24);
    match days {
        0 => format!("{hours:02}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
        _ => format!("{days}d {hours:02}h"),
    }
}

/// Such as `1 star` or `2 stars`.
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The lines of `text`, broken so that none is wider than `width`. A broken line loses its colours.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width.max(1)).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let wrap = |line: &str| match console::measure_text_width(line) <= width {
        true => vec![line.to_owned()],
        false => textwrap::wrap(&console::strip_ansi_codes(line), &options)
            .into_iter()
            .map(String::from)
            .collect(),
    };
    text.lines().flat_map(wrap).collect()
}
