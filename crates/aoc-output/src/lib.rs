//! How the days' binaries and `cargo december` talk to people: results on standard output, and notes and
//! progress on standard error.
//!
//! Unlike `println!`, nothing here panics when the reader has gone.

#[cfg(feature = "extras")]
pub mod chart;
mod exit;
mod nanos;
mod print;
#[cfg(feature = "extras")]
mod progress;
#[cfg(feature = "extras")]
mod table;

pub use exit::{UsageError, exit_code};
pub use nanos::Nanos;
pub use print::{note, print, print_answer, print_json};
#[cfg(feature = "extras")]
pub use {progress::with_progress, table::table};

/// Runs `work`. It takes the feature `extras` to show a bar.
#[cfg(not(feature = "extras"))]
pub fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    work()
}
