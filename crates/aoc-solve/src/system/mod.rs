//! This machine: its files and processes, Cargo and Git, and where the player keeps the token.

pub mod cleanup;
pub mod files;
pub mod folders;
mod leftovers;
pub mod messages;
pub mod process;
pub mod stamp;
pub mod stdin;
pub mod store;
pub mod token;
pub mod tools;

use std::sync::OnceLock;

static COMMAND: OnceLock<&str> = OnceLock::new();

/// The program as the player typed it, such as `cargo december`, for messages that name a task.
pub fn command() -> &'static str {
    COMMAND.get().unwrap_or(&"cargo december")
}

pub fn set_command(typed: &'static str) {
    _ = COMMAND.set(typed);
}
