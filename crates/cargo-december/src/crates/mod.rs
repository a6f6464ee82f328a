//! Makes the player's crates, and edits their examples.

pub mod guesses;
mod manifest;
pub mod members;
pub mod template;

pub use manifest::{manifest, write_copy_for};
