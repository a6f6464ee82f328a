//! What the player sees and presses.

pub mod frames;
pub mod gif;
pub mod output;
pub mod readme;
pub mod terminal;
pub mod view;
pub mod words;
