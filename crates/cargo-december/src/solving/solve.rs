//! Runs built days' solvers and checks the answers. Every task that solves comes through here.

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, bail};
use aoc_harness::params;
use aoc_output::UsageError;
use aoc_records::{Entry, Record, Status};
use itertools::Itertools;

use super::binary::Repeat;
use super::build::Built;
use super::rows::{Row, Run};
use crate::inputs::{self, Answers, Choice, Input, Kind};
use crate::system::files;
use crate::system::process::Supervision;
use crate::workspace::Workspace;

/// What to run.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub input: Choice<'a>,
    pub part: Option<u8>,
    pub solver: &'a str,
    /// From the command line, over an example's own.
    pub params: &'a [(String, String)],
    pub repeat: Option<Repeat>,
    pub supervision: Supervision<'a>,
    /// Whether a guessed example gets only [`GUESS_TIMEOUT`], as the real input is waiting.
    pub hurries_guesses: bool,
}

/// A guess that lacks its parameters, or that is a diagram, may keep a solver busy for ever.
const GUESS_TIMEOUT: Duration = Duration::from_secs(10);

impl<'a> Request<'a> {
    /// The default solver of each part, once.
    pub fn new(input: Choice<'a>, supervision: Supervision<'a>) -> Self {
        let (part, solver, repeat) = (None, "default", None);
        Self { input, part, solver, params: &[], repeat, supervision, hurries_guesses: false }
    }

    fn supervision_on(mut self, input: &Input) -> Supervision<'a> {
        if self.hurries_guesses && input.example().is_some_and(|example| example.guessed) {
            let timeout = &mut self.supervision.limits.timeout;
            *timeout = GUESS_TIMEOUT.min(*timeout);
        }
        self.supervision
    }
}

/// A row for each solver and input: by day, then by part.
pub fn solve(workspace: &Workspace, days: &[Built], request: Request) -> Result<Vec<Row>> {
    if !days.is_empty() && days.iter().all(|day| chosen(day, request).is_empty()) {
        let has = |it: &Built| {
            Some(format!("{}: {}", it.day.package, it.binary.as_ref().ok()?.listing.describe()))
        };
        let known = days.iter().filter_map(has).unique().join("\n");
        let part = request.part.map(|part| format!(" for part {part}")).unwrap_or_default();
        bail!(UsageError(format!("no solver `{}`{part}\n{known}", request.solver)));
    }

    let mut rows = Vec::new();
    for crates in days.chunk_by(|a, b| a.day.date == b.day.date) {
        let mut of_date: Vec<Row> =
            crates.iter().map(|it| solve_day(workspace, it, request)).flatten_ok().try_collect()?;
        of_date.iter_mut().for_each(|row| row.shares_date = crates.len() > 1);
        cross_check(&mut of_date);
        rows.extend(of_date);
    }
    params::require_read(
        request.params,
        &mut rows.iter_mut().map(|it| &mut it.record).collect_vec(),
    );
    Ok(rows)
}

fn solve_day(workspace: &Workspace, built: &Built, request: Request) -> Result<Vec<Row>> {
    let Built { day, binary } = built;
    let (kind, inputs) = inputs::find(workspace, day, request.input);
    let with_params = |input| Rc::new(with_params(input, kind, request.params));
    let inputs = inputs.map(|inputs| inputs.into_iter().map(with_params).collect_vec());

    let mut rows = Vec::new();
    for solver in chosen(built, request) {
        let mut record =
            Record::unsolved(day.date.year(), day.date.day(), solver.part, &solver.name);
        let mut add = |mut record: Record, run| {
            day.package.clone_into(&mut record.package);
            let day = day.clone();
            rows.push(Row { record, input: kind, checked: false, day, shares_date: false, run });
        };
        let is_for_part = |input: &&Rc<Input>| input.parts.contains(&solver.part);
        // What is amiss with the examples is worth hearing of before a solver is written. One that
        // is unwritten also runs if it can, for what it and its generator print.
        let wants_input = solver.written || kind == Kind::Example;
        match (binary, &inputs) {
            (Err(why), _) => record.fail(Status::BuildFailed, why),
            (_, Err((status, why))) if wants_input => record.fail(*status, why),
            (_, Ok(inputs)) if wants_input && !inputs.iter().any(|input| is_for_part(&input)) => {
                let (part, file) = (solver.part, files::shown(&day.examples_path()));
                let why = match request.input {
                    Choice::Example(number, _) => format!(
                        "example {number} has no answer for part {part}; `--part {part}` runs it"
                    ),
                    _ => format!("no example of part {part} in {file}"),
                };
                record.fail(Status::NoExample, why);
            }
            (Ok(binary), Ok(inputs))
                if binary.listing.solvers.iter().any(|it| it.part == solver.part)
                    && inputs.iter().any(|input| is_for_part(&input)) =>
            {
                for input in inputs.iter().filter(is_for_part) {
                    let supervision = request.supervision_on(input);
                    let (record, printed) =
                        binary.solve(&solver, input, request.repeat, supervision)?;
                    add(
                        record,
                        Some(Run { binary: binary.clone(), input: input.clone(), printed }),
                    );
                }
                continue;
            }
            _ => {}
        }
        add(record, None);
    }
    inputs.iter().flatten().for_each(|input| check(input, kind, &mut rows));
    Ok(rows)
}

