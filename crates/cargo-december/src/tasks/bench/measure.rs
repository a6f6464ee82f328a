//! Times the solvers whose answers have been checked.
//!
//! Each time comes from a fresh process. Only a first call is true of a solver that keeps a cache
//! or sets up a thread pool, and memory layout, which alone can shift a timing, differs between
//! processes. The solvers take turns, so that a noisy spell is shared out.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use aoc_records::{Entry, Record, Status};
use aoc_solve::{Built, Plan, Row, Workspace, evaluate};

use super::revision::Revision;
use super::timing::{Change, Comparison, FEWEST_PAIRS, Timed, Timing, is_pair};
use crate::site::spell;

/// Rounds come after the call that checks the answer.
const MOST_ROUNDS: u32 = 25;
/// For a solver whose single round outlasts the budget.
const SLOW_ROUNDS: u32 = 2;

/// One solver that is being timed.
struct Subject<'a> {
    row: &'a Row,
    is_warm: bool,
    /// Our build and then the revision's, each with a record from every process. There are none if
    /// the row has a wrong answer, or no time of its own because one call gave both parts.
    sides: Vec<(&'a Built, Vec<Record>)>,
    /// How long its last round took.
    cost: Duration,
}

/// `rows` are what `plan` gave for `ours`. The `budget` is for each of them.
pub fn measure(
    workspace: &Workspace,
    rows: &[Row],
    ours: &[Built],
    revision: Option<&Revision>,
    plan: Plan,
    budget: Duration,
) -> Result<Vec<Timed>> {
    let mut subjects = Vec::new();
    for row @ Row { record, solution, .. } in rows {
        let cost = Duration::from_nanos(record.solve_ns.iter().chain(&record.parse_ns).sum());
        let settings = &workspace.crates_of(&[solution])[0].metadata["aoc"];
        let is_warm = settings["warm-bench"] == true && cost < budget;
        let builds = ours.iter().chain(revision.iter().flat_map(|revision| &revision.days));
        let sides = builds.filter(|built| can_time(built, row)).map(|built| (built, Vec::new()));
        subjects.push(Subject { row, is_warm, sides: sides.collect(), cost });
    }

    for round in 0..MOST_ROUNDS {
        let rounds_left = |subject: &Subject| rounds(subject.cost, budget).saturating_sub(round);
        let end: Instant = Instant::now()
            + subjects.iter().map(|subject| subject.cost * rounds_left(subject)).sum();
        let count_down = &mut |_| {
            aoc_output::status(&format!("Timing: {} left", spell(end - Instant::now())));
            ControlFlow::Continue(())
        };
        for Subject { row, is_warm, sides, cost } in
            subjects.iter_mut().filter(|subject| rounds_left(subject) > 0)
        {
            let repeat = Some(if *is_warm { budget / MOST_ROUNDS } else { Duration::ZERO });
            let plan =
                Plan { part: Some(row.record.part), solver: &row.record.solver, repeat, ..plan };
            let (start, count) = (Instant::now(), sides.len());
            for turn in 0..count {
                // The sides take turns to go first.
                let (built, records) = &mut sides[(round as usize + turn) % count];
                let rows =
                    evaluate::evaluate(workspace, std::slice::from_ref(built), plan, count_down)?;
                records.extend(rows.into_iter().map(|row| row.record));
            }
            *cost = start.elapsed();
        }
    }
    aoc_output::status("");

    Ok(subjects.into_iter().map(|subject| subject.finish(revision.is_some())).collect())
}

impl Subject<'_> {
    fn finish(self, is_compared: bool) -> Timed {
        let Self { row: checked, is_warm, sides, .. } = self;
        let mut timings =
            sides.into_iter().map(|(_, records)| Timing::of(records, &checked.record, is_warm));
        let mut row = checked.clone();
        let timing =
            timings.next().and_then(|ours| ours.map_err(|failed| row.record = *failed).ok());
        let comparison = timing.as_ref().filter(|_| is_compared).map(|ours| match timings.next() {
            Some(Ok(base)) => Comparison::Compared {
                parse: Change::of(&ours.times.0, &base.times.0, is_warm),
                solve: Change::of(&ours.times.1, &base.times.1, is_warm),
                base,
            },
            Some(Err(failed)) => Comparison::Incomparable { reason: failed.explain() },
            None => Comparison::New,
        });
        Timed { row, timing, comparison }
    }
}

/// A round that fits the budget is repeated often enough for a comparison, even if that overruns.
fn rounds(cost: Duration, budget: Duration) -> u32 {
    match budget.div_duration_f64(cost) as u32 {
        0 => SLOW_ROUNDS,
        calls => calls.saturating_mul(FEWEST_PAIRS).min(MOST_ROUNDS),
    }
}

/// A build that failed says so when it is run. A solver of both parts is another than that of one
/// part, whatever its name.
fn can_time(Built { solution, binary }: &Built, row: &Row) -> bool {
    let Record { part, solver, status, solve_ns, .. } = row.record.clone();
    let wanted = Entry { part, name: solver, written: true, pair: is_pair(row) };
    status == Status::Ok
        && solve_ns.is_some()
        && *solution == row.solution
        && binary.iter().all(|binary| binary.listing.solvers.contains(&wanted))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_round_that_outlasts_the_budget_gets_too_few_pairs() {
        let rounds = |millis| rounds(Duration::from_millis(millis), Duration::from_millis(500));
        assert_eq!([0, 50, 200, 500, 501, 14_000].map(rounds), [25, 25, 16, 8, 2, 2]);
    }
}
