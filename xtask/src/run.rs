//! The `run` and `run-all` tasks.

use std::path::PathBuf;

use anyhow::Result;
use aoc_harness::output;
use aoc_harness::record::{Record, Report};
use aoc_harness::timing::Nanos;
use clap::{ValueEnum, value_parser};
use itertools::Itertools;

use crate::inputs::{self, Choice, Kind};
use crate::solve::{self, Request, Row, Solved, Timeout};
use crate::workspace::{DayCrate, Workspace};
use crate::{fetch, files, markdown};

#[derive(clap::Args)]
pub struct Options {
    /// Use the samples, even where there is a personal input
    #[arg(long)]
    samples: bool,
    /// Do not fetch missing inputs
    #[arg(long)]
    offline: bool,
    /// Use this solver, or run them all and compare their answers
    #[arg(long, value_name = "NAME|all", default_value = "default")]
    solver: String,
    #[command(flatten)]
    timeout: Timeout,
    /// How to print the results
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

#[derive(clap::Args)]
pub struct OneDay {
    /// Such as 9, 2018/9 or day09-marble
    day: String,
    /// Solve only this part
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    part: Option<u8>,
    /// Solve this file; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "samples")]
    input: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
    Markdown,
}

pub fn all(workspace: &Workspace, options: &Options) -> Result<bool> {
    run(workspace, &workspace.days(&[])?, None, options.choice(), options)
}

pub fn one(workspace: &Workspace, args: &OneDay) -> Result<bool> {
    let choice = args.input.as_deref().map_or(args.options.choice(), Choice::File);
    run(workspace, &[workspace.day(&args.day)?], args.part, choice, &args.options)
}

impl Options {
    fn choice(&self) -> Choice<'static> {
        if self.samples { Choice::Sample } else { Choice::Best }
    }
}

fn run(
    workspace: &Workspace,
    days: &[&DayCrate],
    part: Option<u8>,
    input: Choice,
    options: &Options,
) -> Result<bool> {
    if matches!(input, Choice::Best) {
        if !options.offline {
            fetch::missing(workspace, days.iter().map(|day| day.date));
        }
        days.iter().for_each(|day| inputs::make_room(workspace, day.date));
    }
    let request = Request { days, part, solver: &options.solver, input, timeout: options.timeout };
    let solved = solve::solve(workspace, &request)?;
    let rows = solved.iter().flat_map(|day| &day.rows).collect_vec();

    const HEADINGS: [&str; 8] =
        ["Day", ">Part", "Solver", "Input", "Answer", ">Parse", ">Solve", "Status"];
    let notes = solved.iter().filter_map(|day| sample_note(workspace, day, options)).collect_vec();
    match options.format {
        Format::Json => {
            output::print_json(&Report::new(rows.clone()))?;
            notes.iter().for_each(output::note);
        }
        Format::Table => {
            let table = output::table(&HEADINGS, cells(&rows));
            output::print(format!("{table}\n\n{}", notes.join("\n")).trim_end())?;
        }
        Format::Markdown => {
            let table = markdown::table(&HEADINGS, cells(&rows));
            output::print(format!("{table}\n\n{}", markdown::list(&notes)).trim_end())?;
        }
    }
    Ok(solve::report(&solve::problems(rows.into_iter())))
}

fn sample_note(workspace: &Workspace, solved: &Solved, options: &Options) -> Option<String> {
    let used_sample = |row: &Row| row.input == Kind::Sample && row.record.answer.is_some();
    let date = solved.day.date;
    let personal = files::shown(&inputs::personal_path(workspace, date));
    if !solved.rows.iter().any(used_sample) {
        return None;
    }
    let advice = if options.samples {
        format!("Without --samples, it reads {personal}")
    } else if let Some(file) = inputs::misnamed(workspace, date) {
        format!("If {} is your input, rename it to {personal}", files::shown(&file))
    } else {
        format!("For your own answers, save your input as {personal}")
    };
    Some(format!("{date} ran on a sample. {advice}"))
}

fn cells(rows: &[&Row]) -> Vec<Vec<String>> {
    let time =
        |nanos: Option<u64>| nanos.map(|ns| Nanos(ns as f64).to_string()).unwrap_or_default();
    let mut cells = Vec::new();
    for row in rows {
        let Record { answer, parse_ns, solve_ns, .. } = row.record.clone();
        let result =
            [row.input.name().into(), answer.unwrap_or_default(), time(parse_ns), time(solve_ns)];
        cells.push([&row.label()[..], &result, &[row.verdict()]].concat());
    }

    let total =
        |ns: fn(&Record) -> Option<u64>| rows.iter().filter_map(|row| ns(&row.record)).sum1();
    let mut last = vec![String::new(); 8];
    last[0] = "Total".to_owned();
    last[5] = time(total(|record| record.parse_ns));
    last[6] = time(total(|record| record.solve_ns));
    cells.push(last);
    cells
}
