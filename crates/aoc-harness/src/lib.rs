//! What every day's binary, tests and benchmarks share.
//!
//! A day's `main` is `aoc_harness::main(aoc_harness::day!())`. That gives it a command line over
//! the solvers that its `#[aoc]` attributes register.
//!
//! ```
//! use aoc_harness::timing::{self, Nanos};
//! use std::{hint::black_box, time::Duration};
//!
//! let spread = timing::measure(Duration::from_millis(1), || black_box(23_u64).pow(7));
//! assert!(spread.low <= spread.median && spread.median <= spread.high);
//! assert_eq!(Nanos(8_250.0).to_string(), "8.25 µs");
//! ```

pub mod chart;
mod cli;
mod day;
mod expected;
pub mod input;
pub mod output;
mod solve;
pub mod timing;

// The private exchange between a day's binary and xtask.
#[doc(hidden)]
pub mod record;

pub use cli::{UsageError, exit_code, main, main_with};
pub use day::{Day, Solver};
pub use expected::Expected;

/// The [`Day`] of the package that calls this, as its build script listed it with `aoc-build`.
#[macro_export]
macro_rules! day {
    () => {
        include!(concat!(env!("OUT_DIR"), "/day.rs"))
    };
}
