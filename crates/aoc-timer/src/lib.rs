//! Times calls of any length, from nanoseconds up.
//!
//! The rest of the harness is built unoptimised, to save time. What runs between two readings of
//! the clock is here, where it is optimised.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::time::{Duration, Instant};

use aoc_runner::{ArcStr, Runner};
use serde::Serialize;

/// Times repeated calls for about `budget`, in nanoseconds per call.
///
/// Short calls are timed in batches, so that reading the clock does not count. The first fifth of
/// the budget warms up. A call that outlasts the whole budget is made only once.
pub fn measure<T>(budget: Duration, mut call: impl FnMut() -> T) -> Spread {
    measure_prepared(budget, || (), |()| call())
}

/// Like [`measure`], where each call needs a value of its own, which is made off the clock.
fn measure_prepared<V, T>(
    budget: Duration,
    mut prepare: impl FnMut() -> V,
    mut call: impl FnMut(&V) -> T,
) -> Spread {
    const SHORTEST_BATCH: Duration = Duration::from_micros(100);

    let start = Instant::now();
    let mut batch = 1_u32;
    let mut samples = Vec::new();
    loop {
        let preparing = Instant::now();
        let values = Vec::from_iter((0..batch).map(|_| prepare()));
        let batch_start = Instant::now();
        for value in &values {
            black_box(call(value));
        }
        let elapsed = batch_start.elapsed();
        if preparing.elapsed() < SHORTEST_BATCH && batch < 1 << 24 {
            batch *= 2;
        } else if start.elapsed() > budget / 5 {
            samples.push(elapsed.as_nanos() as f64 / f64::from(batch));
        }
        if start.elapsed() > budget
            && let Some(spread) = Spread::of(&samples)
        {
            return spread;
        }
    }
}

/// One of the methods that aoc-runner generates on a day's `Factory`.
pub type Generate = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

/// The median times of a generator and of its solver. Without a `runner` that can be called again
/// and again, each call of the solver gets a fresh one.
#[inline(never)]
pub fn measure_both(
    budget: Duration,
    generate: Generate,
    input: &ArcStr,
    runner: Option<&dyn Runner>,
) -> [f64; 2] {
    let parse = || generate(input.clone());
    let solve = |runner: &dyn Runner| runner.bench(|answer| _ = black_box(answer));
    let parsing = measure(budget / 4, parse);
    let budget = budget * 3 / 4;
    let solving = match runner {
        Some(runner) => measure(budget, || solve(runner)),
        None => measure_prepared(budget, parse, |fresh| fresh.as_deref().map(solve).is_ok()),
    };
    [parsing.median, solving.median]
}

/// The median of some samples, and the quartiles that enclose the middle half of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spread {
    /// The first quartile.
    pub low: f64,
    /// The second.
    pub median: f64,
    /// The third.
    pub high: f64,
}

impl Spread {
    /// `None` if there are no samples.
    pub fn of(samples: &[f64]) -> Option<Self> {
        let last = samples.len().checked_sub(1)?;
        let mut sorted = samples.to_vec();
        sorted.sort_by(f64::total_cmp);
        let [low, median, high] = [0.25, 0.5, 0.75].map(|share| {
            let rank: f64 = share * last as f64;
            let (below, above) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
            below + (above - below) * rank.fract()
        });
        Some(Self { low, median, high })
    }
}

/// The most memory that this process has had resident. Only Linux tells, without `unsafe`.
pub fn peak_memory_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    Some(rest.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_fall_between_samples() {
        assert_eq!(Spread::of(&[]), None);
        let spread = Spread::of(&[4.0, 1.0, 3.0, 2.0]);
        assert_eq!(spread, Some(Spread { low: 1.75, median: 2.5, high: 3.25 }));
    }
}
