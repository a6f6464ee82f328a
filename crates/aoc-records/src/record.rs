//! What happened when a solver ran.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The version of the JSON that these types make.
pub const FORMAT: u32 = 1;

const WRAPPING: &str = "\nUse a wider type. To wrap on purpose, use `wrapping_mul` and its like, or \
    set `overflow-checks = false` under `[profile.release.package.CRATE]` in the workspace's Cargo.toml.";

/// The output of `--json`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report<R> {
    /// Always [`FORMAT`].
    pub format: u32,
    /// Each is a [`Record`], to which `cargo december` adds keys of its own.
    pub results: Vec<R>,
}

impl<R> Report<R> {
    /// A report in today's format.
    pub fn new(results: Vec<R>) -> Self {
        Self { format: FORMAT, results }
    }
}

/// One run of one solver. What the run did not reach is `None`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle's year.
    pub year: u16,
    /// Its day of December.
    pub day: u8,
    /// 1 or 2.
    pub part: u8,
    /// The name in the solver's attribute, or `default`.
    pub solver: String,
    /// The crate that holds the solver.
    #[serde(default)]
    pub package: String,
    /// How the run ended.
    pub status: Status,
    /// As the solver gave it.
    pub answer: Option<String>,
    /// What a drawn answer spells, if it can be read in full.
    pub letters: Option<String>,
    /// The time of one cold call of the generator.
    pub parse_ns: Option<u64>,
    /// The time of one cold call of the solver.
    pub solve_ns: Option<u64>,
    /// Why there is no answer, or what is wrong with it.
    pub message: Option<String>,
    /// What lies behind the status, where a caller may want to act on that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// The line of the player's own code that panicked, such as `src/lib.rs:12:5`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The number of the example that is being checked, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<usize>,
    /// Of the parameters that were set, those that the run read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub params_read: Vec<String>,
    /// Only where `bench` asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured: Option<Measured>,
}

/// Medians over repeated calls. They are 0 if no time was given for those.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Measured {
    /// Of the generator.
    pub parse_ns: f64,
    /// Of the solver.
    pub solve_ns: f64,
    /// Of the whole process after one call, where the platform tells.
    pub peak_memory_bytes: Option<u64>,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// It gave an answer, which nothing contradicts.
    Ok,
    /// The part is not written yet.
    #[default]
    Unsolved,
    /// The input is too large for this slow solver.
    Declined,
    /// The day has no input at all.
    NoInput,
    /// The input is unreadable, or the generator refused it.
    BadInput,
    /// The solver returned an error, or a parameter is at fault.
    Error,
    /// The answer differs from the one on record.
    Wrong,
    /// The answer differs from another solver's.
    Disagreed,
    /// The crate does not compile.
    BuildFailed,
    /// The generator or the solver panicked.
    Panicked,
    /// It recursed too deeply.
    StackOverflow,
    /// It ran past its time.
    TimedOut,
    /// The process ended in some other way, with no result.
    Crashed,
    /// It took more memory than it may.
    OutOfMemory,
    /// The part was to run on an example, and has none.
    NoExample,
    /// A status from a later release, which counts as a failure.
    #[serde(other)]
    Unknown,
}

/// What lies behind a [`Status`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// Arithmetic overflowed.
    Overflow,
    /// The solver reached a `todo!()`.
    Todo,
    /// A cause from a later release.
    #[serde(other)]
    Unknown,
}

impl Status {
    /// Whether something went wrong.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Ok | Self::Unsolved | Self::NoExample)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Record {
    /// The record of a solver that has given no answer so far.
    pub fn unsolved(year: u16, day: u8, part: u8, solver: &str) -> Self {
        Self { year, day, part, solver: solver.to_owned(), ..Self::default() }
    }

    /// Sets the status, and the reason for it.
    pub fn fail(&mut self, status: Status, message: impl fmt::Display) {
        self.status = status;
        self.message = Some(message.to_string());
    }

    /// For a process that ended with no record of its own, and so can be judged only by what it
    /// `printed`.
    pub fn crash(&mut self, exit: impl fmt::Display, printed: &str) {
        if printed.contains("overflowed its stack") {
            let why = "the solver overflowed its stack, which holds millions of calls. Look for a \
                recursion that never ends, such as a search that does not mark what it has seen; \
                otherwise keep the work to do in a Vec, and large arrays too";
            self.fail(Status::StackOverflow, why);
        } else if printed.contains("memory allocation of") {
            self.fail(Status::OutOfMemory, "it asked for more memory than there is");
        } else {
            self.fail(Status::Crashed, format!("the process ended with no result ({exit})"));
        }
    }

    /// Whether this record fails a run. Declining does not, if another solver answered the part.
    pub fn fails_among<'a>(&self, records: impl IntoIterator<Item = &'a Self>) -> bool {
        let question = |record: &Self| (record.year, record.day, record.part, record.example);
        let stands_in =
            |other: &Self| question(other) == question(self) && other.status == Status::Ok;
        self.status.is_failure()
            && !(self.status == Status::Declined && records.into_iter().any(stands_in))
    }

    /// What went wrong.
    pub fn explain(&self) -> String {
        let message = self.reason();
        let example = self.example.map(|number| format!("example {number}, ")).unwrap_or_default();
        match self.status {
            // These are the same for every solver, so that a caller can show them once.
            Status::NoInput | Status::NoExample | Status::BuildFailed => message,
            Status::BadInput if self.example.is_none() => message,
            status => format!("{example}part {}, {}: {status}: {message}", self.part, self.solver),
        }
    }

    /// The message, with the place after its first line.
    pub fn reason(&self) -> String {
        let message = self.message.as_deref().unwrap_or_default();
        let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
        let place = self.place.as_ref().map(|place| format!(", at {place}")).unwrap_or_default();
        let advice = if self.cause == Some(Cause::Overflow) { WRAPPING } else { "" };
        format!("{first}{place}{advice}{rest}")
    }
}
