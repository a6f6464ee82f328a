//! Runs solvers in this process, and records what happens.

use std::error::Error;
use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::thread;
use std::time::{Duration, Instant};

use aoc_common::vector::VectorPath;
use aoc_common::{Declined, Unsolved, params};
use aoc_records::{Cause, Measured, Record, Status};
use aoc_runner::{ArcStr, Runner};

use crate::day::{Day, Solver};
use crate::letters;
use crate::panics::{self, Panic};

/// Runs `solvers` on `text`, which is the input called `name` or the reason why there is none.
///
/// Each is timed for `repeat` once it has answered.
///
/// `finished` hears of each record: of a refused input at once, and of the rest in order.
pub(crate) fn run(
    day: &Day,
    solvers: &[Solver],
    name: &str,
    text: &Result<String, String>,
    repeat: Option<Duration>,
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
        let is_first_half = |other: &Solver| other.is_pair && other.name == solver.name;
        let first_half = solvers[..parsed.len()].iter().position(is_first_half);
        let runner = first_half.is_none().then(|| {
            guarded(&mut record, |record| {
                let refused = |why| (Status::BadInput, format!("{name}: {why}"));
                let input = input.clone().map_err(|why| refused(why.clone()))?;
                let start = Instant::now();
                let runner = (solver.generate)(input.clone());
                record.parse_ns = Some(nanos_since(start));
                Ok((runner.map_err(|error| refused(in_plain_words(&*error)))?, input))
            })
        });
        if record.status.is_failure() {
            finished(&record);
        }
        parsed.push((record, runner.flatten(), first_half));
    }

    let (mut calls, mut records): (Vec<Record>, _) = (Vec::new(), Vec::new());
    for (solver, (mut record, runner, first_half)) in solvers.iter().zip(parsed) {
        let is_refused = record.status.is_failure();
        if let Some(index) = first_half {
            // The time of the one call stands with part 1.
            record = calls[index].clone();
            (record.part, record.parse_ns, record.solve_ns) = (solver.part, None, None);
            record.measured = None;
        } else if let Some((runner, input)) = runner {
            guarded(&mut record, |record| {
                // Nobody watches the progress of a solver that is being measured.
                let Some(budget) = repeat else {
                    return aoc_output::with_progress(|| answer(record, &*runner));
                };
                answer(record, &*runner)?;
                record.measured = Some(measure(budget, solver, &input, &*runner));
                Ok(())
            });
        }
        calls.push(record.clone());
        take_own_answer(&mut record, solver);
        if !is_refused {
            finished(&record);
        }
        records.push(record);
    }
    records
}

/// Runs `work` on a thread whose stack lets a search recurse some millions of calls deep. The
/// system gives that stack memory only as it is used.
pub(crate) fn on_deep_stack<T: Send>(
    work: impl FnOnce() -> anyhow::Result<T> + Send,
) -> anyhow::Result<T> {
    let warm_work = || {
        // A main thread has touched some of its stack and heap by now. On a new one, those page
        // faults would count as the solver's time.
        // The array needs a frame of its own, or the work would start below it.
        black_box::<fn()>(|| _ = black_box((&mut [0_u8; 64 << 10], vec![1_u8; 64 << 10])))();
        work()
    };
    thread::scope(|scope| {
        let thread = thread::Builder::new().name("main".into()).stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, warm_work)?.join().unwrap_or_else(|it| panic::resume_unwind(it))
    })
}

/// The size of a solver's stack.
pub const STACK_BYTES: usize = 512 << 20;

type Failure = (Status, String);

fn answer(record: &mut Record, runner: &dyn Runner) -> Result<(), Failure> {
    let start = Instant::now();
    let answer = runner.try_run();
    record.solve_ns = Some(nanos_since(start));
    let answer = answer.map_err(|error| {
        let status = if error.is::<Declined>() { Status::Declined } else { Status::Error };
        (status, in_plain_words(&*error))
    })?;
    (record.status, record.answer) = (Status::Ok, Some(answer.to_string()));
    Ok(())
}

fn take_own_answer(record: &mut Record, solver: &Solver) {
    let Some(answers) = record.answer.take() else { return };
    let answer = solver.own_answer(&answers);
    // The build script sees through neither an alias nor an `Option` or a `Result`.
    if answer == Unsolved.to_string() {
        record.fail(Status::Unsolved, answer);
    } else {
        (record.answer, record.letters) = (Some(answer.to_owned()), letters::read(answer));
    }
}

/// aoc-runner has its own words for a function that returns `None`.
fn in_plain_words(error: &dyn Error) -> String {
    match error.to_string().as_str() {
        "runner produce no value" => "expected an answer, found None".to_owned(),
        "generator produce no value" => "the generator returned None".to_owned(),
        other => other.to_owned(),
    }
}

/// With no `budget` it calls nothing again, which some solvers would not bear.
fn measure(budget: Duration, solver: &Solver, input: &ArcStr, runner: &dyn Runner) -> Measured {
    // Read first, while it still describes one call and not the allocator's habits over many.
    let peak_memory_bytes = aoc_timer::peak_memory_bytes();
    let [parse_ns, solve_ns] = match budget {
        Duration::ZERO => [0.0; 2],
        _ => aoc_timer::measure_both(
            budget,
            solver.generate,
            input,
            (!solver.uses_up_input).then_some(runner),
        ),
    };
    Measured { parse_ns, solve_ns, peak_memory_bytes }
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
