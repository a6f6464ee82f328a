//! Helpers that every day can use. Nothing here reads a file or prints.
//!
//! ```
//! use aoc_common::parse::Cursor;
//! use aoc_common::{ring, text};
//!
//! let input = text::clean("\u{feff}Walk 1,003 steps\r\n")?;
//! let mut cursor = Cursor::new(&input);
//! cursor.expect("walk")?;
//! let steps = cursor.number("the distance")?.within(0..=9999, "a walk is at most 9999 steps")?;
//! cursor.expect("steps")?;
//!
//! assert_eq!(ring::forward(8, steps as usize, 10), 1);
//! # Ok::<(), aoc_common::ParseError>(())
//! ```

mod error;
mod frames;
pub mod grid;
mod outcome;
pub mod params;
pub mod parse;
pub mod progress;
pub mod ring;
pub mod text;
pub mod vector;

pub use error::ParseError;
pub use frames::{frame, record_frames};
pub use outcome::{Declined, Unsolved};
pub use params::param;
