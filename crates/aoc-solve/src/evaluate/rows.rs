//! Results, as reports give them.

use std::sync::Arc;

use aoc_common::text::printable;
use aoc_harness::examples::Example;
use aoc_records::{Record, Status, excerpt, is_drawing};
use itertools::Itertools;
use serde::Serialize;

use crate::build::binary::Binary;
use crate::inputs::{Input, Kind};
use crate::workspace::Solution;

/// One solver on one input, as it has been judged.
#[derive(Clone, Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub record: Record,
    pub input: Kind,
    /// Whether the answer was compared with a recorded one.
    pub checked: bool,
    #[serde(skip)]
    pub solution: Solution,
    /// Whether the same report has another crate's rows for the date.
    #[serde(skip)]
    pub shares_date: bool,
    /// `None` if the solver was not started.
    #[serde(skip)]
    pub run: Option<Run>,
}

/// One process of a solver.
#[derive(Clone)]
pub struct Run {
    /// Stands for all that it depends on.
    pub key: u64,
    pub binary: Arc<Binary>,
    pub input: Arc<Input>,
    /// As it reported them: one, or one for each part of a pair.
    pub records: Vec<Record>,
}

/// Something to tell beside the results.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Problem {
    pub fails: bool,
    pub text: String,
}

impl Row {
    /// The date, with the crate if that is needed to tell it apart.
    pub fn day_label(&self) -> String {
        let Solution { date, package, .. } = &self.solution;
        if self.shares_date { format!("{date} ({package})") } else { date.to_string() }
    }

    /// The solver, with its crate if that is needed to tell it apart.
    pub fn solver_label(&self) -> String {
        let Record { solver, package, .. } = &self.record;
        if self.shares_date { format!("{solver} of {package}") } else { solver.clone() }
    }

    /// The cells that say what was run: day, part and solver.
    pub fn label(&self) -> [String; 3] {
        [self.day_label(), self.record.part.to_string(), self.record.solver.clone()]
    }

    pub fn input_label(&self) -> String {
        match (self.input, self.record.example) {
            (_, Some(number)) => format!("example {number}"),
            (Kind::Personal, _) => "personal".to_owned(),
            (Kind::Sample, _) if self.run.is_none() => String::new(),
            (Kind::Sample, _) => "sample".to_owned(),
            (Kind::Example, _) => "example".to_owned(),
        }
    }

    /// The answer for people: of a readable length, and with a drawing's letters above it.
    pub fn answer(&self) -> String {
        let answer = excerpt(self.record.answer.as_deref().unwrap_or_default());
        match &self.record.letters {
            Some(letters) => format!("{letters}\n{}", answer.trim_matches('\n')),
            None => answer,
        }
    }

    pub fn example(&self) -> Option<&Example> {
        self.run.as_ref()?.input.example.as_ref()
    }

    /// Whether it ran on an example that is only a guess.
    pub fn is_guess(&self) -> bool {
        self.example().is_some_and(|example| example.guessed)
    }

    /// The status for people, which tells a checked answer from one that nobody could check.
    pub fn status_label(&self) -> String {
        match self.record.status {
            Status::Ok if self.checked => "correct".to_owned(),
            Status::Ok => "unchecked".to_owned(),
            status => status.to_string(),
        }
    }
}

/// What went wrong or went unchecked, each said once.
pub fn problems<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Vec<Problem> {
    let records = rows.clone().map(|row| &row.record);
    let problem = |row: &Row| {
        let Row { record, checked, run, .. } = row;
        let text = match record.status {
            Status::Unsolved => return None,
            Status::Ok if *checked => return None,
            Status::Ok
                if record.letters.is_none() && record.answer.as_deref().is_some_and(is_drawing) =>
            {
                "unchecked: its drawing cannot be read as letters".to_owned()
            }
            Status::Ok => format!("unchecked: {}", run.as_ref()?.input.known.as_ref().err()?),
            _ => record.explain(),
        };
        let text = printable(&format!("{}: {text}", row.day_label()));
        Some(Problem { fails: record.fails_among(records.clone()), text })
    };
    rows.filter_map(problem).unique().collect()
}

/// What fails among `rows`, a line for each.
pub fn failures<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Option<String> {
    let failing = problems(rows).into_iter().filter(|problem| problem.fails);
    Some(failing.map(|problem| problem.text).join("\n")).filter(|text| !text.is_empty())
}

/// Prints `problems`, and returns whether the run succeeded in spite of them.
pub fn report(problems: &[Problem]) -> bool {
    for Problem { fails, text } in problems {
        aoc_output::note(format_args!("{}: {text}", if *fails { "error" } else { "note" }));
    }
    problems.iter().all(|problem| !problem.fails)
}
