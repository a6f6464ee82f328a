//! One example, and what it takes to pass it.

use std::path::PathBuf;

use aoc_records::{Cause, Record, Status, excerpt};

use crate::expected::Expected;
use crate::params;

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
    /// The file that it names for its input, if it names one.
    pub file: Option<PathBuf>,
    /// Each part's own parameters.
    pub(crate) part_params: [Vec<(String, String)>; 2],
}

impl Example {
    /// Whether `part` runs on this example.
    pub fn is_for(&self, part: u8) -> bool {
        self.answers.answer(part).is_some()
    }

    /// The parts to run when this example is asked for by its number: the `chosen` one, or else
    /// those that it has an answer for, or else both.
    #[doc(hidden)]
    pub fn parts(&self, chosen: Option<u8>) -> Vec<u8> {
        let is_usual = |part| self.is_for(part) || self.answers == Expected::default();
        (1..=2).filter(|&part| chosen.map_or(is_usual(part), |it| it == part)).collect()
    }

    /// The parameters that `part` runs with. Of two with the same name, the later one counts.
    pub fn params_of(&self, part: u8) -> Vec<(String, String)> {
        let own = self.part_params.get(usize::from(part).wrapping_sub(1));
        self.params.iter().chain(own.into_iter().flatten()).cloned().collect()
    }

    /// The example with `params` from the command line over its own.
    pub fn with_params(mut self, params: &[(String, String)]) -> Self {
        for own in &mut self.part_params {
            own.retain(|(name, _)| params.iter().all(|(given, _)| given != name));
        }
        self.params.extend_from_slice(params);
        self
    }

    /// Whether these runs leave a parameter unread that the other part may be the one to read.
    pub fn has_unread_param(&self, records: &[&Record]) -> bool {
        let is_read = |name| records.iter().any(|record| record.params_read.contains(name));
        !self.params.iter().all(|(name, _)| is_read(name))
    }

    /// What to tell the player if this example checks nothing.
    #[doc(hidden)]
    pub fn warning(&self) -> Option<String> {
        (self.answers == Expected::default()).then(|| {
            format!("{}: example {} has no answer, so it checks nothing", self.place, self.number)
        })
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
        for (part, own) in (1..).zip(&self.part_params) {
            let runs = records.iter_mut().filter(|record| record.part == part);
            params::require_read(own, &mut Vec::from_iter(runs.map(|record| &mut **record)));
        }
        records.iter_mut().for_each(|record| self.cast_doubt(record));
    }

    /// Adds to a failure that the example, if it is a guess, may be what is wrong.
    pub fn cast_doubt(&self, record: &mut Record) {
        // An overflow is the solver's fault on any input.
        if self.guessed && record.status.is_failure() && record.cause != Some(Cause::Overflow) {
            record.message.get_or_insert_default().push_str(&format!(
                "\nThe example at {} is a guess. Compare it with the puzzle: it may be wrong, \
                 or lack `params = {{ size = 7 }}` for `aoc_common::param`. `part2_params` sets part 2's own.",
                self.place
            ));
        }
    }
}

/// A solver that stops at a `todo!()` is unsolved, unless it was meant to give `answer`.
pub(crate) fn refuse_todo(record: &mut Record, answer: Option<&str>) {
    if let Some(answer) = answer.filter(|_| record.cause == Some(Cause::Todo)) {
        record.fail(Status::Panicked, format!("expected {}, found a todo!()", excerpt(answer)));
    }
}
