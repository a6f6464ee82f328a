//! The `run` and `run-all` tasks.

use anyhow::Result;
use aoc_harness::examples;
use aoc_output::{self as output, Nanos};
use aoc_records::{Record, Report};
use itertools::Itertools;

use crate::cli::{Fetch, Format, FullTask, Run, RunAll, RunOptions};
use crate::inputs::{self, Choice, Input, Kind};
use crate::show::{markdown, warn};
use crate::solving::binary::Repeat;
use crate::solving::build::{self, Built, Mode};
use crate::solving::overflow;
use crate::solving::rows::{self, Row};
use crate::solving::solve::{self, Request};
use crate::system::{files, token};
use crate::workspace::{Day, Workspace, select};

pub fn all(workspace: &Workspace, RunAll { year, options }: &RunAll) -> Result<bool> {
    let days = match year {
        Some(year) => select::of_year(workspace, *year)?,
        None => workspace.days.iter().collect(),
    };
    run(workspace, &days, request(options), options)
}

pub fn one(workspace: &Workspace, args: &Run) -> Result<bool> {
    let days = match (&args.day, &args.input) {
        (Some(spec), None) => select::named(workspace, spec)?,
        (spec, _) => select::one_date(workspace, spec.as_deref())?,
    };
    let given = args.input.as_ref().map(|file| Input::personal(workspace, days[0].date, file));
    let usual = request(&args.options);
    let example = args.example.map(|number| Choice::Example(number, args.part));
    if let (Some(number), [day]) = (args.example, &days[..]) {
        // A number that is out of range is a usage error, and needs no build.
        examples::numbered(day.examples()?, number)?;
    }
    let request = Request {
        input: given.as_ref().map(Choice::Given).or(example).unwrap_or(usual.input),
        part: args.part,
        params: &args.params,
        repeat: args.repeat.map(Repeat::Busy),
        ..usual
    };
    run(workspace, &days, request, &args.options)
}

fn request(options: &RunOptions) -> Request<'_> {
    let (input, solver) = match options {
        RunOptions { examples: true, .. } => (Choice::Examples, "all"),
        RunOptions { samples: true, .. } => (Choice::Sample, "default"),
        _ => (Choice::Best, "default"),
    };
    let solver = options.solver.as_deref().unwrap_or(solver);
    Request { solver, ..Request::new(input, options.limits.into()) }
}

fn run(
    workspace: &Workspace,
    days: &[&Day],
    request: Request,
    options: &RunOptions,
) -> Result<bool> {
    if matches!(request.input, Choice::Best) {
        if !options.offline {
            fetch_missing(workspace, days)?;
        }
        days.iter().for_each(|day| inputs::make_room(workspace, day.date));
    }
    let is_examples = matches!(request.input, Choice::Examples | Choice::Example(..));
    let mode = match () {
        () if options.debug => Mode::Debug,
        () if request.repeat.is_some() => Mode::Profile,
        () if is_examples => Mode::Checked,
        () => Mode::Release,
    };
    let built = build::days(workspace, days, mode)?;
    if mode.lasting_folder(workspace).is_some()
        && let [Built { binary: Ok(binary), .. }] = &built[..]
    {
        let binary = files::shown(binary.path());
        output::note(format_args!("This build of the day, with its symbols, is {binary}"));
    }
    let mut rows = solve::solve(workspace, &built, request)?;
    if matches!(mode, Mode::Release | Mode::Profile) {
        overflow::look_for(workspace, &mut rows, options.limits)?;
    }
    if matches!(request.input, Choice::Examples) {
        days.iter().flat_map(|day| day.example_warnings()).for_each(warn);
    }

    const HEADINGS: [&str; 8] =
        ["Day", ">Part", "Solver", "Input", "Answer", ">Parse", ">Solve", "Status"];
    let notes = rows.iter().filter_map(|row| sample_note(workspace, row, options));
    let notes = notes.unique().collect_vec();
    match options.format {
        Format::Json => {
            output::print_json(&Report::new(rows.iter().collect()))?;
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
    Ok(rows::report(&rows::problems(rows.iter())))
}

/// The site's client is needed only if there is both an input to fetch and a token to do it with.
fn fetch_missing(workspace: &Workspace, days: &[&Day]) -> Result<()> {
    let dates = days.iter().map(|day| day.date).dedup();
    let missing = dates.filter(|&date| !files::exists(&inputs::personal_path(workspace, date)));
    let days = missing.map(|date| date.to_string()).collect_vec();
    if days.is_empty() || !token::has_token() {
        return Ok(());
    }
    let fetch = Fetch { days, optional: true, ..Fetch::default() };
    super::run_full(FullTask::Fetch(fetch), Some(workspace.inputs.clone())).map(drop)
}

fn sample_note(workspace: &Workspace, row: &Row, options: &RunOptions) -> Option<String> {
    if row.input != Kind::Sample || row.record.answer.is_none() {
        return None;
    }
    let date = row.day.date;
    let personal = files::shown(&inputs::personal_path(workspace, date));
    let advice = if options.samples {
        format!("Without --samples, it reads {personal}")
    } else if let Some(file) = inputs::misnamed(workspace, date) {
        format!("If {} is your input, rename it to {personal}", files::shown(&file))
    } else {
        format!("For your own answers, save your input as {personal}")
    };
    Some(format!("{date} ran on a sample. {advice}"))
}

fn cells(rows: &[Row]) -> Vec<Vec<String>> {
    let time =
        |nanos: Option<u64>| nanos.map(|ns| Nanos(ns as f64).to_string()).unwrap_or_default();
    let mut cells = Vec::new();
    for row in rows {
        let Record { parse_ns, solve_ns, .. } = row.record;
        let result = [row.input_label(), row.answer(), time(parse_ns), time(solve_ns)];
        cells.push([&row.label()[..], &result, &[row.status_label()]].concat());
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
