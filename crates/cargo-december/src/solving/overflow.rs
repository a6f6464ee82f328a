//! Finds the answers of a timed build that have wrapped around.
//!
//! Overflow checks would slow that build. So an answer that nothing vouches for is worked out once
//! more, silently, by the build that has them.

use std::time::Duration;

use anyhow::Result;
use aoc_common::text::printable;
use aoc_records::{Cause, Entry, Record, Status};
use itertools::Itertools;

use super::build::{self, Mode};
use super::compile::Progress;
use super::rows::Row;
use crate::system::process::{Limits, Supervision};
use crate::workspace::Workspace;

/// Gives a message to each answer that overflows, or that could not be cleared of it.
pub fn look_for(workspace: &Workspace, rows: &mut [Row], limits: Limits) -> Result<()> {
    let is_doubtful = |row: &&mut Row| row.record.status == Status::Ok && !row.checked;
    let rows = rows.iter_mut().filter(is_doubtful).collect_vec();
    if rows.is_empty() {
        return Ok(());
    }
    if rows.iter().map(|row| time(&row.record)).sum::<Duration>() > Duration::from_secs(1) {
        let answers = rows.iter().map(|row| printable(&row.answer()).to_string()).join(", ");
        aoc_output::note(format_args!("Not yet checked for overflow: {answers}. Running again."));
    }
    let days = rows.iter().map(|row| &row.day).dedup().collect_vec();
    let (built, _) = build::build(workspace, &days, Mode::Checked, Progress::Hidden(None))?;

    for Row { record, day, run, .. } in rows {
        let (Some(run), Some(built)) = (run, built.iter().find(|it| it.day == *day)) else {
            continue;
        };
        let solver = Entry { part: record.part, name: record.solver.clone(), written: true };
        // A solver that was talking to the keyboard may now wait for ever.
        let timeout = 4 * time(record) + Duration::from_secs(5);
        let supervision = Supervision::quiet(Limits { timeout, ..limits });
        let again = match &built.binary {
            Ok(binary) => binary.solve(&solver, &run.input, None, supervision)?.0,
            Err(why) => {
                record.message = Some(format!("not checked for overflow: {why}"));
                continue;
            }
        };
        let why = again.message.unwrap_or_default();
        if again.cause == Some(Cause::Overflow) {
            record.message = Some(format!("the answer may have wrapped around: {why}"));
            (record.cause, record.place) = (again.cause, again.place);
        } else if again.status.is_failure() {
            let status = again.status;
            record.message =
                Some(format!("not checked for overflow: with checks, {status}: {why}"));
        } else if again.answer != record.answer {
            // It has no keyboard or pipe this time, and so may have gone another way.
            record.message =
                Some("not checked for overflow: a second run gave another answer".into());
        }
    }
    Ok(())
}

fn time(record: &Record) -> Duration {
    Duration::from_nanos(record.parse_ns.into_iter().chain(record.solve_ns).sum())
}
