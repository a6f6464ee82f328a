//! How the days' binaries and xtask talk to people: results on standard output, and notes and
//! progress on standard error.
//!
//! Unlike `println!`, nothing here panics when the reader has gone.

pub mod chart;
mod exit;
mod nanos;
mod print;
mod progress;

pub use exit::{UsageError, exit_code};
pub use nanos::Nanos;
pub use print::{note, print, print_answer, print_json, table};
pub use progress::with_progress;
