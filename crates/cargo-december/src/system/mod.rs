//! This machine: its files and processes, Cargo and Git, and where the player keeps the token.

pub mod cleanup;
pub mod files;
pub mod folders;
mod leftovers;
pub mod messages;
pub mod process;
pub mod stamp;
pub mod stored;
pub mod token;
pub mod tools;
