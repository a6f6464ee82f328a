//! Keeps puzzles' pages beside the inputs, where Git ignores them, and shows them.

use std::env;
use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xtask::support::date::Date;
use xtask::support::workspace::{Day, Workspace};
use xtask::support::{files, inputs};
use xtask_page::{Puzzle, Style};

use super::guesses;

pub struct Page {
    pub html: String,
    pub puzzle: Puzzle,
    date: Date,
    path: PathBuf,
    /// How many parts had been kept before this page arrived.
    parts_seen: u8,
}

impl Page {
    /// The page that was kept, if there is one and it can be read.
    pub fn kept(workspace: &Workspace, date: Date) -> Option<Self> {
        let path = path(workspace, date);
        let html = String::from_utf8(files::read(&path).ok()?).ok()?;
        let puzzle = Puzzle::parse(&html)?;
        Some(Self { parts_seen: puzzle.parts(), html, puzzle, date, path })
    }

    /// A page from the site, unless the kept one has more parts, as it may without a token.
    pub fn fetched(workspace: &Workspace, date: Date, html: String) -> Result<Self> {
        let puzzle =
            Puzzle::parse(&html).context("the site sent something other than the puzzle's page")?;
        Ok(match Self::kept(workspace, date) {
            Some(kept) if kept.parts_seen > puzzle.parts() => kept,
            kept => {
                let parts_seen = kept.map_or(0, |kept| kept.parts_seen);
                Self { html, puzzle, date, path: path(workspace, date), parts_seen }
            }
        })
    }

    /// The parts that the page has, from `first` on.
    fn parts_from(&self, first: u8) -> RangeInclusive<u8> {
        first..=self.puzzle.parts()
    }

    pub fn show(&self, first_part: u8) -> Result<()> {
        let columns = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let columns = console::Term::stdout().size_checked().map(|size| size.1).or(columns);
        let style = Style {
            // Longer lines are hard to read, however wide the terminal is.
            width: columns.map_or(80, usize::from).min(100),
            colour: io::stdout().is_terminal()
                && env::var_os("NO_COLOR").is_none_or(|it| it.is_empty()),
        };
        let show = |part| {
            aoc_output::print(format_args!("{}\n", self.puzzle.render(part, style).trim_end()))
        };
        self.parts_from(first_part).try_for_each(show)
    }

    /// Gives `days` the examples of the parts that are new, from `first_part` on, and keeps the page.
    ///
    /// In that order, a failure is made good next time, and a deleted guess does not come back.
    pub fn keep(&self, days: &[&Day], first_part: u8) -> Result<()> {
        for day in days.iter().filter(|day| day.date == self.date) {
            let seen = if guesses::is_untouched(day) { 0 } else { self.parts_seen };
            guesses::add(day, &self.puzzle, self.parts_from(first_part.max(seen + 1)))?;
        }
        files::write(&self.path, &self.html)
    }
}

fn path(workspace: &Workspace, date: Date) -> PathBuf {
    inputs::personal_path(workspace, date).with_extension("html")
}
