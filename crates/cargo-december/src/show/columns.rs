//! Tables in colour that fit the terminal, and the marks for stars in them.

use std::fmt::Display;

use console::{Alignment, Style, Term, measure_text_width, pad_str};
use itertools::Itertools;

use super::terminal;

pub const GOLD: Style = Style::new().yellow().bold();
pub const SILVER: Style = Style::new().cyan();
pub const QUIET: Style = Style::new().dim();
pub const PLAYER: Style = Style::new().green().bold();

pub fn paint(style: &Style, text: impl Display) -> String {
    style.apply_to(text).force_styling(terminal::has_colour()).to_string()
}

/// As in `aoc_output::table`, a heading that starts with `>` aligns its column right. One that
/// starts with `~` lets its column be cut to fit. A column with nothing in it is left out.
///
/// Cells may be painted, so the caller has to make other people's text printable.
pub fn table(headings: &[&str], rows: &[Vec<String>]) -> String {
    let names = headings.iter().map(|it| paint(&QUIET, it.trim_start_matches(['>', '~'])));
    let names = names.collect_vec();
    let width = |at: usize| {
        let widest = rows.iter().map(|row| measure_text_width(&row[at])).max()?;
        (widest > 0).then(|| (at, widest.max(measure_text_width(&names[at]))))
    };
    let mut columns = (0..headings.len()).filter_map(width).collect_vec();

    let room = Term::stdout().size_checked().map_or(80, |(_, columns)| usize::from(columns));
    let needed = columns.iter().map(|(_, width)| width + GAP.len()).sum::<usize>();
    for _ in room + GAP.len()..needed {
        let loose = columns.iter_mut().filter(|(at, _)| headings[*at].starts_with('~'));
        match loose.map(|(_, width)| width).max() {
            Some(widest) if *widest > NARROWEST => *widest -= 1,
            _ => break,
        }
    }

    let line = |row: &Vec<String>| {
        let mut cells = columns.iter().map(|&(at, width)| {
            let side =
                if headings[at].starts_with('>') { Alignment::Right } else { Alignment::Left };
            // A cut before a wide character leaves a gap, so padding comes after it.
            let cut = console::truncate_str(&row[at], width, "…");
            pad_str(&cut, width, side, None).into_owned()
        });
        cells.join(GAP).trim_end().to_owned()
    };
    [&names].into_iter().chain(rows).map(line).join("\n")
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

/// How long ago something was fetched, in the largest unit that has passed.
pub fn ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|(size, _)| seconds >= *size);
    unit.map_or("just now".to_owned(), |(size, unit)| count(seconds / size, unit) + " ago")
}

const GAP: &str = "  ";
const NARROWEST: usize = 10;
