//! Times calls, and shows the times.

use std::time::Duration;

pub use aoc_output::Nanos;
pub use aoc_timer::{Spread, measure};

/// Parses a flag that is a length of time.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000")
}
