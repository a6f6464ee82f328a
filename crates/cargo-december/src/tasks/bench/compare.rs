//! Decides whether a timing has changed.

use std::fmt;

use aoc_harness::timing::Spread;
use serde::Serialize;

/// The chance that an interval misses the true ratio.
const RISK: f64 = 0.01;

/// With fewer pairs than this, not even their whole range is that sure.
pub const FEWEST_PAIRS: usize = 8;

/// Two builds of the same code can differ by this much, through where the code lands in memory.
const BUILD_NOISE: f64 = 1.05;

/// Our time divided by the revision's, with its 99% confidence interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Change {
    pub ratio: f64,
    pub low: f64,
    pub high: f64,
    #[serde(rename = "verdict")]
    pub trend: Trend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Trend {
    Faster,
    Slower,
    Unchanged,
}

impl Change {
    /// From the ratios of neighbouring runs. The interval is that of the sign test for a median,
    /// which assumes nothing about the shape of the noise.
    pub fn of(mut ratios: Vec<f64>) -> Option<Self> {
        let ratio = Spread::of(&ratios)?.median;
        ratios.sort_by(f64::total_cmp);
        let outliers = outliers(ratios.len());
        let (low, high) = (ratios[outliers], ratios[ratios.len() - 1 - outliers]);
        let trend = if low > BUILD_NOISE {
            Trend::Slower
        } else if high < 1.0 / BUILD_NOISE {
            Trend::Faster
        } else {
            Trend::Unchanged
        };
        Some(Self { ratio, low, high, trend })
    }

    /// Whether even the low end of the interval is more than `percent` slower.
    pub fn is_slower_by(&self, percent: u16) -> bool {
        self.low > 1.0 + f64::from(percent) / 100.0
    }
}

/// How many of `pairs` ratios may be set aside at each end. Each falls below the true median as a
/// coin falls heads, so this adds up the tail of a binomial distribution.
fn outliers(pairs: usize) -> usize {
    let mut exactly = 0.5_f64.powi(pairs as i32);
    let (mut at_most, mut count) = (exactly, 0);
    loop {
        exactly *= (pairs - count) as f64 / (count + 1) as f64;
        at_most += exactly;
        if at_most > RISK / 2.0 {
            return count;
        }
        count += 1;
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.trend.serialize(&mut *f)?;
        write!(f, " {:.2}x ({:.2}-{:.2})", self.ratio, self.low, self.high)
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
            Change::of((1..=25).map(f64::from).collect()).unwrap();
        assert_eq!([low, ratio, high], [6.0, 13.0, 20.0]);
    }

    #[test]
    fn a_limit_holds_even_where_the_verdict_is_unchanged() {
        let change = Change::of(vec![1.03; 25]).unwrap();
        assert_eq!(change.to_string(), "unchanged 1.03x (1.03-1.03)");
        assert_eq!([0, 2, 4].map(|limit| change.is_slower_by(limit)), [true, true, false]);
    }

    #[test]
    fn trends_see_through_noise_and_spikes() {
        let mut rng = fastrand::Rng::with_seed(5);
        for (truth, trend) in [(1.0, Trend::Unchanged), (1.3, Trend::Slower), (0.7, Trend::Faster)]
        {
            for _ in 0..100 {
                let mut ratios = Vec::from_iter((0..22).map(|_| truth * (0.92 + 0.16 * rng.f64())));
                ratios.extend([0.2, 3.0, 9.0]);
                let change = Change::of(ratios).unwrap();
                assert_eq!(change.trend, trend);
                assert_eq!(
                    (change.is_slower_by(10), change.is_slower_by(50)),
                    (truth > 1.0, false)
                );
            }
        }
    }
}
