//! What every day's binary, tests and benchmarks share.
//!
//! A day's `main` is `aoc_harness::main(aoc_harness::day!())`. That gives it a command line over
//! the solvers that its `#[aoc]` attributes register.
//!
//! A day with subcommands of its own uses [`main_with`], and prints through [`output`]:
//!
//! ```
//! use aoc_common::progress;
//! use aoc_harness::output;
//!
//! let sum: u64 = output::with_progress(|| (1..=100).inspect(|&n| progress::report(n, 100)).sum());
//! assert_eq!(sum, 5050);
//! output::print(format_args!("Sum: {sum}"))?;
//! # anyhow::Ok(())
//! ```

mod cli;
mod day;
mod expected;
pub mod output;
mod solve;

pub use cli::{UsageError, main, main_with};
pub use day::{Day, Solver};

// What is hidden serves this workspace's own binaries, and may change with them.
#[doc(hidden)]
pub mod chart;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod timing;
#[doc(hidden)]
pub use {cli::exit_code, expected::Expected};

/// The [`Day`] of the package that calls this, as its build script listed it with `aoc-build`.
#[macro_export]
macro_rules! day {
    () => {
        include!(concat!(env!("OUT_DIR"), "/day.rs"))
    };
}
