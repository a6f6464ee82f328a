//! Works out a part's answer with the care that a guess deserves.

use anyhow::Result;
use aoc_output::note;
use aoc_records::Status;
use itertools::Itertools;

use super::guesses;
use crate::inputs::{Choice, Input};
use crate::solving::build::{self, Mode};
use crate::solving::rows::{self, Row};
use crate::solving::solve::{self, Request};
use crate::system::process::Limits;
use crate::workspace::{Day, Workspace};

/// The runs of each crate's default solver for one part, with overflow checks.
pub struct Attempt {
    examples: Vec<Row>,
    /// On the real input. Empty if an objection came first.
    pub rows: Vec<Row>,
    /// Why the answer should not be sent.
    pub objection: Option<String>,
}

pub struct Question<'a> {
    pub days: &'a [&'a Day],
    pub part: u8,
    pub input: &'a Input,
    pub limits: Limits,
    /// Whether to warn of an objection and go on.
    pub force: bool,
}

impl Attempt {
    pub fn make(workspace: &Workspace, question: &Question) -> Result<Self> {
        let &Question { days, part, input, limits, force } = question;
        let run = |built: &[_], input| {
            solve::solve(
                workspace,
                built,
                Request { part: Some(part), ..Request::new(input, limits.into()) },
            )
        };
        let built = build::days(workspace, days, Mode::Checked)?;
        let examples = run(&built, Choice::Examples)?;
        let compiled = examples.iter().filter(|row| row.record.status != Status::BuildFailed);
        let failures = rows::problems(compiled).into_iter().filter(|problem| problem.fails);
        let failures = failures.map(|problem| problem.text).join("\n");
        let has_run = examples.iter().any(|row| row.run.is_some());
        let what = if has_run { "an example fails" } else { "the examples cannot be read" };
        let mut attempt = Self { examples, rows: Vec::new(), objection: None };
        if !failures.is_empty() && attempt.object(format!("{what}.\n{failures}"), force) {
            return Ok(attempt);
        }

        let input = Ok(input.clone());
        attempt.rows = run(&built, Choice::Given(&input))?;
        if let Some(why) = attempt.rows.iter().find_map(overflow)
            && !attempt.object(format!("the solver overflows: {why}"), force)
        {
            attempt.rows =
                run(&build::days(workspace, days, Mode::Release)?, Choice::Given(&input))?;
        }
        Ok(attempt)
    }

    /// Returns whether the objection stands.
    fn object(&mut self, why: String, force: bool) -> bool {
        if force {
            note(format_args!("warning: {why}"));
        } else {
            self.objection = Some(why);
        }
        !force
    }

    /// Confirms the guessed examples that were passed by a solver that gave the `accepted` answer.
    pub fn confirm_guesses(&self, accepted: &str) -> Result<()> {
        for right in self.rows.iter().filter(|row| row.record.plain_answer() == Some(accepted)) {
            let passed =
                |row: &&Row| row.day == right.day && row.checked && row.record.status == Status::Ok;
            let numbers = self.examples.iter().filter(passed).filter_map(|row| row.record.example);
            guesses::confirm(&right.day, right.record.part, &numbers.collect_vec())?;
        }
        Ok(())
    }
}

/// The panic's own words.
fn overflow(row: &Row) -> Option<&str> {
    row.record
        .message
        .as_deref()
        .filter(|it| it.starts_with("attempt to ") && it.ends_with(" overflow"))
}
