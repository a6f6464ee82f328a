//! A day's table of solvers.

use std::env;
use std::error::Error;
use std::path::PathBuf;

use aoc_records::{Entry, FORMAT, Listing, Record};
use aoc_runner::ArcStr;
use aoc_timer::Generate;

use crate::plain::BETWEEN_ANSWERS;

/// A puzzle and its registered solvers. [`day!`](crate::day!) makes one.
#[derive(Clone, Copy, Debug)]
pub struct Day {
    pub(crate) package: &'static str,
    pub(crate) year: u16,
    pub(crate) day: u8,
    solvers: &'static [Solver],
    later_days: &'static [Day],
    pub(crate) is_imported: bool,
}

/// A function that solves a part, together with the one that parses its input.
///
/// The fields are for the code that the build script writes.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    #[doc(hidden)]
    pub part: u8,
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub generate: Generate,
    /// If not, it runs all the same, for what it and its generator print.
    #[doc(hidden)]
    pub is_written: bool,
    /// Whether it gives the answers to both parts, from one call.
    #[doc(hidden)]
    pub is_pair: bool,
    /// Whether it changes or consumes what was parsed.
    #[doc(hidden)]
    pub uses_up_input: bool,
}

impl Day {
    /// For the build script. A crate of many days is given as its first, which carries the rest.
    #[doc(hidden)]
    pub const fn new(
        package: &'static str,
        year: u16,
        day: u8,
        solvers: &'static [Solver],
        later_days: &'static [Day],
        is_imported: bool,
    ) -> Self {
        Self { package, year, day, solvers, later_days, is_imported }
    }

    /// By part and then by name, with the default one first.
    pub fn solvers(&self) -> &'static [Solver] {
        self.solvers
    }

    /// This day, and the later ones of its crate.
    pub(crate) fn and_later_days(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.later_days)
    }

    pub(crate) fn is_one_of_many(&self) -> bool {
        !self.later_days.is_empty()
    }

    /// The crate's days, for messages.
    pub(crate) fn numbers(&self) -> String {
        Vec::from_iter(self.and_later_days().map(|day| day.day.to_string())).join(", ")
    }

    /// The crate's folder. It is looked for now, as the workspace may have moved since the build.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        if env::var("CARGO_PKG_NAME").is_ok_and(|name| name == self.package) {
            return env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        }
        let starts = Vec::from_iter([env::current_dir(), env::current_exe()].into_iter().flatten());
        let above = starts.iter().flat_map(|start| start.ancestors());
        above.map(|folder| folder.join("crates").join(self.package)).find(|it| it.is_dir())
    }

    /// The text that the day's solvers get, or why there is none.
    pub(crate) fn decode(&self, input: &[u8]) -> Result<String, String> {
        if self.is_imported && input.trim_ascii().is_empty() {
            return Ok(String::from_utf8_lossy(input).into_owned());
        }
        aoc_common::text::decode(input).map_err(|error| error.to_string())
    }

    pub(crate) fn unsolved(&self, solver: &Solver) -> Record {
        let mut record = Record::unsolved(self.year, self.day, solver.part, solver.name);
        self.package.clone_into(&mut record.package);
        record
    }

    pub(crate) fn listing(&self) -> Listing {
        let entry = |solver: &Solver| Entry {
            part: solver.part,
            name: solver.name.to_owned(),
            written: solver.is_written,
            pair: solver.is_pair,
        };
        let solvers = self.solvers.iter().map(entry).collect();
        Listing { format: FORMAT, year: self.year, day: self.day, solvers }
    }
}

impl Solver {
    /// 1 or 2.
    pub fn part(&self) -> u8 {
        self.part
    }

    /// What `--solver` calls it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Runs the generator and the solver as `cargo aoc` does.
    pub fn solve(&self, input: &str) -> Result<String, Box<dyn Error>> {
        let generate = self.is_written.then_some(self.generate).ok_or("this part is unsolved")?;
        Ok(self.own_answer(&generate(ArcStr::from(input))?.try_run()?.to_string()).to_owned())
    }

    pub(crate) fn own_answer<'a>(&self, answers: &'a str) -> &'a str {
        let halves = answers.split_once(BETWEEN_ANSWERS).filter(|_| self.is_pair);
        halves.map_or(answers, |(first, second)| if self.part == 1 { first } else { second })
    }
}
