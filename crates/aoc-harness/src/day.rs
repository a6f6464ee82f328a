//! A day's table of solvers.

use std::env;
use std::error::Error;
use std::path::PathBuf;

use aoc_records::{Entry, FORMAT, Listing, Record};
use aoc_runner::ArcStr;
use aoc_timer::Generate;

/// A puzzle and its registered solvers. [`day!`](crate::day!) makes one.
#[derive(Clone, Copy, Debug)]
pub struct Day {
    pub(crate) package: &'static str,
    pub(crate) year: u16,
    pub(crate) day: u8,
    solvers: &'static [Solver],
    later_days: &'static [Day],
    takes_blank_input: bool,
}

/// One function with an `#[aoc]` attribute, together with its generator.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    part: u8,
    name: &'static str,
    pub(crate) generate: Option<Generate>,
    /// False if it returns `Unsolved`. It runs all the same, for what it and its generator print.
    is_written: bool,
}

impl Day {
    #[doc(hidden)]
    pub const fn new(
        package: &'static str,
        year: u16,
        day: u8,
        solvers: &'static [Solver],
    ) -> Self {
        Self { package, year, day, solvers, later_days: &[], takes_blank_input: false }
    }

    /// A crate of many days is given as its first, which carries the rest.
    #[doc(hidden)]
    pub const fn with_later_days(self, later_days: &'static [Day]) -> Self {
        Self { later_days, ..self }
    }

    /// cargo-aoc's players keep an empty file for a day whose data is in its source.
    #[doc(hidden)]
    pub const fn taking_blank_input(self) -> Self {
        Self { takes_blank_input: true, ..self }
    }

    /// Every solver, by part and then by name, with the default one first.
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
        if self.takes_blank_input && input.trim_ascii().is_empty() {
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
        };
        let solvers = self.solvers.iter().map(entry).collect();
        Listing { format: FORMAT, year: self.year, day: self.day, solvers }
    }
}

impl Solver {
    #[doc(hidden)]
    pub const fn new(part: u8, name: &'static str, generate: Option<Generate>) -> Self {
        Self { part, name, generate, is_written: generate.is_some() }
    }

    #[doc(hidden)]
    pub const fn unwritten(self) -> Self {
        Self { is_written: false, ..self }
    }

    /// 1 or 2.
    pub fn part(&self) -> u8 {
        self.part
    }

    /// The name in the attribute, or `default` if it has none.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Runs the generator and the solver as `cargo aoc` does.
    pub fn solve(&self, input: &str) -> Result<String, Box<dyn Error>> {
        let generate = self.generate.filter(|_| self.is_written).ok_or("this part is unsolved")?;
        Ok(generate(ArcStr::from(input))?.try_run()?.to_string())
    }
}
