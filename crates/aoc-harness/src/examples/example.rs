//! One example, and what it takes to pass it.

use aoc_records::{Record, Status, excerpt};

use crate::expected::Expected;
use crate::{params, solve};

/// An input, with the answers that it must give.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Example {
    /// Its place among the day's examples, from 1.
    pub number: usize,
    /// Where it is written, for messages.
    pub place: String,
    /// Not yet decoded.
    pub input: Vec<u8>,
    /// A part runs on the example only if its answer is here.
    pub answers: Expected,
    /// Names, and their values as text.
    pub params: Vec<(String, String)>,
    /// Whether it was found on the puzzle's page, and is not yet confirmed.
    pub guessed: bool,
}

impl Example {
    /// Whether `part` runs on this example.
    pub fn is_for(&self, part: u8) -> bool {
        self.answers.answer(part).is_some()
    }

    /// Marks the runs on this example that fail it.
    pub fn judge(&self, records: &mut [&mut Record]) {
        // A part that has not run to its end may yet read a parameter.
        let has_run = |part| records.iter().any(|it| it.part == part && it.answer.is_some());
        let is_complete = (1..=2).all(|part| !self.is_for(part) || has_run(part));
        for record in records.iter_mut() {
            record.example = Some(self.number);
            let answer = self.answers.answer(record.part);
            refuse_todo(record, answer);
            record.check_against(answer);
        }
        // Even so, one that is unread is worth naming beside a wrong answer.
        if is_complete || records.iter().all(|record| record.status != Status::Ok) {
            params::require_read(&self.params, records);
        }
        records.iter_mut().for_each(|record| self.cast_doubt(record));
    }

    /// Adds to a failure that the example, if it is a guess, may be what is wrong.
    pub fn cast_doubt(&self, record: &mut Record) {
        if self.guessed && record.status.is_failure() {
            record.message.get_or_insert_default().push_str(&format!(
                "\nThis example was guessed from the puzzle's page, and the guess may be at \
                 fault. Compare {} with the puzzle: mend it, give it `params` if it is \
                 of another size than the real input, or delete it.",
                self.place
            ));
        }
    }
}

/// A solver that stops at a `todo!()` is unsolved, unless it was meant to give `answer`.
pub(crate) fn refuse_todo(record: &mut Record, answer: Option<&str>) {
    if let Some(answer) = answer.filter(|_| solve::reached_todo(record)) {
        record.fail(Status::Panicked, format!("expected {}, found a todo!()", excerpt(answer)));
    }
}
