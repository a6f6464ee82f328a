//! The `run` and `run-all` tasks.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use aoc_harness::timing::seconds;
use aoc_harness::{examples, params};
use aoc_output::{self as output, Cell, Nanos, Table};
use aoc_records::{Record, Report};
use clap::{Args, ValueEnum, value_parser};
use itertools::Itertools;

use crate::build::{self, Built, Mode};
use crate::evaluate::rows::{self, Row};
use crate::evaluate::{self, Plan};
use crate::inputs::{self, Choice, Input, Kind};
use crate::system::{Limits, files, token};
use crate::workspace::{Date, Selection, Solution, Workspace, select};

#[derive(Args)]
pub struct RunAll {
    /// Such as 2018, 9 or day09-marble [default: every day]
    #[arg(value_name = "YEAR|DAY")]
    days: Vec<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
#[group(skip)]
pub struct Run {
    /// Such as 9, 2018/9, day09-marble or CRATE/9 [default: the day whose folder you are in, or
    /// else whose source changed last]
    day: Option<String>,
    /// Solve only this part
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    part: Option<u8>,
    /// Solve this file; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["samples", "examples"])]
    input: Option<PathBuf>,
    /// Run on this one of the examples, counting from 1
    #[arg(long, value_name = "N", conflicts_with_all = ["samples", "examples", "input"])]
    example: Option<usize>,
    /// Set a parameter that the day reads
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = params::parse)]
    params: Vec<(String, String)>,
    /// Keep each solver busy for this long, with symbols, for a profiler
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    repeat: Option<Duration>,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
struct Options {
    /// Use the samples, even where there is a personal input
    #[arg(long)]
    samples: bool,
    /// Check the solvers on the examples
    #[arg(long, conflicts_with = "samples")]
    examples: bool,
    /// Do not fetch missing inputs
    #[arg(long)]
    offline: bool,
    /// Use this solver, or compare them all [default: default, or with --examples all]
    #[arg(long, value_name = "NAME|all")]
    solver: Option<String>,
    /// Build unoptimised, with variables for a debugger
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    limits: Limits,
    /// How to print the results
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
    Markdown,
}

/// Downloads the inputs of these dates. It is called only if some are missing and there is a token.
pub type Fetch<'a> = &'a dyn Fn(&[Date]) -> Result<()>;

impl RunAll {
    /// Prints the table, and gives its rows.
    pub fn solve(&self, workspace: &Workspace, fetch: Fetch) -> Result<Vec<Row>> {
        let solutions = select::any(workspace, &self.days)?;
        self.options.solve(workspace, &solutions, self.options.plan(), fetch)
    }
}

impl Run {
    /// Prints the table, and gives its rows.
    pub fn solve(
        &self,
        workspace: &Workspace,
        fetch: Fetch,
        records_frames: bool,
    ) -> Result<Vec<Row>> {
        let solutions = match (&self.day, &self.input) {
            (Some(spec), None) => select::named(workspace, spec)?,
            (spec, _) => Selection::new(workspace, spec.as_deref())?.chosen(workspace),
        };
        let date = solutions[0].date;
        let given = self.input.as_ref().map(|file| Input::personal(workspace, date, file));
        let example = self.example.map(|number| Choice::Example(number, self.part));
        if let (Some(number), [solution]) = (self.example, &solutions[..]) {
            // A number that is out of range is a usage error, and needs no build.
            examples::numbered(solution.examples()?, number)?;
        }
        let usual = self.options.plan();
        let input = given.as_ref().map(Choice::Given).or(example).unwrap_or(usual.input);
        let (part, params, repeat) = (self.part, &self.params, self.repeat);
        let plan = Plan { input, part, params, repeat, records_frames, ..usual };
        self.options.solve(workspace, &solutions, plan, fetch)
    }
}

