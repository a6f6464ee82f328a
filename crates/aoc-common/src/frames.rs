//! Lets a solver show pictures, without knowing who looks.

use std::fmt::Display;
use std::sync::OnceLock;

static RECORDER: OnceLock<fn(&dyn Display)> = OnceLock::new();

/// Records a picture, which `watch` plays and `run --gif` writes as an animation. Anywhere else,
/// `picture` is not even formatted.
///
/// ```
/// let mut grid = aoc_common::grid::Grid::parse("#.\n..")?;
/// aoc_common::frame(&grid);
/// grid[aoc_common::grid::Point::new(1, 1)] = '#';
/// aoc_common::frame(format_args!("After one step:\n{grid}"));
/// # Ok::<(), aoc_common::ParseError>(())
/// ```
#[inline]
pub fn frame(picture: impl Display) {
    if let Some(record) = RECORDER.get() {
        record(&picture);
    }
}

/// For the program that runs a solver: passes `recorder` every [`frame`] from now on.
#[doc(hidden)]
pub fn record_frames(recorder: fn(&dyn Display)) {
    _ = RECORDER.set(recorder);
}
