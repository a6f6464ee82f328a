//! Marks a record whose answer is wrong, or differs from another solver's.

use crate::judge::{Judgement, Known, excerpt, is_drawing, is_same};
use crate::record::{Record, Status};

impl Record {
    /// The answer as the site would take it: a drawing's letters, or else its one line.
    pub fn plain_answer(&self) -> Option<&str> {
        let line = self.answer.as_deref().filter(|answer| !is_drawing(answer));
        self.letters.as_deref().or(line).map(str::trim)
    }

    /// Marks a wrong answer. Returns whether there was an answer and one to compare it with.
    pub fn check_against(&mut self, expected: Option<&str>) -> bool {
        self.check(&Known { accepted: expected.map(str::to_owned), wrong: Vec::new() })
    }

    /// Marks an answer that cannot be right. Returns whether it was compared with the right one.
    pub fn check(&mut self, known: &Known) -> bool {
        let wants_drawing = known.accepted.as_deref().is_some_and(is_drawing);
        // A drawing that cannot be read may still spell the expected letters.
        let found = if wants_drawing { self.answer.as_deref() } else { self.plain_answer() };
        let Some(found) = found else { return false };
        if let Judgement::Wrong(why) = known.judge(found) {
            self.fail(Status::Wrong, why);
        }
        known.accepted.is_some()
    }

    /// Marks the solvers of a part that give different answers. `records` is one day, by part.
    pub fn cross_check(records: &mut [Self]) {
        records.chunk_by_mut(|a, b| a.part == b.part).for_each(Self::must_agree);
    }

    /// Marks all of the answers if any two differ. `records` are of one part on one input.
    pub fn must_agree<'a>(records: impl IntoIterator<Item = &'a mut Self>) {
        let answered = Vec::from_iter(records.into_iter().filter(|it| it.status == Status::Ok));
        let differ = |a: &Self, b: &Self| match (a.plain_answer(), b.plain_answer()) {
            (Some(a), Some(b)) => a != b,
            (None, None) => !is_same(a.text(), b.text()),
            _ => false,
        };
        if !answered.iter().any(|a| answered.iter().any(|b| differ(a, b))) {
            return;
        }
        let is_one_crate = answered.iter().all(|record| record.package == answered[0].package);
        let claims = Vec::from_iter(answered.iter().map(|record| {
            let of = if is_one_crate { String::new() } else { format!(" of {}", record.package) };
            format!("{}{of} says {}", record.solver, excerpt(record.text()))
        }));
        for record in answered {
            record.fail(Status::Disagreed, claims.join(", "));
        }
    }

    fn text(&self) -> &str {
        self.plain_answer().or(self.answer.as_deref()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answered(answer: &str, letters: Option<&str>) -> Record {
        let (answer, letters) = (Some(answer.to_owned()), letters.map(str::to_owned));
        Record { status: Status::Ok, answer, letters, ..Record::unsolved(2020, 1, 1, "default") }
    }

    #[test]
    fn a_drawing_is_checked_by_its_letters_or_as_a_drawing_and_never_by_guess() {
        for (letters, expected, is_checked, status) in [
            (Some("AB"), "AB", true, Status::Ok),
            (Some("AB"), "AC", true, Status::Wrong),
            (None, "AB", false, Status::Ok),
            (None, "#\n##\n", true, Status::Ok),
            (None, "#\n#", true, Status::Wrong),
        ] {
            let mut record = answered("\n# \n##", letters);
            assert_eq!((record.check_against(Some(expected)), record.status), (is_checked, status));
        }
    }

    #[test]
    fn drawings_that_cannot_be_read_are_compared_as_they_are() {
        for (other, message) in
            [("# \n#\n", None), ("#\n##", Some("default says #\n#, default says #\n##"))]
        {
            let mut records = [answered("#\n#", None), answered(other, None)];
            Record::cross_check(&mut records);
            assert_eq!(records[0].message.as_deref(), message);
        }
    }

    #[test]
    fn solvers_agree_if_they_spell_the_same() {
        for (other, status) in [("AB", Status::Ok), ("AC", Status::Disagreed)] {
            let mut records =
                [answered("#\n#", Some("AB")), answered("x\nx", None), answered(other, None)];
            Record::cross_check(&mut records);
            assert_eq!(records.map(|record| record.status), [status; 3]);
        }
    }
}
