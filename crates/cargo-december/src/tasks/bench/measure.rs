//! Takes the samples.
//!
//! Each sample is the median from a fresh process, because memory layout alone can shift a timing
//! and differs between processes. The solvers take turns, so that a noisy spell is shared out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use aoc_common::progress;
use aoc_harness::timing::Spread;
use aoc_records::{Entry, Measured, Record, Status};
use itertools::Itertools;
use serde::Serialize;

use super::compare::{Change, FEWEST_PAIRS};
use super::revision::Base;
use aoc_solve::build::binary::{Binary, Call};
use aoc_solve::evaluate::rows::{Row, Run};
use aoc_solve::inputs::Input;
use aoc_solve::system::process::{Limits, Setting};

const ROUNDS: u32 = 25;

/// A solver whose single calls overrun the budget stops early, at this many times the budget.
const OVERRUN: u32 = 10;

/// One solver's line in the report.
#[derive(Serialize)]
pub struct Timed {
    #[serde(flatten)]
    pub row: Row,
    pub timing: Option<Timing>,
    pub comparison: Option<Comparison>,
}

/// Nanoseconds per call.
#[derive(Serialize)]
pub struct Timing {
    pub parse: Spread,
    pub solve: Spread,
    pub rounds: usize,
    pub peak_memory_bytes: Option<u64>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Comparison {
    Compared {
        base: Box<Timing>,
        parse: Change,
        solve: Change,
    },
    /// The revision has no such solver.
    New,
    Incomparable {
        reason: String,
    },
}

pub fn measure(
    rows: Vec<Row>,
    base: Option<&Base>,
    budget: Duration,
    limits: Limits,
) -> Result<Vec<Timed>> {
    let mut subjects = rows.into_iter().map(|row| Subject::new(row, base, limits)).collect_vec();
    aoc_output::with_progress(|| {
        for round in 0..ROUNDS {
            for subject in &mut subjects {
                subject.sample(round, budget)?;
            }
            progress::report((round + 1).into(), ROUNDS.into());
        }
        Ok(subjects.into_iter().map(Subject::finish).collect())
    })
}

struct Subject {
    row: Row,
    ours: Option<Side>,
    /// With a revision: its side, or what to report in place of a comparison.
    base: Option<Result<Side, Comparison>>,
    spent: Duration,
}

struct Side {
    binary: Arc<Binary>,
    limits: Limits,
    samples: Vec<Measured>,
}

impl Subject {
    fn new(row: Row, base: Option<&Base>, limits: Limits) -> Self {
        let side =
            |binary: &Arc<Binary>| Side { binary: binary.clone(), limits, samples: Vec::new() };
        let base = base.map(|base| match base.binary_with(&row) {
            Some(Ok(binary)) => Ok(side(binary)),
            Some(Err(why)) => Err(Comparison::Incomparable { reason: why.clone() }),
            None => Err(Comparison::New),
        });
        let ours = row.run.as_ref().map(|run| side(&run.binary));
        Self { row, ours, base, spent: Duration::ZERO }
    }

    fn sample(&mut self, round: u32, budget: Duration) -> Result<()> {
        let fewest = if self.base.is_some() { FEWEST_PAIRS } else { 3 };
        let (Status::Ok, Some(Run { input, .. }), Some(ours)) =
            (self.row.record.status, &self.row.run, &mut self.ours)
        else {
            return Ok(());
        };
        if self.spent > budget * OVERRUN && ours.samples.len() >= fewest {
            return Ok(());
        }

        // The sides take turns to go first.
        let record = &mut self.row.record;
        for is_ours in [round.is_multiple_of(2), !round.is_multiple_of(2)] {
            if is_ours {
                let start = Instant::now();
                if let Some((status, why)) = ours.sample(record, input, budget / ROUNDS)? {
                    record.fail(status, why);
                }
                self.spent += start.elapsed();
            } else if let Some(Ok(base)) = &mut self.base
                && let Some((_, why)) = base.sample(record, input, budget / ROUNDS)?
            {
                self.base = Some(Err(Comparison::Incomparable { reason: why }));
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Timed {
        let ours = self.ours.filter(|_| self.row.record.status == Status::Ok);
        let timing = ours.as_ref().and_then(Side::timing);
        if let Some(timing) = &timing {
            self.row.record.parse_ns = Some(timing.parse.median.round() as u64);
            self.row.record.solve_ns = Some(timing.solve.median.round() as u64);
        }
        let comparison = ours.zip(self.base).and_then(|(ours, base)| match base {
            Ok(base) => ours.compared_with(&base),
            Err(instead) => Some(instead),
        });
        Timed { row: self.row, timing, comparison }
    }
}

impl Side {
    /// Adds a sample, or returns why the run does not count. `checked` holds the right answer.
    fn sample(
        &mut self,
        checked: &Record,
        input: &Input,
        budget: Duration,
    ) -> Result<Option<(Status, String)>> {
        let solver = Entry { part: checked.part, name: checked.solver.clone(), ..Entry::default() };
        let (setting, repeat) = (Setting::within(self.limits), Some(budget));
        let call = Call { solver: &solver, input, setting, repeat, records_frames: false };
        let records = self.binary.solve(call, &mut |_| std::ops::ControlFlow::Continue(()))?;
        let mut record =
            anyhow::Context::context(records.into_iter().next(), "a day reported no result")?;
        record.check_against(checked.answer.as_deref());
        if let (Status::Ok, Some(measured)) = (record.status, record.measured) {
            self.samples.push(measured);
            return Ok(None);
        }
        Ok(Some((record.status, record.message.unwrap_or_else(|| record.status.to_string()))))
    }

    fn timing(&self) -> Option<Timing> {
        let spread =
            |time: fn(&Measured) -> f64| Spread::of(&self.samples.iter().map(time).collect_vec());
        Some(Timing {
            parse: spread(|sample| sample.parse_ns)?,
            solve: spread(|sample| sample.solve_ns)?,
            rounds: self.samples.len(),
            peak_memory_bytes: self
                .samples
                .iter()
                .filter_map(|sample| sample.peak_memory_bytes)
                .max(),
        })
    }

    fn compared_with(&self, base: &Self) -> Option<Comparison> {
        let change = |time: fn(&Measured) -> f64| {
            let pairs = self.samples.iter().zip(&base.samples);
            Change::of(pairs.map(|(ours, base)| time(ours) / time(base)).collect())
        };
        Some(Comparison::Compared {
            base: Box::new(base.timing()?),
            parse: change(|sample| sample.parse_ns)?,
            solve: change(|sample| sample.solve_ns)?,
        })
    }
}
