//! Runs solvers in this process, and records what happens.

use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use aoc_common::vector::VectorPath;
use aoc_common::{Declined, Unsolved};
use aoc_runner::{ArcStr, Runner};

use crate::record::{Measured, Record, Status};
use crate::{Day, Solver, output, timing};

/// Runs `solvers` on `text`, which is the input called `name` or the reason why there is none.
///
/// With a `budget`, each solver is also measured for about that long. `finished` hears of each
/// record: of a refused input at once, and of the rest in order.
pub(crate) fn run(
    day: &Day,
    solvers: &[Solver],
    name: &str,
    text: &Result<String, String>,
    budget: Option<Duration>,
    mut finished: impl FnMut(&Record),
) -> Vec<Record> {
    // A process asks the CPU for its features once, which in a virtual machine can take longer than
    // a solver does. That is no part of solving, so it comes before the clock starts.
    black_box(VectorPath::best());
    let input = text.as_deref().map(ArcStr::from);
    // Everything is parsed before anything is solved, so that a refusal comes at once.
    let mut parsed = Vec::new();
    for solver in solvers {
        let mut record = Record::unsolved(day.year, day.day, solver.part(), solver.name());
        let runner = solver.generate.and_then(|generate| {
            guarded(&mut record, |record| {
                let input =
                    input.clone().map_err(|e| (Status::BadInput, format!("{name}: {e}")))?;
                let start = Instant::now();
                let runner = generate(input.clone());
                record.parse_ns = Some(nanos_since(start));
                let runner = runner.map_err(|e| (Status::BadInput, format!("{name}: {e}")))?;
                Ok((runner, move || generate(input.clone())))
            })
        });
        if record.status.is_failure() {
            finished(&record);
        }
        parsed.push((record, runner));
    }

    let solve = |(mut record, runner): (Record, Option<(Box<dyn Runner>, _)>)| {
        if record.status.is_failure() {
            return record;
        }
        if let Some((runner, parse)) = runner {
            guarded(&mut record, |record| {
                answer(record, &*runner)?;
                record.measured = budget.map(|budget| measure(budget, parse, &*runner));
                Ok(())
            });
        }
        finished(&record);
        record
    };
    parsed.into_iter().map(solve).collect()
}

type Failure = (Status, String);

fn answer(record: &mut Record, runner: &dyn Runner) -> Result<(), Failure> {
    let answer = output::with_progress(|| {
        let start = Instant::now();
        let answer = runner.try_run();
        record.solve_ns = Some(nanos_since(start));
        answer
    });
    let answer = answer.map_err(|error| {
        let status = if error.is::<Declined>() { Status::Declined } else { Status::Error };
        (status, error.to_string())
    })?;
    let answer = answer.to_string();
    // The build script sees through neither an alias nor a `Result`.
    if answer == Unsolved.to_string() {
        return Err((Status::Unsolved, answer));
    }
    record.answer = Some(answer);
    record.status = Status::Ok;
    Ok(())
}

fn measure<T>(budget: Duration, parse: impl Fn() -> T, runner: &dyn Runner) -> Measured {
    // Read first, while it still describes one call and not the allocator's habits over many.
    let peak_memory_bytes = timing::peak_memory_bytes();
    let solve = || runner.bench(|answer| _ = black_box(answer));
    Measured {
        peak_memory_bytes,
        parse_ns: timing::measure(budget / 4, parse).median,
        solve_ns: timing::measure(budget * 3 / 4, solve).median,
    }
}

/// Runs a step of the day's own code, and puts its failure or its panic in the record.
fn guarded<T>(
    record: &mut Record,
    step: impl FnOnce(&mut Record) -> Result<T, Failure>,
) -> Option<T> {
    let outcome =
        panic::catch_unwind(AssertUnwindSafe(|| step(record))).unwrap_or_else(|payload| {
            let message = payload.downcast_ref::<String>().map(String::as_str);
            let message =
                message.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
            // That is how `todo!()` words it.
            let is_todo = message.starts_with("not yet implemented");
            Err((if is_todo { Status::Unsolved } else { Status::Panicked }, message.to_owned()))
        });
    outcome.map_err(|(status, message)| record.fail(status, message)).ok()
}

fn nanos_since(start: Instant) -> u64 {
    start.elapsed().as_nanos().try_into().unwrap_or(u64::MAX)
}
