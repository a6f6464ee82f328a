//! Maps of cells, and places and directions on them. `x` grows to the right and `y` downwards.
//!
//! ```
//! use aoc_common::grid::{Direction, Grid};
//!
//! let map = Grid::parse("#.#\n#S.\n###\n")?;
//! let start = map.find('S').unwrap();
//! assert_eq!(map[start + Direction::Left], '#');
//! assert_eq!(map.neighbours(start).filter(|&next| map[next] == '.').count(), 2);
//! # Ok::<(), aoc_common::ParseError>(())
//! ```
//!
//! For searches, give those neighbours to the [pathfinding](https://docs.rs/pathfinding) crate.

mod cells;
mod direction;
mod point;

pub use cells::Grid;
pub use direction::Direction;
pub use point::Point;
