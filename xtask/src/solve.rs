//! Builds days, runs their solvers and checks the answers. `run`, `submit` and `bench` start here.

use std::time::Duration;

use anyhow::{Result, bail};
use aoc_common::text::printable;
use aoc_harness::record::{self, Entry, Record, Status};
use aoc_harness::{UsageError, output};
use itertools::Itertools;
use serde::Serialize;

use crate::child::Binary;
use crate::inputs::{self, Choice, Input, Kind};
use crate::workspace::{DayCrate, Workspace};
use crate::{cargo, files};

#[derive(clap::Args, Clone, Copy)]
pub struct Timeout {
    /// Give up on a solver after this long
    #[arg(long = "timeout", value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub limit: Duration,
}

/// Parses a flag that is a length of time.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000")
}

/// What to run.
pub struct Request<'a> {
    pub days: &'a [&'a DayCrate],
    pub part: Option<u8>,
    pub solver: &'a str,
    pub input: Choice<'a>,
    pub timeout: Timeout,
}

/// One day, after its solvers have run.
pub struct Solved<'a> {
    pub day: &'a DayCrate,
    pub binary: Option<Binary>,
    pub input: Option<Input>,
    pub rows: Vec<Row>,
}

/// A result as reports give it.
#[derive(Clone, Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub record: Record,
    pub input: Kind,
    /// Whether the answer was compared with a recorded one.
    pub checked: bool,
}

pub fn solve<'a>(workspace: &Workspace, request: &Request<'a>) -> Result<Vec<Solved<'a>>> {
    let binaries = cargo::build(workspace, request.days, request.timeout.limit)?;
    let mut solved = Vec::new();
    for (&day, binary) in request.days.iter().zip(binaries) {
        solved.push(solve_day(workspace, request, day, binary)?);
    }

    if !solved.is_empty() && solved.iter().all(|day| day.rows.is_empty()) {
        let has = |day: &Solved| {
            Some(format!("{}: {}", day.day.name, day.binary.as_ref()?.listing.describe()))
        };
        let known = solved.iter().filter_map(has).join("\n");
        let part = request.part.map(|part| format!(" for part {part}")).unwrap_or_default();
        bail!(UsageError(format!("no solver `{}`{part}\n{known}", request.solver)));
    }
    Ok(solved)
}

fn solve_day<'a>(
    workspace: &Workspace,
    request: &Request,
    day: &'a DayCrate,
    binary: Result<Binary, String>,
) -> Result<Solved<'a>> {
    let (kind, file) = inputs::locate(workspace, day, request.input);
    let input = match file {
        Some(file) => Input::read(workspace, day.date, kind, &file)
            .map_err(|error| (Status::BadInput, format!("{error:#}"))),
        None => {
            let personal = files::shown(&inputs::personal_path(workspace, day.date));
            let example = files::shown(&day.folder.join("example.txt"));
            Err((
                Status::NoInput,
                format!("save your input as {personal}, or an example as {example}"),
            ))
        }
    };

    let mut records = Vec::new();
    for solver in chosen(request, day, binary.as_ref().ok()) {
        let mut record =
            Record::unsolved(day.date.year(), day.date.day(), solver.part, &solver.name);
        match (&binary, &input) {
            (Err(why), _) => record.fail(Status::BuildFailed, why),
            _ if !solver.written => {}
            (_, Err((status, why))) => record.fail(*status, why),
            (Ok(binary), Ok(input)) => record = binary.solve(&solver, input, None)?,
        }
        records.push(record);
    }

    let input = input.ok();
    let check = |record: &mut Record| input.as_ref().is_some_and(|input| input.check(record));
    let checked = records.iter_mut().map(check).collect_vec();
    Record::cross_check(&mut records);
    let row = |(record, checked)| Row { record, input: kind, checked };
    let rows = records.into_iter().zip(checked).map(row).collect();
    Ok(Solved { day, binary: binary.ok(), input, rows })
}

/// The solvers to run, with an unwritten one standing in for each part that has none.
fn chosen(request: &Request, day: &DayCrate, binary: Option<&Binary>) -> Vec<Entry> {
    let mut solvers = Vec::new();
    if let Some(Binary { listing, .. }) = binary {
        let indices = listing.select(request.part, request.solver);
        solvers.extend(indices.into_iter().map(|index| listing.solvers[index].clone()));
    }
    let wants_every_part = binary.is_none()
        || record::is_all(request.solver)
        || request.solver.eq_ignore_ascii_case("default");
    for part in day.date.parts().filter(|&part| request.part.is_none_or(|wanted| wanted == part)) {
        if wants_every_part && solvers.iter().all(|solver| solver.part != part) {
            solvers.push(Entry { part, name: "default".to_owned(), written: false });
        }
    }
    solvers.sort_by_key(|solver| solver.part);
    solvers
}

impl Row {
    /// The cells that say what was run: day, part and solver.
    pub fn label(&self) -> [String; 3] {
        let Record { year, day, part, solver, .. } = &self.record;
        [format!("{year}/{day}"), part.to_string(), solver.clone()]
    }

    /// The status for people, which tells a checked answer from one that nobody could check.
    pub fn verdict(&self) -> String {
        match self.record.status {
            Status::Ok if self.checked => "correct".to_owned(),
            Status::Ok => "unchecked".to_owned(),
            status => status.to_string(),
        }
    }
}

/// What went wrong, a line each, and whether that fails the run.
pub fn problems<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Vec<(bool, String)> {
    let records = rows.map(|row| &row.record);
    let problem = |record: &Record| {
        let line = format!("{}/{}: {}", record.year, record.day, record.explain());
        (record.fails_among(records.clone()), line)
    };
    records.clone().filter(|record| record.status.is_failure()).map(problem).unique().collect()
}

/// Prints [`problems`], and returns whether the run succeeded in spite of them.
pub fn report(problems: &[(bool, String)]) -> bool {
    for (fails, line) in problems {
        output::note(format_args!(
            "{}: {}",
            if *fails { "error" } else { "note" },
            printable(line)
        ));
    }
    problems.iter().all(|(fails, _)| !fails)
}
