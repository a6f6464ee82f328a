//! Times the solvers whose answers have been checked.
//!
//! Each time comes from a fresh process. Only a first call is true of a solver that keeps a cache
//! or sets up a thread pool, and memory layout, which alone can shift a timing, differs between
//! processes. The solvers take turns, so that a noisy spell is shared out.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use aoc_records::{Entry, Record, Status};
use aoc_solve::build::Built;
use aoc_solve::evaluate::rows::Row;
use aoc_solve::evaluate::{Plan, evaluate};
use aoc_solve::workspace::Workspace;

use super::timing::{FEWEST_PAIRS, Timed, is_pair};
use crate::site::clock::spell;

/// Rounds come after the call that checks the answer.
const MOST_ROUNDS: u32 = 24;
/// For a solver whose single round outlasts the budget.
const SLOW_ROUNDS: u32 = 2;

/// One solver that is being timed.
pub struct Subject<'a> {
    row: &'a Row,
    plan: Plan<'a>,
    budget: Duration,
    /// Our build and then the revision's, each with a record from every process. There are none if
    /// the row has a wrong answer, or no time of its own because one call gave both parts.
    sides: Vec<(&'a Built, Vec<Record>)>,
    /// How long its last round took.
    cost: Duration,
}

pub fn take_turns(workspace: &Workspace, subjects: &mut [Subject]) -> Result<()> {
    for round in 0..MOST_ROUNDS {
        let time_left = |subject: &Subject| subject.cost * subject.rounds().saturating_sub(round);
        let end = Instant::now() + subjects.iter().map(time_left).sum();
        for subject in subjects.iter_mut().filter(|subject| round < subject.rounds()) {
            let (start, count) = (Instant::now(), subject.sides.len());
            for turn in 0..count {
                // The sides take turns to go first.
                let (built, records) = &mut subject.sides[(round as usize + turn) % count];
                let rows =
                    evaluate(workspace, std::slice::from_ref(built), subject.plan, &mut |_| {
                        aoc_output::status(&format!(
                            "Timing: {} left",
                            spell(end - Instant::now())
                        ));
                        ControlFlow::Continue(())
                    })?;
                records.extend(rows.into_iter().map(|row| row.record));
            }
            subject.cost = start.elapsed();
        }
    }
    aoc_output::status("");
    Ok(())
}

impl<'a> Subject<'a> {
    /// `plan` gave the `row`. Among the `builds`, ours come before the revision's.
    pub fn new(
        workspace: &Workspace,
        row: &'a Row,
        builds: &'a [Built],
        plan: Plan<'a>,
        budget: Duration,
    ) -> Self {
        let Row { record, solution, .. } = row;
        let cost = Duration::from_nanos(record.solve_ns.iter().chain(&record.parse_ns).sum());
        let settings = &workspace.crates_of(&[solution])[0].metadata["aoc"];
        let is_warm = settings["warm-bench"] == true && cost < budget;
        let repeat = Some(if is_warm { budget / MOST_ROUNDS } else { Duration::ZERO });
        let plan = Plan { part: Some(record.part), solver: &record.solver, repeat, ..plan };

        let is_timed = record.status == Status::Ok && record.solve_ns.is_some();
        let sides = builds.iter().filter(|built| is_timed && may_have_solver(built, row));
        Self { row, plan, budget, sides: sides.map(|built| (built, Vec::new())).collect(), cost }
    }

    fn rounds(&self) -> u32 {
        match self.budget.div_duration_f64(self.cost) as u32 {
            0 => SLOW_ROUNDS,
            rounds => rounds.clamp(FEWEST_PAIRS, MOST_ROUNDS),
        }
    }

    pub fn finish(self, is_compared: bool) -> Timed {
        let records = self.sides.into_iter().map(|(_, records)| records);
        Timed::new(self.row.clone(), records, self.plan.repeat > Some(Duration::ZERO), is_compared)
    }
}

/// One that failed to build says so when it is run. A solver of both parts is another than that of
/// one part, whatever its name.
fn may_have_solver(Built { solution, binary }: &Built, row: &Row) -> bool {
    let wanted = Entry {
        part: row.record.part,
        name: row.record.solver.clone(),
        written: true,
        pair: is_pair(row),
    };
    *solution == row.solution
        && binary.iter().all(|binary| binary.listing.solvers.contains(&wanted))
}