fn with_params(mut input: Input, kind: Kind, params: &[(String, String)]) -> Input {
    input.params.extend_from_slice(params);
    if !params.is_empty() && kind != Kind::Example {
        input.answers = Answers::Unknown("--param makes it another question".to_owned());
    }
    input
}

/// Checks those of `rows` that ran on `input`.
fn check(input: &Rc<Input>, kind: Kind, rows: &mut [Row]) {
    let ran_on_it =
        |row: &&mut Row| row.run.as_ref().is_some_and(|it| Rc::ptr_eq(&it.input, input));
    let mut records = Vec::new();
    for row in rows.iter_mut().filter(ran_on_it) {
        row.checked = input.check(&mut row.record);
        records.push(&mut row.record);
    }
    match &input.answers {
        Answers::Example(example) if kind == Kind::Example => example.judge(&mut records),
        Answers::Example(example) => records.into_iter().for_each(|it| example.cast_doubt(it)),
        _ => {}
    }
}

/// For examples whose parts were run one at a time: fails a parameter that neither part has read.
pub fn check_params_across_parts(rows: &mut [Row]) {
    let of_example = |row: &&mut Row| (row.day.package.clone(), row.record.example);
    for rows in rows.iter_mut().into_group_map_by(of_example).into_values() {
        let Some(Run { input, .. }) = rows[0].run.clone() else { continue };
        let has_passed = |&part: &u8| {
            rows.iter().any(|it| it.record.part == part && it.record.status == Status::Ok)
        };
        if input.parts.iter().all(has_passed) {
            params::require_read(
                input.example().map_or(&[], |example| &example.params),
                &mut rows.into_iter().map(|it| &mut it.record).collect_vec(),
            );
        }
    }
}

/// Compares the answers of a date's solvers, in whichever crate, that were asked the same thing.
fn cross_check(rows: &mut [Row]) {
    let mut questions: Vec<(u8, &Input, Vec<&mut Record>)> = Vec::new();
    for Row { record, run, .. } in rows {
        let Some(Run { input, .. }) = run else { continue };
        let is_same = |(part, other, _): &&mut (u8, &Input, _)| {
            (*part, &other.bytes) == (record.part, &input.bytes)
                && other.params_of(*part) == input.params_of(*part)
        };
        match questions.iter_mut().find(is_same) {
            Some((_, _, records)) => records.push(record),
            None => questions.push((record.part, input, vec![record])),
        }
    }
    questions.into_iter().for_each(|(_, _, records)| Record::must_agree(records));
}

/// The solvers to run, with an unwritten one standing in for each part that has none.
fn chosen(Built { day, binary }: &Built, request: Request) -> Vec<Entry> {
    let mut solvers = Vec::new();
    if let Ok(binary) = binary {
        let indices = binary.listing.select(request.part, request.solver);
        solvers.extend(indices.into_iter().map(|index| binary.listing.solvers[index].clone()));
    }
    let wants_every_part = binary.is_err()
        || aoc_records::is_all(request.solver)
        || request.solver.eq_ignore_ascii_case("default");
    for part in day.date.parts().filter(|&part| request.part.is_none_or(|wanted| wanted == part)) {
        if wants_every_part && solvers.iter().all(|solver| solver.part != part) {
            solvers.push(Entry { part, name: "default".to_owned(), written: false });
        }
    }
    solvers.sort_by_key(|solver| solver.part);
    solvers
}
