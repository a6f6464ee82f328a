//! Works out a part's answer with the care that sending it deserves.

use anyhow::Result;
use aoc_records::{Cause, Status};
use itertools::Itertools;

use super::guesses;
use crate::inputs::{Choice, Input, Kind};
use crate::solving::build::{self, Mode};
use crate::solving::rows::{self, Row};
use crate::solving::solve::{self, Request};
use crate::system::process::Limits;
use crate::workspace::{Day, Workspace};

/// The runs of one part, with overflow checks.
pub struct Attempt {
    pub examples: Vec<Row>,
    /// On the real input. Empty if an example stood in the way.
    pub rows: Vec<Row>,
    /// What overflowed on the real input.
    pub overflow: Option<String>,
}

pub struct Question<'a> {
    pub days: &'a [&'a Day],
    pub part: u8,
    pub input: &'a Input,
    pub limits: Limits,
    /// Whether to get an answer in spite of a failing example or an overflow.
    pub force: bool,
}

impl Attempt {
    /// Runs each crate's default solver.
    pub fn make(workspace: &Workspace, question: &Question) -> Result<Self> {
        let &Question { days, part, input, limits, force } = question;
        let run = |built: &[_], input| {
            let request = Request::new(input, limits.into());
            let request = Request { part: Some(part), hurries_guesses: true, ..request };
            solve::solve(workspace, built, request)
        };
        let input = Ok(input.clone());
        let built = build::days(workspace, days, Mode::Checked)?;
        let mut rows = run(&built, Choice::Examples)?;
        if force || failures(&rows, false).is_none() {
            rows.extend(run(&built, Choice::Given(&input))?);
        }
        let mut attempt = Self::of(rows);
        if force && attempt.overflow.is_some() {
            let built = build::days(workspace, days, Mode::Release)?;
            attempt.rows = run(&built, Choice::Given(&input))?;
        }
        Ok(attempt)
    }

    /// From the runs of one part that have been made already.
    pub fn of(rows: Vec<Row>) -> Self {
        let (examples, rows): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| row.input == Kind::Example);
        let overflow = rows.iter().find(|row| row.record.cause == Some(Cause::Overflow));
        Self { examples, overflow: overflow.map(|row| row.record.reason()), rows }
    }

    /// A solver that gave the `accepted` answer has settled the guessed examples: those that it
    /// passed are right, and those that it failed are not.
    pub fn settle_guesses(&self, accepted: &str) -> Result<()> {
        let right = self.rows.iter().filter(|row| row.record.plain_answer() == Some(accepted));
        for Row { day, record, .. } in right.unique_by(|row| &row.day.package) {
            let numbers = |is_wanted: fn(&Row) -> bool| {
                let same = self
                    .examples
                    .iter()
                    .filter(|it| it.day == *day && it.record.solver == record.solver);
                same.filter(|it| is_wanted(it)).filter_map(|it| it.record.example).collect_vec()
            };
            guesses::confirm(
                day,
                record.part,
                &numbers(|it| it.checked && it.record.status == Status::Ok),
            )?;
            guesses::set_aside(day, record.part, &numbers(|it| it.record.status.is_failure()))?;
        }
        Ok(())
    }
}

/// What fails among the runs on guessed examples, or else among the other runs on examples.
pub fn failures(examples: &[Row], of_guesses: bool) -> Option<String> {
    let is_wanted =
        |row: &&Row| row.is_guess() == of_guesses && row.record.status != Status::BuildFailed;
    let problems = rows::problems(examples.iter().filter(is_wanted)).into_iter();
    let text = problems.filter(|problem| problem.fails).map(|problem| problem.text).join("\n");
    Some(text).filter(|text| !text.is_empty())
}
