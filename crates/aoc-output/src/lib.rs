//! How the days' binaries and `cargo december` talk to people: results on standard output, and notes and
//! progress on standard error.
//!
//! Unlike `println!`, nothing here panics when the reader has gone.

#[cfg(feature = "extras")]
pub mod chart;
mod exit;
mod nanos;
mod print;
mod progress;
#[cfg(feature = "extras")]
mod table;

pub use exit::{UsageError, exit_code};
pub use nanos::Nanos;
pub use print::{
    has_colour, note, or_warn, print, print_answer, print_json, redirect, status, warn,
};
pub use progress::{PROGRESS_FILE, with_progress};
#[cfg(feature = "extras")]
pub use table::{Cell, Table, table};
