//! Keeps puzzles' pages beside the inputs, where Git ignores them, and shows them.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use aoc_page::{Puzzle, Style, reply};

use super::client::Site;
use crate::crates::guesses;
use crate::ui::terminal;
use aoc_solve::{Date, Solution, Workspace, files, inputs};

pub struct Page {
    pub puzzle: Puzzle,
    html: String,
    date: Date,
    path: PathBuf,
}

impl Page {
    /// The page that was saved, if there is one and it can be read.
    pub fn saved(workspace: &Workspace, date: Date) -> Option<Self> {
        let path = inputs::personal_path(workspace, date).with_extension("html");
        Self::parse(date, &fs::read_to_string(&path).ok()?, path)
    }

    /// Saves a page from the site, unless the saved one has more parts, as it may without a token.
    pub fn save(workspace: &Workspace, date: Date, html: &str) -> Result<Self> {
        let path = inputs::personal_path(workspace, date).with_extension("html");
        let page = Self::parse(date, html, path)
            .context("the site sent something other than the puzzle's page")?;
        if let Some(saved) =
            Self::saved(workspace, date).filter(|saved| saved.puzzle.parts() > page.puzzle.parts())
        {
            return Ok(saved);
        }
        inputs::keep_out_of_git(workspace, date)?;
        files::write(&page.path, html).map(|()| page)
    }

    /// The page of a day whose part 2 is open. It asks the site unless the saved one has that part.
    pub fn with_part_2(workspace: &Workspace, date: Date) -> Result<Self> {
        let page = match Self::saved(workspace, date).filter(|page| page.puzzle.parts() == 2) {
            Some(page) => page,
            None => {
                Self::save(workspace, date, &Site::new(workspace)?.lock_for(date)?.puzzle(date)?)?
            }
        };
        ensure!(page.puzzle.parts() == 2, "the page does not have it yet");
        Ok(page)
    }

    fn parse(date: Date, html: &str, path: PathBuf) -> Option<Self> {
        Some(Self {
            puzzle: Puzzle::parse(html)?.at(&date.address()),
            html: html.into(),
            date,
            path,
        })
    }

    /// How many accepted answers it shows, which may be another account's.
    pub fn answers(&self) -> usize {
        reply::accepted_answers(&self.html).unwrap_or_default().len()
    }

    pub fn show(&self, first_part: u8) -> Result<()> {
        self.render(first_part).iter().try_for_each(aoc_output::print)
    }

    /// Each part from `first_part` on, as wide as the terminal.
    pub fn render(&self, first_part: u8) -> Vec<String> {
        let style = Style {
            // Longer lines are hard to read, however wide the terminal is.
            width: terminal::size().0.min(100),
            colour: aoc_output::has_colour(),
        };
        let render = |part| format!("{}\n", self.puzzle.render(part, style).trim_end());
        (first_part..=self.puzzle.parts()).map(render).collect()
    }

    /// Gives `days` the examples of the parts from `first_part` on.
    ///
    /// An empty file beside the page marks each part that a crate has been given, so that a guess
    /// which the player has deleted does not come back.
    pub fn give_examples(&self, days: &[&Solution], first_part: u8) -> Result<()> {
        // An example has the form of the real input, which tells it from a diagram.
        let input = files::read_text(&self.path.with_extension("txt")).unwrap_or_default();
        for day in days {
            let is_new = guesses::is_untouched(day);
            for part in
                (first_part..=self.puzzle.parts()).filter(|part| self.date.parts().contains(part))
            {
                let name = format!("{}-day{}-part{part}", day.package, self.date.day());
                let mark = self.path.with_file_name(".searched").join(name);
                if is_new || !files::exists(&mark) {
                    guesses::add(day, self.puzzle.examples_like(part, &input), part)?;
                    files::write(&mark, "")?;
                }
            }
        }
        Ok(())
    }
}
