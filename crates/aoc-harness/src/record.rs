//! What a day's binary says about its solvers and their runs.
//!
//! `bench --against` reads these from binaries of older revisions, so fields may only be added.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The version of the JSON that these types make.
pub const FORMAT: u32 = 1;

/// The output of `--list --json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    pub format: u32,
    pub year: u16,
    pub day: u8,
    pub solvers: Vec<Entry>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub part: u8,
    pub name: String,
    pub written: bool,
}

impl Listing {
    pub(crate) fn new(year: u16, day: u8, solvers: Vec<Entry>) -> Self {
        Self { format: FORMAT, year, day, solvers }
    }

    /// The indices of the solvers that `--part` and `--solver` choose.
    pub fn select(&self, part: Option<u8>, solver: &str) -> Vec<usize> {
        let is_chosen = |&index: &usize| {
            let entry = &self.solvers[index];
            // A part with only named solvers has the first of them as its default.
            let is_default = index == 0 || self.solvers[index - 1].part != entry.part;
            part.is_none_or(|part| part == entry.part)
                && (is_all(solver)
                    || solver.eq_ignore_ascii_case(&entry.name)
                    || solver.eq_ignore_ascii_case("default") && is_default)
        };
        (0..self.solvers.len()).filter(is_chosen).collect()
    }

    /// The solvers in a line, for messages.
    pub fn describe(&self) -> String {
        let parts = self.solvers.chunk_by(|a, b| a.part == b.part).map(|entries| {
            let names = Vec::from_iter(entries.iter().map(|entry| entry.name.as_str()));
            format!("part {} has {}", entries[0].part, names.join(", "))
        });
        Vec::from_iter(parts).join("; ")
    }
}

/// Whether a `--solver` value asks for every solver.
pub fn is_all(solver: &str) -> bool {
    solver.eq_ignore_ascii_case("all")
}

/// The output of `--json`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report<R> {
    pub format: u32,
    pub results: Vec<R>,
}

impl<R> Report<R> {
    pub fn new(results: Vec<R>) -> Self {
        Self { format: FORMAT, results }
    }
}

/// One run of one solver.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub year: u16,
    pub day: u8,
    pub part: u8,
    pub solver: String,
    pub status: Status,
    pub answer: Option<String>,
    pub parse_ns: Option<u64>,
    pub solve_ns: Option<u64>,
    pub message: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measured: Option<Measured>,
}

/// Medians over repeated calls, under `--measure`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Measured {
    pub parse_ns: f64,
    pub solve_ns: f64,
    pub peak_memory_bytes: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Ok,
    Unsolved,
    Declined,
    NoInput,
    BadInput,
    Error,
    Wrong,
    Disagreed,
    BuildFailed,
    Panicked,
    StackOverflow,
    TimedOut,
    Crashed,
}

impl Status {
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Ok | Self::Unsolved)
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
        Self {
            year,
            day,
            part,
            solver: solver.to_owned(),
            status: Status::Unsolved,
            answer: None,
            parse_ns: None,
            solve_ns: None,
            message: None,
            measured: None,
        }
    }

    pub fn fail(&mut self, status: Status, message: impl fmt::Display) {
        self.status = status;
        self.message = Some(message.to_string());
    }

    /// Marks a wrong answer. Returns whether there was an answer and one to compare it with.
    pub fn check_against(&mut self, expected: Option<&str>) -> bool {
        let (Some(found), Some(expected)) = (&self.answer, expected) else { return false };
        if found.trim() != expected.trim() {
            self.fail(Status::Wrong, format!("expected {expected}, found {found}"));
        }
        true
    }

    /// Marks the solvers of a part that give different answers. `records` is one day, by part.
    pub fn cross_check(records: &mut [Self]) {
        for part in records.chunk_by_mut(|a, b| a.part == b.part) {
            let answered = part.iter_mut().filter(|record| record.status == Status::Ok);
            let answered = Vec::from_iter(answered);
            if answered.windows(2).any(|pair| pair[0].answer != pair[1].answer) {
                let claims = Vec::from_iter(answered.iter().map(|record| {
                    format!("{} says {}", record.solver, record.answer.as_deref().unwrap_or(""))
                }));
                for record in answered {
                    record.fail(Status::Disagreed, claims.join(", "));
                }
            }
        }
    }

    /// Whether this record fails a run. Declining does not, if another solver answered the part.
    pub fn fails_among<'a>(&self, records: impl IntoIterator<Item = &'a Self>) -> bool {
        let stands_in = |other: &Self| {
            (other.year, other.day, other.part) == (self.year, self.day, self.part)
                && other.status == Status::Ok
        };
        self.status.is_failure()
            && !(self.status == Status::Declined && records.into_iter().any(stands_in))
    }

    /// What went wrong, in a line.
    pub fn explain(&self) -> String {
        let message = self.message.as_deref().unwrap_or_default();
        match self.status {
            // These are the same for every solver, so that a caller can show them once.
            Status::NoInput | Status::BadInput | Status::BuildFailed => message.to_owned(),
            status => format!("part {}, {}: {status}: {message}", self.part, self.solver),
        }
    }
}
