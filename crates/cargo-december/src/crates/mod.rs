//! Makes the player's crates, and edits their examples.

pub mod guesses;
mod manifest;
mod members;
pub mod template;

pub use manifest::{manifest, write_copy_for};
pub use members::Members;
pub use template::Style;
