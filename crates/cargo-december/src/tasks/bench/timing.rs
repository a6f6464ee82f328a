//! Makes a timing of a solver's runs, and decides whether it has changed.

use std::fmt;

use aoc_harness::timing::Spread;
use aoc_records::{Record, Status};
use aoc_solve::Row;
use serde::Serialize;

/// With fewer pairs than this, not even their whole range is 99% sure to hold the true ratio.
pub const FEWEST_PAIRS: u32 = 8;

/// Two builds of the same code can differ by this much, through where the code lands in memory.
const BUILD_NOISE: f64 = 1.05;

/// A first call can differ by this many nanoseconds too, through the page faults that follow.
const FAULT_NOISE: f64 = 20_000.0;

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
    /// Whether each process repeated the call. If not, its first call was timed.
    pub warm: bool,
    rounds: usize,
    pub peak_memory_bytes: Option<u64>,
    /// Of parsing and of solving, from each process.
    #[serde(skip)]
    pub times: (Vec<f64>, Vec<f64>),
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Comparison {
    Compared {
        base: Timing,
        parse: Change,
        solve: Change,
    },
    /// The revision has no such solver.
    New,
    Incomparable {
        reason: String,
    },
}

/// Our time divided by the revision's, with its 99% confidence interval.
#[derive(Serialize)]
pub struct Change {
    ratio: f64,
    low: f64,
    high: f64,
    /// `faster`, `slower` or `unchanged`.
    verdict: &'static str,
}

/// Whether the row's one call gave the answers to both parts.
pub fn is_pair(row: &Row) -> bool {
    row.run.as_ref().is_some_and(|run| run.records.len() > 1)
}

impl Timing {
    /// The error is the first run that did not give the `checked` answer.
    pub fn of(records: Vec<Record>, checked: &Record, warm: bool) -> Result<Self, Box<Record>> {
        let (mut parse, mut solve, mut peak_memory_bytes) = (Vec::new(), Vec::new(), None);
        for mut record in records {
            record.check_against(checked.answer.as_deref());
            let (Status::Ok, Some(measured)) = (record.status, record.measured) else {
                return Err(record.into());
            };
            // A coarse clock may show no time at all, which has no ratio.
            let first_call = |nanos: Option<u64>| nanos.unwrap_or(0).max(1) as f64;
            parse.push(if warm { measured.parse_ns } else { first_call(record.parse_ns) });
            solve.push(if warm { measured.solve_ns } else { first_call(record.solve_ns) });
            peak_memory_bytes = peak_memory_bytes.max(measured.peak_memory_bytes);
        }
        Ok(Self {
            parse: spread(&parse),
            solve: spread(&solve),
            warm,
            rounds: solve.len(),
            peak_memory_bytes,
            times: (parse, solve),
        })
    }
}

fn spread(values: &[f64]) -> Spread {
    Spread::of(values).expect("a solver is timed in two rounds or more")
}

impl Change {
    /// From the times of neighbouring runs. The interval is that of the sign test for a median,
    /// which assumes nothing about the shape of the noise.
    pub fn of(ours: &[f64], base: &[f64], is_warm: bool) -> Self {
        let mut ratios = Vec::from_iter(ours.iter().zip(base).map(|(ours, base)| ours / base));
        ratios.sort_by(f64::total_cmp);
        let outliers = outliers(ratios.len());
        let margin = if is_warm { 0.0 } else { FAULT_NOISE / spread(base).median };
        let low = (ratios[outliers] - margin).max(0.0);
        let high = ratios[ratios.len() - 1 - outliers] + margin;
        let verdict = if low > BUILD_NOISE {
            "slower"
        } else if high < 1.0 / BUILD_NOISE {
            "faster"
        } else {
            "unchanged"
        };
        Self { ratio: spread(&ratios).median, low, high, verdict }
    }

    /// Whether even the low end of the interval is more than `percent` slower.
    pub fn is_slower_by(&self, percent: u16) -> bool {
        self.low > 1.0 + f64::from(percent) / 100.0
    }
}

/// How many of `pairs` ratios may be set aside at each end. Each falls below the true median as a
/// coin falls heads, and up to 25 pairs this is exactly where that binomial tail reaches 0.5%.
fn outliers(pairs: usize) -> usize {
    pairs.saturating_sub(9) / 3
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ratio, low, high, verdict } = self;
        write!(f, "{verdict} {ratio:.2}x ({low:.2}-{high:.2})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_tables_of_the_sign_test() {
        let table = [0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5];
        assert_eq!((Vec::from_iter((8..=25).map(outliers)), outliers(1)), (table.to_vec(), 0));
        let Change { ratio, low, high, .. } =
            Change::of(&Vec::from_iter((1..=25).map(f64::from)), &[1.0; 25], true);
        assert_eq!([low, ratio, high], [6.0, 13.0, 20.0]);
    }

    #[test]
    fn a_limit_holds_even_where_the_verdict_is_unchanged() {
        let change = Change::of(&[1.03; 25], &[1.0; 25], true);
        assert_eq!(change.to_string(), "unchanged 1.03x (1.03-1.03)");
        assert_eq!([0, 2, 4].map(|limit| change.is_slower_by(limit)), [true, true, false]);
    }

    #[test]
    fn a_few_page_faults_in_a_first_call_are_no_change() {
        let verdict = |ours, base| Change::of(&[ours; 25], &[base; 25], false).verdict;
        assert_eq!([verdict(15e3, 5e3), verdict(5e3, 15e3)], ["unchanged"; 2]);
        assert_eq!([verdict(130e3, 100e3), verdict(5e3, 100e3)], ["slower", "faster"]);
    }

    #[test]
    fn trends_see_through_noise_and_spikes() {
        let mut rng = fastrand::Rng::with_seed(5);
        for (truth, trend) in [(1.0, "unchanged"), (1.3, "slower"), (0.7, "faster")] {
            for _ in 0..100 {
                let mut ratios = Vec::from_iter((0..22).map(|_| truth * (0.92 + 0.16 * rng.f64())));
                ratios.extend([0.2, 3.0, 9.0]);
                let change = Change::of(&ratios, &[1.0; 25], true);
                assert_eq!(change.verdict, trend);
                assert_eq!(
                    (change.is_slower_by(10), change.is_slower_by(50)),
                    (truth > 1.0, false)
                );
            }
        }
    }
}
