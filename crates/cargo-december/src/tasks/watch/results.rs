//! What the rounds have found.

use std::collections::HashMap;
use std::time::Instant;

use aoc_solve::{Compiled, Event, Row, Run};
use itertools::Itertools;

use super::round::News;
use super::saves::Change;
use crate::ui::{Frames, Output, output};

#[derive(Default)]
pub struct Results {
    pub compiled: Compiled,
    pub rows: Vec<Row>,
    /// The parts whose rows may yet change.
    pub open_parts: Vec<u8>,
    pub notes: Vec<String>,
    /// What Cargo said of the unit tests, if they failed.
    pub failed_tests: Option<String>,
    pub work: Option<Work>,
    /// How many examples the day has, whether or not they have run.
    pub example_count: usize,
    /// Every run, of this round or an earlier one, whose binary is still the latest.
    pub runs: Vec<Run>,
    /// By the key of the run.
    pub shown: HashMap<u64, Shown>,
}

/// What is under way.
pub struct Work {
    /// The key of the solver's run. `None` while it builds.
    pub key: Option<u64>,
    pub start: Instant,
    pub bar: String,
}

/// What one run has printed and drawn.
#[derive(Default)]
pub struct Shown {
    pub label: String,
    pub output: Output,
    pub frames: Frames,
    pub last_frame: Vec<String>,
}

impl Results {
    pub fn begin_round(&mut self, example_count: usize) {
        let (runs, shown) = (std::mem::take(&mut self.runs), std::mem::take(&mut self.shown));
        let work = Some(Work { key: None, start: Instant::now(), bar: String::new() });
        *self =
            Self { runs, shown, work, example_count, open_parts: vec![1, 2], ..Self::default() };
    }

    /// Whether a new round should begin now. A build is let finish, since most of it will be of use
    /// to the next, and no solver is stopped for a verdict.
    pub fn gives_way_to(&self, change: Change) -> bool {
        self.work.as_ref().is_none_or(|work| work.key.is_some() && change > Change::Verdicts)
    }

    /// `width` is that of the solver's terminal.
    pub fn hear(&mut self, news: News, width: usize) {
        match news {
            News::Nothing => {}
            News::Note(note) => self.notes.push(note),
            News::Built(built, compiled) => {
                let binaries = built.iter().flat_map(|built| &built.binary).collect_vec();
                self.runs
                    .retain(|run| binaries.iter().any(|it| it.identity == run.binary.identity));
                self.shown.retain(|&key, _| self.runs.iter().any(|run| run.key == key));
                self.compiled = compiled;
            }
            News::Solver(Event::Started { label, key, frames }) => {
                self.work =
                    Some(Work { key: Some(key), start: Instant::now(), bar: String::new() });
                self.shown
                    .insert(key, Shown { label, frames: Frames::new(frames), ..Shown::default() });
            }
            News::Solver(Event::Running { printed, bar }) => {
                self.work.iter_mut().for_each(|work| work.bar.clone_from(&bar));
                self.running().into_iter().for_each(|shown| shown.output.add(&printed, width));
            }
            News::Solver(Event::Judged { rows, open_parts }) => {
                if let Some(shown) = self.running() {
                    shown.refresh();
                    shown.output.end();
                }
                let runs = self.runs.iter().chain(rows.iter().flat_map(|row| &row.run));
                self.runs = runs.unique_by(|run| run.key).cloned().collect();
                (self.rows, self.open_parts) = (rows, open_parts);
            }
            News::Ended(played) => {
                if let Err(error) = played {
                    // Half an evaluation is nothing to send an answer on.
                    self.rows.clear();
                    self.notes.push(format!("error: {error:#}"));
                }
                (self.work, self.open_parts) = (None, Vec::new());
            }
            News::TestsFailed(printed) => {
                // Before that come the compiler's warnings, and a mark for each test.
                let start = printed.find("\n---- ").or(printed.find("\nerror")).unwrap_or(0);
                let report = printed[start..].split("\nfailures:\n    ").next().unwrap_or_default();
                self.failed_tests = Some(output::lines_of(report.trim()).join("\n"));
            }
        }
    }

    pub fn running(&mut self) -> Option<&mut Shown> {
        self.shown.get_mut(&self.work.as_ref()?.key?)
    }

    /// The keys of this round's runs, with the one that is under way.
    pub fn keys(&self) -> impl Iterator<Item = u64> {
        let ended = self.rows.iter().filter_map(|row| Some(row.run.as_ref()?.key));
        ended
            .chain(self.work.as_ref().and_then(|work| work.key))
            .filter(|key| self.shown.contains_key(key))
            .unique()
    }

    /// The keys of those that have recorded frames.
    pub fn films(&self) -> Vec<u64> {
        self.keys().filter(|key| !self.shown[key].frames.places.is_empty()).collect()
    }
}

impl Shown {
    /// Catches up with the solver.
    pub fn refresh(&mut self) {
        let count = self.frames.places.len();
        self.output.refresh();
        self.frames.refresh();
        if self.frames.places.len() > count {
            self.last_frame = self.frame(self.frames.places.len() - 1);
        }
    }

    pub fn frame(&self, index: usize) -> Vec<String> {
        let text = self.frames.places.get(index).and_then(|&place| self.frames.text(place).ok());
        output::lines_of(&text.unwrap_or_default())
    }
}
