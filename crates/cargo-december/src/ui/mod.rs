//! What the player sees and presses.

mod frames;
pub mod gif;
pub mod output;
pub mod readme;
pub mod terminal;
mod view;
mod words;

pub use frames::Frames;
pub use output::Output;
pub use terminal::{Key, Terminal};
pub use view::{Format, View};
pub use words::*;
