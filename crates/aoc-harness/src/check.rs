//! Checks and times a day on one text, in this process.

use std::time::Duration;

use anyhow::{Result, ensure};
use aoc_output::Nanos;
use aoc_records::Record;

use crate::day::Day;
use crate::examples;
use crate::expected::Expected;
use crate::solve;

impl Day {
    /// For tests: runs every written solver on `example`, and checks it against the other solvers
    /// of its part and against `answers`, such as `{"format": 1, "part1": "32", "part2": null}`.
    pub fn check(&self, example: impl AsRef<[u8]>, answers: &str) -> Result<()> {
        let expected = Expected::parse(answers.as_bytes())?;
        if example.as_ref().is_empty() && expected == Expected::default() {
            println!("{} has no example", self.package);
            return Ok(());
        }
        let mut records = self.run("the example", example.as_ref(), None);
        let mut is_checked = false;
        for record in &mut records {
            let answer = expected.answer(record.part);
            examples::refuse_todo(record, answer);
            is_checked |= record.check_against(answer);
        }
        Record::cross_check(&mut records);
        no_failures(&records)?;

        let answered = Vec::from_iter(records.iter().filter(|record| record.answer.is_some()));
        ensure!(
            is_checked
                || answered.is_empty()
                || answered.windows(2).any(|two| two[0].part == two[1].part),
            "nothing was checked: fill in the expected answer of a part that is written"
        );
        Ok(())
    }

    /// For `cargo bench`: prints the time that every solver takes on `input`.
    pub fn bench(&self, input: &str) -> Result<()> {
        let repeat = Duration::from_millis(500);
        let mut records = self.run("the input", input.as_bytes(), Some(repeat));
        Record::cross_check(&mut records);
        aoc_output::print(self.package)?;
        for Record { part, solver, measured, .. } in &records {
            let Some(measured) = measured else { continue };
            let [parse, solve] = [measured.parse_ns, measured.solve_ns].map(Nanos);
            aoc_output::print(format_args!("Part {part}, {solver}: parse {parse}, solve {solve}"))?;
        }
        no_failures(&records)
    }

    fn run(&self, name: &str, input: &[u8], repeat: Option<Duration>) -> Vec<Record> {
        let text = self.decode(input);
        solve::run(self, self.solvers(), name, &text, repeat, &mut |_| {})
    }
}

pub(crate) fn no_failures(records: &[Record]) -> Result<()> {
    let failures = records.iter().filter(|record| record.fails_among(records));
    let failures = Vec::from_iter(failures.map(Record::explain));
    ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use aoc_runner::{ArcStr, Runner};

    use super::*;
    use crate::day::Solver;

    struct Length(usize);

    impl Runner for Length {
        fn r#gen(input: ArcStr) -> Self {
            Self(std::borrow::Borrow::<str>::borrow(&input).len())
        }

        fn run(&self) -> Box<dyn std::fmt::Display> {
            Box::new(self.0)
        }

        fn bench(&self, black_box: fn(&dyn std::fmt::Display)) {
            black_box(&self.0);
        }
    }

    const PART_1: Solver = Solver {
        part: 1,
        name: "default",
        generate: |input| Ok(Box::new(Length::r#gen(input))),
        is_written: true,
        is_pair: false,
        uses_up_input: false,
    };
    const UNSOLVED: aoc_timer::Generate = |_| {
        crate::plain::runner("", None, Ok, |_, show| {
            crate::plain::Answer::<(), _, 1>::tell(None::<u8>, show)
        })
    };
    const SOLVERS: [Solver; 2] = [PART_1, Solver { part: 2, generate: UNSOLVED, ..PART_1 }];

    #[test]
    fn an_unwritten_part_is_reported_in_its_turn() {
        let (day, mut parts) = (Day::new("day", 2020, 1, &SOLVERS, &[], false), Vec::new());
        solve::run(&day, &SOLVERS, "", &Ok("abc".into()), None, &mut |record| {
            parts.push(record.part)
        });
        assert_eq!(parts, [1, 2]);
    }

    #[test]
    fn a_check_passes_only_if_it_compared_something_and_that_was_right() {
        let check = |answers| Day::new("day", 2020, 1, &SOLVERS, &[], false).check("abc", answers);
        check(r#"{"format": 1, "part1": 3, "part2": 9}"#).unwrap();
        let error = |answers| check(answers).unwrap_err().to_string();
        assert!(error(r#"{"format": 1, "part1": 4}"#).contains("expected 4, found 3"));
        assert!(error(r#"{"format": 1}"#).contains("nothing was checked"));

        let (day, answers) =
            (Day::new("day", 2020, 1, &SOLVERS, &[], false), r#"{"format": 1, "part1": 3}"#);
        day.check(b"\xff\xfea\0b\0c\0", answers).unwrap();
        assert!(day.check("", answers).unwrap_err().to_string().starts_with("the example: line 1"));
        day.check("", r#"{"format": 1, "part1": null}"#).unwrap();
    }

    #[test]
    fn a_todo_fails_only_a_part_that_has_an_answer() {
        const TO_DO: [Solver; 2] = [PART_1, Solver { part: 2, generate: |_| todo!(), ..PART_1 }];
        let check = |answers| Day::new("day", 2020, 1, &TO_DO, &[], false).check("abc", answers);
        check(r#"{"format": 1, "part1": 3}"#).unwrap();
        let error = check(r#"{"format": 1, "part1": 3, "part2": 9}"#).unwrap_err().to_string();
        assert!(
            error.contains("part 2, default: panicked: expected 9, found a todo!()"),
            "{error}"
        );
    }
}
