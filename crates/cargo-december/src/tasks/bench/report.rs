//! A benchmark's results, and their tables. Serialised, they are `report.json`.

use std::collections::BTreeMap;
use std::process::Command;
use std::{env, fs};

use aoc_common::vector::VectorPath;
use aoc_harness::timing::Spread;
use aoc_output::{Cell, Nanos, Table};
use aoc_solve::tools::output;
use aoc_solve::{Problem, Workspace};
use itertools::Itertools;
use serde::Serialize;

use super::revision::{Revision, ask_git, commit};
use super::timing::{Comparison, Timed};

const TIMES: &str = "Times are medians, ± half of the interquartile range.";
const RATIOS: &str = "A ratio is our time over the revision's, with its 99% interval. \
    Where one round outlasts --budget, that is the range of two rounds instead.";

#[derive(Serialize)]
pub struct Report {
    format: u32,
    commit: Option<String>,
    /// Whether the working tree differs from the commit.
    dirty: bool,
    /// What it was measured on, as far as that can be found out.
    #[serde(flatten)]
    machine: BTreeMap<&'static str, Option<String>>,
    against: Option<Revision>,
    pub results: Vec<Timed>,
    notes: Vec<String>,
}

impl Report {
    pub fn new(
        workspace: &Workspace,
        against: Option<Revision>,
        results: Vec<Timed>,
        problems: &[Problem],
    ) -> Self {
        let changes = ask_git(workspace, &["--no-optional-locks", "status", "--porcelain"]);
        let mut rustc = Command::new(env::var("RUSTC").unwrap_or("rustc".into()));
        Self {
            format: 1,
            commit: commit(workspace, "HEAD").ok(),
            dirty: changes.is_ok_and(|changes| !changes.is_empty()),
            machine: BTreeMap::from([
                ("compiler", output(rustc.arg("--version").current_dir(&workspace.root)).ok()),
                ("cpu", cpu()),
                ("os", Some(env::consts::OS.into())),
                ("vector_path", Some(VectorPath::best().to_string())),
            ]),
            against,
            results,
            notes: problems.iter().map(|problem| problem.text.clone()).collect(),
        }
    }

    pub fn machine(&self) -> String {
        self.machine.values().flatten().join("; ")
    }

    pub fn text(&self) -> String {
        format!("{}\n\n{}", self.setting(), self.tables(|table| table.to_string()))
    }

    pub fn markdown(&self) -> String {
        let setting = Cell::from(self.setting()).markdown;
        let notes = self.notes.iter().map(|note| format!("\n- {}", Cell::from(note).markdown));
        format!(
            "## Timings\n\n{setting}\n\n{}\n{}\n",
            self.tables(|table| table.markdown()),
            notes.format("")
        )
    }

    /// What was measured, and on what.
    pub fn setting(&self) -> String {
        let machine = self.machine();
        let Some(commit) = &self.commit else { return machine };
        let changes = if self.dirty { " with changes" } else { "" };
        let against = self.against.as_ref().map(|base| format!(" against {:.10}", base.commit));
        format!("{commit:.10}{changes}{}; {machine}", against.unwrap_or_default())
    }

    fn tables(&self, show: fn(Table) -> String) -> String {
        let headings = [
            "Day",
            ">Part",
            "Solver",
            "Input",
            "Answer",
            ">Parse",
            ">Solve",
            "Call",
            ">Peak memory",
            "Status",
        ];
        let timings = show(Table::new(&headings, self.results.iter().map(Timed::timing_cells)));
        let changes = self.results.iter().filter_map(Timed::change_cells).collect_vec();
        if changes.is_empty() {
            return format!("{timings}\n\n{TIMES}");
        }
        let headings = ["Day", ">Part", "Solver", "Parse", "Solve", ">Solve before"];
        let changes = show(Table::new(&headings, changes));
        format!("{timings}\n\n{TIMES}\n\n{changes}\n\n{RATIOS}")
    }
}

impl Timed {
    pub fn name(&self) -> String {
        let [date, part, solver] = self.row.label();
        format!("{date} part {part} {solver}")
    }

    /// Parsing and solving, if they were timed.
    pub fn steps(&self) -> impl Iterator<Item = (&str, Spread)> {
        self.timing.iter().flat_map(|timing| [("parse", timing.parse), ("solve", timing.solve)])
    }

    /// Why it was not compared, or that it is slower by more than `limit` percent.
    pub fn problem(&self, limit: Option<u16>) -> Option<Problem> {
        let name = self.name();
        let (fails, text) = match self.comparison.as_ref()? {
            Comparison::Compared { parse, solve, .. } => {
                let (limit, steps) = (limit?, [("solve", solve), ("parse", parse)]);
                let (step, change) = steps.iter().find(|(_, change)| change.is_slower_by(limit))?;
                (true, format!("{name}: {step} is {change}, past the limit of {limit}%"))
            }
            Comparison::New => (false, format!("{name} is not in the revision")),
            Comparison::Incomparable { reason } => {
                (false, format!("{name} is not compared, because in the revision: {reason}"))
            }
        };
        Some(Problem { fails, text })
    }

    fn timing_cells(&self) -> Vec<String> {
        let Self { row, timing, .. } = self;
        let time = |Spread { low, median, high }| {
            format!("{} ±{:.0}%", Nanos(median), 50.0 * (high - low) / median)
        };
        let measured = timing.as_ref().map(|timing| {
            let mebibytes = |bytes| format!("{:.1} MiB", bytes as f64 / 1_048_576.0);
            let memory = timing.peak_memory_bytes.map(mebibytes).unwrap_or_default();
            let call = if timing.warm { "warm" } else { "first" };
            [time(timing.parse), time(timing.solve), call.to_owned(), memory]
        });
        let result = [row.input_label(), row.answer()];
        [&row.label()[..], &result, &measured.unwrap_or_default(), &[row.status_label()]].concat()
    }

    fn change_cells(&self) -> Option<Vec<String>> {
        let Some(Comparison::Compared { base, parse, solve }) = &self.comparison else {
            return None;
        };
        let cells = [parse.to_string(), solve.to_string(), Nanos(base.solve.median).to_string()];
        Some([self.row.label(), cells].concat())
    }
}

fn cpu() -> Option<String> {
    match env::consts::OS {
        "macos" => output(Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"])).ok(),
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        _ => {
            let info = fs::read_to_string("/proc/cpuinfo").ok()?;
            Some(info.split_once("model name\t: ")?.1.lines().next()?.into())
        }
    }
}
