//! The four ways to face.

/// A way to face on a grid. Adding one to a [`Point`](super::Point) takes a step.
///
/// `as usize` numbers them from 0, clockwise from `Up`.
///
/// ```
/// use aoc_common::grid::{Direction, Point};
///
/// assert_eq!(Point::new(3, 3) + Direction::Up, Point::new(3, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// North, where `y` is less.
    Up,
    /// East, where `x` is greater.
    Right,
    /// South, where `y` is greater.
    Down,
    /// West, where `x` is less.
    Left,
}

impl Direction {
    /// All four, clockwise from `Up`.
    ///
    /// ```
    /// # use aoc_common::grid::Direction;
    /// assert_eq!(Direction::ALL[1], Direction::Right);
    /// ```
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction that one of `^>v<`, `URDL` or `NESW` stands for.
    ///
    /// ```
    /// # use aoc_common::grid::Direction;
    /// assert_eq!(Direction::from_char('v'), Some(Direction::Down));
    /// assert_eq!(Direction::from_char('.'), None);
    /// ```
    #[inline]
    pub const fn from_char(symbol: char) -> Option<Self> {
        match symbol {
            '^' | 'U' | 'N' => Some(Self::Up),
            '>' | 'R' | 'E' => Some(Self::Right),
            'v' | 'D' | 'S' => Some(Self::Down),
            '<' | 'L' | 'W' => Some(Self::Left),
            _ => None,
        }
    }

    /// The direction after a quarter turn clockwise.
    ///
    /// ```
    /// # use aoc_common::grid::Direction;
    /// assert_eq!(Direction::Left.turn_right(), Direction::Up);
    /// ```
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The direction after a quarter turn anticlockwise.
    ///
    /// ```
    /// # use aoc_common::grid::Direction;
    /// assert_eq!(Direction::Up.turn_left(), Direction::Left);
    /// ```
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    /// The direction after a half turn.
    ///
    /// ```
    /// # use aoc_common::grid::Direction;
    /// assert_eq!(Direction::Down.opposite(), Direction::Up);
    /// ```
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}
