//! A day's table of solvers.

use std::error::Error;
use std::time::Duration;

use aoc_runner::{ArcStr, Runner};

use crate::record::{Entry, Listing, Record};
use crate::timing::Nanos;
use crate::{Expected, output, solve};

/// One of the methods that aoc-runner generates on a day's `Factory`.
pub(crate) type Generate = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

/// A puzzle and its registered solvers. [`day!`](crate::day!) makes one.
#[derive(Clone, Copy, Debug)]
pub struct Day {
    pub(crate) package: &'static str,
    pub(crate) year: u16,
    pub(crate) day: u8,
    solvers: &'static [Solver],
}

/// One function with an `#[aoc]` attribute, together with its generator.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    part: u8,
    name: &'static str,
    /// `None` for a part that is not written yet.
    pub(crate) generate: Option<Generate>,
}

impl Day {
    #[doc(hidden)]
    pub const fn new(
        package: &'static str,
        year: u16,
        day: u8,
        solvers: &'static [Solver],
    ) -> Self {
        Self { package, year, day, solvers }
    }

    /// Every solver, by part and then by name, with the default one first.
    pub fn solvers(&self) -> &'static [Solver] {
        self.solvers
    }

    /// For tests: runs every written solver on `example`, and checks it against the other solvers
    /// of its part and against `answers`, such as `{"format": 1, "part1": "32", "part2": null}`.
    pub fn check(&self, example: impl AsRef<[u8]>, answers: &str) -> anyhow::Result<()> {
        let expected = Expected::parse(answers.as_bytes())?;
        let mut records = self.run("the example", example.as_ref(), None);
        let mut is_checked = false;
        for record in &mut records {
            is_checked |= record.check_against(expected.answer(record.part));
        }
        Record::cross_check(&mut records);
        no_failures(&records)?;

        let answered = Vec::from_iter(records.iter().filter(|record| record.answer.is_some()));
        anyhow::ensure!(
            is_checked
                || answered.is_empty()
                || answered.windows(2).any(|two| two[0].part == two[1].part),
            "nothing was checked: fill in the expected answer of a part that is written"
        );
        Ok(())
    }

    /// For `cargo bench`: prints the time that every solver takes on `input`.
    pub fn bench(&self, input: &str) -> anyhow::Result<()> {
        let mut records = self.run("the input", input.as_bytes(), Some(Duration::from_millis(500)));
        Record::cross_check(&mut records);
        let rows = records.iter().filter_map(|record| {
            let measured = record.measured?;
            let times = [measured.parse_ns, measured.solve_ns].map(|ns| Nanos(ns).to_string());
            Some([[record.part.to_string(), record.solver.clone()], times].concat())
        });
        let table = output::table(&[">Part", "Solver", ">Parse", ">Solve"], rows);
        output::print(format_args!("{}\n{table}\n", self.package))?;
        no_failures(&records)
    }

    fn run(&self, name: &str, input: &[u8], budget: Option<Duration>) -> Vec<Record> {
        let text = aoc_common::text::decode(input).map_err(|error| error.to_string());
        solve::run(self, self.solvers, name, &text, budget, |_| {})
    }

    pub(crate) fn listing(&self) -> Listing {
        let entry = |solver: &Solver| Entry {
            part: solver.part,
            name: solver.name.to_owned(),
            written: solver.generate.is_some(),
        };
        Listing::new(self.year, self.day, self.solvers.iter().map(entry).collect())
    }
}

fn no_failures(records: &[Record]) -> anyhow::Result<()> {
    let failures = records.iter().filter(|record| record.fails_among(records));
    let failures = Vec::from_iter(failures.map(Record::explain));
    anyhow::ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

impl Solver {
    #[doc(hidden)]
    pub const fn new(part: u8, name: &'static str, generate: Option<Generate>) -> Self {
        Self { part, name, generate }
    }

    /// 1 or 2.
    pub fn part(&self) -> u8 {
        self.part
    }

    /// The name in the attribute, or `default` if it has none.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Runs the generator and the solver as `cargo aoc` does.
    pub fn solve(&self, input: &str) -> Result<String, Box<dyn Error>> {
        let generate = self.generate.ok_or("this part is unsolved")?;
        Ok(generate(ArcStr::from(input))?.try_run()?.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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

    const SOLVERS: [Solver; 2] = [
        Solver::new(1, "default", Some(|input| Ok(Box::new(Length::r#gen(input))))),
        Solver::new(2, "default", None),
    ];

    #[test]
    fn an_unwritten_part_is_reported_in_its_turn() {
        let (day, mut parts) = (Day::new("day", 2020, 1, &SOLVERS), Vec::new());
        solve::run(&day, &SOLVERS, "", &Ok("abc".into()), None, |record| parts.push(record.part));
        assert_eq!(parts, [1, 2]);
    }

    #[test]
    fn a_check_passes_only_if_it_compared_something_and_that_was_right() {
        let check = |answers| Day::new("day", 2020, 1, &SOLVERS).check("abc", answers);
        check(r#"{"format": 1, "part1": 3, "part2": 9}"#).unwrap();
        let error = |answers| check(answers).unwrap_err().to_string();
        assert!(error(r#"{"format": 1, "part1": 4}"#).contains("expected 4, found 3"));
        assert!(error(r#"{"format": 1}"#).contains("nothing was checked"));

        let (day, answers) = (Day::new("day", 2020, 1, &SOLVERS), r#"{"format": 1, "part1": 3}"#);
        day.check(b"\xff\xfea\0b\0c\0", answers).unwrap();
        assert!(day.check("", answers).unwrap_err().to_string().starts_with("the example: line 1"));
    }
}
