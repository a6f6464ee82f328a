//! Runs solvers in this process, and records what happens.

use std::error::Error;
use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use aoc_common::vector::VectorPath;
use aoc_common::{Declined, Unsolved, params};
use aoc_records::{Cause, Measured, Record, Status};
use aoc_runner::{ArcStr, Runner};
use aoc_timer::{Generate, measure_generator, measure_solver};

use crate::day::{Day, Solver};
use crate::letters;
use crate::panics::{self, Panic};

/// What to do with a solver once it has answered, and for how long.
#[derive(Clone, Copy)]
pub(crate) enum Repeat {
    Measure(Duration),
    /// For a profiler.
    Busy(Duration),
}

/// Runs `solvers` on `text`, which is the input called `name` or the reason why there is none.
///
/// `finished` hears of each record: of a refused input at once, and of the rest in order.
pub(crate) fn run(
    day: &Day,
    solvers: &[Solver],
    name: &str,
    text: &Result<String, String>,
    repeat: Option<Repeat>,
    finished: &mut dyn FnMut(&Record),
) -> Vec<Record> {
    // A process asks the CPU for its features once, which in a virtual machine can take longer than
    // a solver does. That is no part of solving, so it comes before the clock starts.
    black_box(VectorPath::best());
    let input = text.as_deref().map(ArcStr::from);
    // Everything is parsed before anything is solved, so that a refusal comes at once.
    let mut parsed = Vec::new();
    for solver in solvers {
        let mut record = day.unsolved(solver);
        let runner = solver.generate.and_then(|generate| {
            guarded(&mut record, |record| {
                let input =
                    input.clone().map_err(|e| (Status::BadInput, format!("{name}: {e}")))?;
                let start = Instant::now();
                let runner = generate(input.clone());
                record.parse_ns = Some(nanos_since(start));
                let refused =
                    |e: Box<_>| (Status::BadInput, format!("{name}: {}", in_plain_words(&*e)));
                let runner = runner.map_err(refused)?;
                Ok((runner, generate, input))
            })
        });
        if record.status.is_failure() {
            finished(&record);
        }
        parsed.push((record, runner));
    }

    let solve = |(mut record, runner): (Record, Option<(Box<dyn Runner>, _, _)>)| {
        if record.status.is_failure() {
            return record;
        }
        if let Some((runner, generate, input)) = runner {
            guarded(&mut record, |record| {
                answer(record, &*runner)?;
                match repeat {
                    Some(Repeat::Measure(budget)) => {
                        record.measured = Some(measure(budget, generate, &input, &*runner));
                    }
                    Some(Repeat::Busy(time)) => _ = measure_solver(time, &*runner),
                    None => {}
                }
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
    let answer = aoc_output::with_progress(|| {
        let start = Instant::now();
        let answer = runner.try_run();
        record.solve_ns = Some(nanos_since(start));
        answer
    });
    let answer = answer.map_err(|error| {
        let status = if error.is::<Declined>() { Status::Declined } else { Status::Error };
        (status, in_plain_words(&*error))
    })?;
    let answer = answer.to_string();
    // The build script sees through neither an alias nor a `Result`.
    if answer == Unsolved.to_string() {
        return Err((Status::Unsolved, answer));
    }
    record.letters = letters::read(&answer);
    record.answer = Some(answer);
    record.status = Status::Ok;
    Ok(())
}

/// aoc-runner has its own words for a function that returns `None`.
fn in_plain_words(error: &dyn Error) -> String {
    match error.to_string().as_str() {
        "runner produce no value" => "expected an answer, found None".to_owned(),
        "generator produce no value" => "the generator returned None".to_owned(),
        other => other.to_owned(),
    }
}

fn measure(budget: Duration, generate: Generate, input: &ArcStr, runner: &dyn Runner) -> Measured {
    Measured {
        // Read first, while it still describes one call and not the allocator's habits over many.
        peak_memory_bytes: aoc_timer::peak_memory_bytes(),
        parse_ns: measure_generator(budget / 4, generate, input).median,
        solve_ns: measure_solver(budget * 3 / 4, runner).median,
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
            let is_todo = panics::is_todo(message);
            record.cause = is_todo.then_some(Cause::Todo);
            Err((if is_todo { Status::Unsolved } else { Status::Panicked }, message.to_owned()))
        });
    record.params_read = params::read();
    // Whatever the solver made of a thread that stopped, this is the cause, and no answer stands.
    let misfit = params::misfit().map(|why| (Status::Error, why.to_owned()));
    let overflow = panics::take().and_then(|Panic { overflow, place }| {
        record.place = place.filter(|_| overflow.is_some() || outcome.is_err());
        record.cause = overflow.is_some().then_some(Cause::Overflow).or(record.cause);
        overflow.map(|message| (Status::Panicked, message))
    });
    if let Some((status, why)) = overflow.or(misfit) {
        (record.answer, record.letters) = (None, None);
        record.fail(status, why);
        return None;
    }
    outcome.map_err(|(status, message)| record.fail(status, message)).ok()
}

fn nanos_since(start: Instant) -> u64 {
    start.elapsed().as_nanos().try_into().unwrap_or(u64::MAX)
}
