//! Reads integers, lines and sections, with errors that say where the fault is.
//!
//! ```
//! use aoc_common::parse;
//!
//! let pairs = parse::lines("2-4,6-8\n10-100,4-5\n", parse::int_array::<u8, 4>)?;
//! assert_eq!(pairs, [[2, 4, 6, 8], [10, 100, 4, 5]]);
//! # Ok::<(), aoc_common::ParseError>(())
//! ```
//!
//! For a map, see [`crate::grid`]. [`Cursor`] is for a few sentences that a person may have typed.

mod cursor;
mod integers;
mod parts;
mod setting;

pub use cursor::{Cursor, Number};
pub use integers::{int_array, ints};
pub use parts::{lines, section_array, sections, within};
pub use setting::whole_number;