impl Options {
    fn plan(&self) -> Plan<'_> {
        let (input, solver) = match self {
            Self { examples: true, .. } => (Choice::Examples, "all"),
            Self { samples: true, .. } => (Choice::Sample, "default"),
            _ => (Choice::Best, "default"),
        };
        Plan { solver: self.solver.as_deref().unwrap_or(solver), ..Plan::new(input, self.limits) }
    }

    fn solve(
        &self,
        workspace: &Workspace,
        solutions: &[&Solution],
        plan: Plan,
        fetch: Fetch,
    ) -> Result<Vec<Row>> {
        if matches!(plan.input, Choice::Best) {
            let dates = solutions.iter().map(|solution| solution.date).dedup();
            let is_missing = |date: &Date| !files::exists(&inputs::personal_path(workspace, *date));
            let missing = dates.filter(is_missing).collect_vec();
            if !self.offline && !missing.is_empty() && token::has_token() {
                fetch(&missing)?;
            }
            missing.iter().for_each(|&date| inputs::make_room(workspace, date));
        }
        let mode = match plan.repeat {
            _ if self.debug => Mode::Debug,
            Some(_) => Mode::Profile,
            None => Mode::Checked,
        };
        let built = build::with_progress(workspace, solutions, mode)?;
        if mode != Mode::Checked
            && let [Built { binary: Ok(binary), .. }] = &built[..]
        {
            let binary = files::shown(&binary.path);
            output::note(format_args!("This build of the day, with its symbols, is {binary}"));
        }
        let rows = evaluate::with_progress(workspace, &built, plan)?;
        if matches!(plan.input, Choice::Examples) {
            solutions.iter().flat_map(|it| it.example_warnings()).for_each(output::warn);
        }

        let notes = rows.iter().filter_map(|row| sample_note(workspace, row, self.samples));
        let notes = notes.unique().collect_vec();
        let text = match self.format {
            Format::Json => {
                notes.iter().for_each(output::note);
                serde_json::to_string_pretty(&Report::new(rows.iter().collect()))?
            }
            Format::Table => format!("{}\n\n{}", table(&rows), notes.join("\n")),
            Format::Markdown => {
                let items = notes.iter().map(|note| format!("- {}", Cell::from(note).markdown));
                format!("{}\n\n{}", table(&rows).markdown(), items.format("\n"))
            }
        };
        output::print(text.trim_end()).map(|()| rows)
    }
}

/// Says what went wrong among `rows`, and returns whether the run succeeded in spite of that.
pub fn report_problems(rows: &[Row]) -> bool {
    rows::report(&rows::problems(rows.iter()))
}

fn sample_note(workspace: &Workspace, row: &Row, is_asked_for: bool) -> Option<String> {
    if row.input != Kind::Sample || row.record.answer.is_none() {
        return None;
    }
    let date = row.solution.date;
    let personal = files::shown(&inputs::personal_path(workspace, date));
    let advice = if is_asked_for {
        format!("Without --samples, it reads {personal}")
    } else if let Some(file) = inputs::misnamed(workspace, date) {
        format!("If {} is your input, rename it to {personal}", files::shown(&file))
    } else {
        format!("For your own answers, save your input as {personal}")
    };
    Some(format!("{date} ran on a sample. {advice}"))
}

pub fn table(rows: &[Row]) -> Table<'static> {
    let time =
        |nanos: Option<u64>| nanos.map(|ns| Nanos(ns as f64).to_string()).unwrap_or_default();
    let cells = rows.iter().map(|row| {
        let Record { parse_ns, solve_ns, .. } = row.record;
        let result = [row.input_label(), row.answer(), time(parse_ns), time(solve_ns)];
        [&row.label()[..], &result, &[row.status_label()]].concat()
    });

    let total =
        |ns: fn(&Record) -> Option<u64>| time(rows.iter().filter_map(|row| ns(&row.record)).sum1());
    let [parse, solve] = [total(|record| record.parse_ns), total(|record| record.solve_ns)];
    let last = ["Total", "", "", "", "", &parse, &solve, ""].map(String::from).into();
    let headings = &["Day", ">Part", "Solver", "Input", "Answer", ">Parse", ">Solve", "Status"];
    Table::new(headings, cells.chain([last]))
}
