//! This machine: its files and processes, Cargo and Git, and where the player keeps the token.

mod cleanup;
pub mod files;
pub mod folders;
mod leftovers;
pub mod process;
mod stamp;
pub mod stdin;
pub mod store;
pub mod token;
pub mod tools;

use std::sync::OnceLock;

pub use cleanup::{KillOnExit, Scratch};
pub use process::{Connect, End, Limits, Listener, Setting, Stdin, TICK};
pub use stamp::{Stamp, fingerprint, sha256};
pub use store::Stored;
pub use token::Token;

static COMMAND: OnceLock<&str> = OnceLock::new();

/// The program as the player typed it, such as `cargo december`, for messages that name a task.
pub fn command() -> &'static str {
    COMMAND.get().unwrap_or(&"cargo december")
}

pub fn set_command(typed: &'static str) {
    _ = COMMAND.set(typed);
}
