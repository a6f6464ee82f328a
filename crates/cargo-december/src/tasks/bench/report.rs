//! A benchmark's results, and the forms that they are written in.

use aoc_harness::timing::Spread;
use aoc_output::{self as output, Cell, Nanos, Table};
use itertools::Itertools;
use serde::Serialize;

use super::machine::Machine;
use super::measure::{Comparison, Timed};
use super::revision::Revision;
use aoc_solve::evaluate::rows::{self, Problem};
use aoc_solve::workspace::Workspace;

/// Serialised, this is `report.json`.
#[derive(Serialize)]
pub struct Report {
    format: u32,
    #[serde(flatten)]
    machine: Machine,
    against: Option<Revision>,
    pub results: Vec<Timed>,
    notes: Vec<String>,
    #[serde(skip)]
    pub problems: Vec<Problem>,
}

/// An entry in github-action-benchmark's `customSmallerIsBetter` format.
#[derive(Serialize)]
pub struct ActionEntry {
    name: String,
    unit: &'static str,
    value: f64,
    range: String,
}

impl Timed {
    pub fn name(&self) -> String {
        let [date, part, solver] = self.row.label();
        format!("{date} part {part} {solver}")
    }
}

impl Report {
    pub fn new(
        workspace: &Workspace,
        against: Option<Revision>,
        results: Vec<Timed>,
        mut notes: Vec<String>,
        max_slowdown: Option<u16>,
    ) -> Self {
        let mut problems = rows::problems(results.iter().map(|timed| &timed.row));
        for timed in &results {
            let name = timed.name();
            match (&timed.comparison, max_slowdown) {
                (Some(Comparison::Incomparable { reason }), _) => {
                    notes
                        .push(format!("{name} is not compared, because in the revision: {reason}"));
                }
                (Some(Comparison::Compared { parse, solve, .. }), Some(limit)) => {
                    for (step, change) in [("parse", parse), ("solve", solve)] {
                        if change.is_slower_by(limit) {
                            let text =
                                format!("{name}: {step} is {change}, past the limit of {limit}%");
                            problems.push(Problem { fails: true, text });
                        }
                    }
                }
                _ => {}
            }
        }
        Self { format: 1, machine: Machine::detect(workspace), against, results, notes, problems }
    }

    pub fn text(&self) -> String {
        let tables = self.tables(output::table);
        format!("{}\n\n{tables}\n\n{}", self.setting(), self.notes().join("\n"))
    }

    pub fn markdown(&self) -> String {
        let setting = Cell::from(self.setting()).markdown;
        let problem = |Problem { fails, text }: &Problem| {
            format!("{}: {text}", if *fails { "Failed" } else { "Note" })
        };
        let items = self.problems.iter().map(problem).chain(self.notes()).collect_vec();
        format!(
            "## Timings\n\n{setting}\n\n{}\n\n{}\n",
            self.tables(|headings, rows| Table::new(headings, rows).markdown()),
            items.iter().map(|item| format!("- {}", Cell::from(item).markdown)).format("\n")
        )
    }

    pub fn for_benchmark_action(&self) -> Vec<ActionEntry> {
        let mut entries = Vec::new();
        for timed in &self.results {
            let Some(timing) = &timed.timing else { continue };
            for (step, spread) in [("parse", timing.parse), ("solve", timing.solve)] {
                entries.push(ActionEntry {
                    name: format!("{} {step}", timed.name()),
                    unit: "ns",
                    value: spread.median,
                    range: format!("± {:.1}", half_width(spread)),
                });
            }
        }
        entries
    }

    /// What was measured, and on what.
    pub fn setting(&self) -> String {
        let Machine { commit, dirty, .. } = &self.machine;
        let short = |commit: &str| String::from_iter(commit.chars().take(10));
        let changes = if *dirty { " with changes" } else { "" };
        let against = self.against.as_ref().map(|base| format!(" against {}", short(&base.commit)));
        let commit = commit
            .as_ref()
            .map(|commit| format!("{}{changes}{}", short(commit), against.unwrap_or_default()));
        commit.into_iter().chain([self.machine()]).join("; ")
    }

    pub fn machine(&self) -> String {
        let Machine { compiler, cpu, os, vector_path, .. } = &self.machine;
        compiler.iter().chain(cpu).chain([&format!("{os}, {vector_path}")]).join("; ")
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        notes.push("Times are medians, ± half of the interquartile range.".to_owned());
        if self.against.is_some() {
            notes
                .push("A ratio is our time over the revision's, with its 99% interval.".to_owned());
        }
        notes
    }

    fn tables(&self, table: fn(&[&str], Vec<Vec<String>>) -> String) -> String {
        let headings = [
            "Day",
            ">Part",
            "Solver",
            "Input",
            "Answer",
            ">Parse",
            ">Solve",
            ">Peak memory",
            "Status",
        ];
        let timings = table(&headings, self.results.iter().map(timing_cells).collect());
        let changes = self.results.iter().filter_map(change_cells).collect_vec();
        if changes.is_empty() {
            return timings;
        }
        let headings = ["Day", ">Part", "Solver", "Parse", "Solve", ">Solve before"];
        format!("{timings}\n\n{}", table(&headings, changes))
    }
}

fn timing_cells(Timed { row, timing, .. }: &Timed) -> Vec<String> {
    let time = |spread: Spread| {
        format!("{} ±{:.0}%", Nanos(spread.median), 100.0 * half_width(spread) / spread.median)
    };
    let measured = timing.as_ref().map(|timing| {
        let memory = timing.peak_memory_bytes.map(|bytes| bytes as f64 / f64::from(1 << 20));
        [
            time(timing.parse),
            time(timing.solve),
            memory.map(|mib| format!("{mib:.1} MiB")).unwrap_or_default(),
        ]
    });
    let result = [row.input_label(), row.answer()];
    [&row.label()[..], &result, &measured.unwrap_or_default(), &[row.status_label()]].concat()
}

fn change_cells(timed: &Timed) -> Option<Vec<String>> {
    let both = |word: &str| [word.to_owned(), word.to_owned(), String::new()];
    let cells = match timed.comparison.as_ref()? {
        Comparison::Compared { base, parse, solve } => {
            [parse.to_string(), solve.to_string(), Nanos(base.solve.median).to_string()]
        }
        Comparison::New => both("new"),
        Comparison::Incomparable { .. } => both("not compared"),
    };
    Some([timed.row.label(), cells].concat())
}

fn half_width(spread: Spread) -> f64 {
    (spread.high - spread.low) / 2.0
}
