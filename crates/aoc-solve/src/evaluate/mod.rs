//! Runs built days' solvers and judges the answers. Every task that wants an answer comes through
//! here, and then only shows the rows or decides on them.

mod judge;
mod progress;
pub mod rows;
mod slow;
mod steps;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use aoc_output::UsageError;
use aoc_records::Record;
use itertools::Itertools;
pub use progress::with_progress;
use rows::{Row, Run};
use steps::Step;

use crate::build::Built;
use crate::build::binary::Call;
use crate::inputs::{Choice, Kind};
use crate::system::{Limits, Setting, Stdin};
use crate::workspace::Workspace;

/// What to run.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub input: Choice<'a>,
    pub care: Care,
    pub part: Option<u8>,
    pub solver: &'a str,
    /// From the command line, over an example's own.
    pub params: &'a [(String, String)],
    pub setting: Setting,
    /// For how long to keep each solver busy.
    pub repeat: Option<Duration>,
    pub records_frames: bool,
    /// Results that stand, as far as nothing that they depend on has changed.
    pub earlier: Earlier<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// The chosen solver runs on the chosen input.
    Plain,
    /// For an answer that may be sent. Every crate has its say. A part runs on its examples first,
    /// and stops there if one fails that is more than a guess.
    ExamplesFirst,
    /// The same, but it never stops.
    Forced,
}

#[derive(Clone, Copy)]
pub enum Earlier<'a> {
    Runs(&'a [Run]),
    /// The slow answers that any command has worked out. What they printed is not kept.
    Slow,
}

impl<'a> Plan<'a> {
    /// The default solver of each part, afresh.
    pub fn new(input: Choice<'a>, limits: Limits) -> Self {
        Self {
            input,
            care: Care::Plain,
            part: None,
            solver: "default",
            params: &[],
            setting: Setting { stdin: Stdin::Shared, ..Setting::within(limits) },
            repeat: None,
            records_frames: false,
            earlier: Earlier::Runs(&[]),
        }
    }
}

pub enum Event {
    /// The solver that `label` describes has started. `key` will be that of its [`Run`].
    Started { label: String, key: u64, frames: PathBuf },
    /// It has printed this, which may be nothing, and has got as far as its progress `bar`.
    Running { printed: Vec<u8>, bar: String },
    /// A date's rows so far, and the parts whose rows may yet change.
    Judged { rows: Vec<Row>, open_parts: Vec<u8> },
}

/// A break ends the evaluation with an error.
pub type Observer<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

/// A guess that lacks its parameters, or that is a diagram, may keep a solver busy for ever.
const GUESS_TIMEOUT: Duration = Duration::from_secs(10);

/// A row for each solver and input: by date, by crate and then by part.
pub fn evaluate(
    workspace: &Workspace,
    built: &[Built],
    plan: Plan,
    observer: Observer,
) -> Result<Vec<Row>> {
    let dates = built.chunk_by(|a, b| a.solution.date == b.solution.date);
    let dates = dates.map(|crates| steps::of_date(workspace, crates, plan)).collect_vec();
    if !built.is_empty() && dates.iter().flatten().all(|step| step.is_extra) {
        let has = |Built { solution, binary }: &Built| {
            Some(format!("{}: {}", solution.package, binary.as_ref().ok()?.listing.describe()))
        };
        let known = built.iter().filter_map(has).unique().join("\n");
        let part = plan.part.map(|part| format!(" for part {part}")).unwrap_or_default();
        bail!(UsageError(format!("no solver `{}`{part}\n{known}", plan.solver)));
    }

    let mut all = Vec::new();
    for steps in dates {
        let mut done: Vec<Step> = Vec::new();
        let mut rows = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            if step.is_due(&done, &rows, plan.care) {
                done.push(take(workspace, step.clone(), &done, plan, observer)?);
                rows = judge::rows(&done);
            }
            let is_open = |&part: &u8| steps[index + 1..].iter().any(|it| it.bears_on(part, &done));
            let judged =
                Event::Judged { rows: rows.clone(), open_parts: (1..=2).filter(is_open).collect() };
            ensure!(observer(judged).is_continue(), "stopped");
        }
        all.extend(rows);
    }
    // An example checks its own, and those from the command line with them.
    let others = all.iter_mut().filter(|row| row.input != Kind::Example);
    aoc_harness::params::require_read(
        plan.params,
        &mut others.map(|row| &mut row.record).collect_vec(),
    );
    Ok(all)
}

/// Runs the step's solver, unless its result is known.
fn take(
    workspace: &Workspace,
    mut step: Step,
    done: &[Step],
    plan: Plan,
    observer: Observer,
) -> Result<Step> {
    let label = step.label();
    let Some(run) = &mut step.row.run else { return Ok(step) };
    let Plan { mut setting, repeat, records_frames, .. } = plan;
    if plan.care != Care::Plain && run.input.example.as_ref().is_some_and(|it| it.guessed) {
        setting.limits.timeout = GUESS_TIMEOUT.min(setting.limits.timeout);
    }
    let call = Call { solver: &step.solver, input: &run.input, setting, repeat, records_frames };
    let (key, binary) = (run.binary.key(call), run.binary.clone());
    let is_same = |run: &&Run| run.key == key;

    // The time of a pair's one call stands with the first part that needed it.
    let sibling = done.iter().flat_map(|step| &step.row.run).find(is_same);
    let known = sibling.map(|run| run.records.clone()).or_else(|| match plan.earlier {
        Earlier::Runs(runs) => runs.iter().find(is_same).map(|run| run.records.clone()),
        Earlier::Slow => slow::recall(workspace, key),
    });
    let records = match known {
        Some(records) => records,
        None => {
            _ = observer(Event::Started { label, key, frames: binary.frames(key) });
            let start = Instant::now();
            let records = binary.solve(call, &mut |printed| {
                observer(Event::Running { printed: printed.to_vec(), bar: binary.progress() })
            })?;
            slow::keep(workspace, key, &records, start.elapsed());
            records
        }
    };

    let Some(first) = records.first() else { bail!("a day reported no result") };
    let part = step.solver.part;
    let mut record: Record = records.iter().find(|it| it.part == part).unwrap_or(first).clone();
    (record.part, record.package) = (part, step.row.solution.package.clone());
    let is_timed = sibling.is_none() || !step.solver.pair;
    (record.parse_ns, record.solve_ns) =
        if is_timed { (first.parse_ns, first.solve_ns) } else { (None, None) };
    (run.key, run.records, step.row.record) = (key, records, record);
    Ok(step)
}
