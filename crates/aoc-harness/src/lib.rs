//! What every day's binary, tests and benchmarks share.
//!
//! The whole of a day's `main.rs` is [`main!`]. That gives it a command line over the solvers that
//! [`solvers!`] or its `#[aoc]` attributes register, and a test of them on its [`examples`].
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

mod args;
mod check;
mod cli;
mod day;
mod example_test;
pub mod examples;
mod expected;
mod frames;
pub mod input;
mod letters;
mod panics;
pub mod params;
#[doc(hidden)]
pub mod plain;
mod solve;
pub mod timing;

pub use aoc_macros::solvers;
#[cfg(feature = "extras")]
pub use aoc_output::chart;
pub use aoc_output::{self as output, UsageError};
pub use cli::{main, main_with};
pub use day::{Day, Solver};
pub use expected::Expected;
pub use frames::FRAMES_FILE;
pub use solve::STACK_BYTES;

/// The [`Day`] of the package that calls this, as its build script listed it with `aoc-build`.
#[macro_export]
macro_rules! day {
    () => {
        include!(concat!(env!("OUT_DIR"), "/day.rs"))
    };
}

/// A day's `main`, and [the test of its examples](test_examples).
#[macro_export]
macro_rules! main {
    () => {
        fn main() -> ::std::process::ExitCode {
            $crate::main($crate::day!())
        }

        $crate::test_examples!();
    };
}

/// A test that runs each of the package's solvers on every example that gives its answer.
#[macro_export]
macro_rules! test_examples {
    () => {
        #[test]
        #[cfg_attr(aoc_unsolved, ignore = "no part is solved yet")]
        fn every_solver_gets_the_examples() -> ::std::process::ExitCode {
            let test = concat!(module_path!(), "::every_solver_gets_the_examples");
            $crate::day!().test_examples(env!("CARGO_MANIFEST_DIR"), test)
        }
    };
}
