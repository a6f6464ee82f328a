//! Text for people.

#[cfg(feature = "full")]
pub mod columns;
#[cfg(feature = "full")]
pub mod keyboard;
pub mod markdown;
pub mod terminal;

use std::sync::OnceLock;

use aoc_common::text::printable;

static COMMAND: OnceLock<&str> = OnceLock::new();

/// The program as the player typed it, such as `cargo december`, for messages that name a task.
pub fn command() -> &'static str {
    COMMAND.get().unwrap_or(&"cargo december")
}

pub fn set_command(typed: &'static str) {
    _ = COMMAND.set(typed);
}

/// For a step that the task can do without.
pub fn or_warn<T>(result: anyhow::Result<T>) -> Option<T> {
    result.map_err(|error| warn(format_args!("{error:#}"))).ok()
}

pub fn warn(what: impl std::fmt::Display) {
    aoc_output::note(printable(&format!("warning: {what}")));
}
