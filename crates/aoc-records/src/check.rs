//! Compares an answer with the right one, and with other solvers'.

use crate::record::{Record, Status};

impl Record {
    /// The answer as the site would take it: a drawing's letters, or else its one line.
    pub fn plain_answer(&self) -> Option<&str> {
        let line = self.answer.as_deref().filter(|answer| !is_drawing(answer));
        self.letters.as_deref().or(line).map(str::trim)
    }

    /// Marks a wrong answer. Returns whether there was an answer and one to compare it with.
    pub fn check_against(&mut self, expected: Option<&str>) -> bool {
        let (Some(answer), Some(expected)) = (self.answer.as_deref(), expected) else {
            return false;
        };
        // A drawing that cannot be read may still spell the expected letters.
        let found = if is_drawing(expected) { Some(answer) } else { self.plain_answer() };
        let Some(found) = found else { return false };
        if !is_same(found, expected) {
            let [expected, found] = [expected, found].map(excerpt);
            let why = if is_drawing(&expected) || is_drawing(&found) {
                format!(
                    "expected\n{}\nfound\n{}",
                    expected.trim_matches('\n'),
                    found.trim_matches('\n')
                )
            } else {
                format!("expected {expected}, found {found}")
            };
            self.fail(Status::Wrong, why);
        }
        true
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

/// Whether an answer has several lines.
pub fn is_drawing(answer: &str) -> bool {
    answer.trim().contains('\n')
}

/// Editors trim the ends of a drawing's lines.
fn is_same(a: &str, b: &str) -> bool {
    a.trim().lines().map(str::trim_end).eq(b.trim().lines().map(str::trim_end))
}

/// As much of an answer as anyone would read, which is enough for drawn letters.
pub fn excerpt(answer: &str) -> String {
    let most = if is_drawing(answer) { 2000 } else { 200 };
    match answer.char_indices().nth(most) {
        Some((end, _)) => format!("{}… ({} bytes)", &answer[..end], answer.len()),
        None => answer.to_owned(),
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
    fn solvers_agree_if_they_spell_the_same() {
        for (other, status) in [("AB", Status::Ok), ("AC", Status::Disagreed)] {
            let mut records =
                [answered("#\n#", Some("AB")), answered("x\nx", None), answered(other, None)];
            Record::cross_check(&mut records);
            assert_eq!(records.map(|record| record.status), [status; 3]);
        }
    }
}
