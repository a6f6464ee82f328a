//! Places on a plane.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use super::direction::Direction;

/// A place, or the move from one place to another. It need not be on any grid.
///
/// Points sort in reading order, and are shown as `x,y`. Arithmetic that overflows panics in
/// every build, so it does not matter whether this crate has the overflow checks that a day has.
///
/// ```
/// use aoc_common::grid::{Direction, Point};
///
/// let mut robot = Point::new(2, 4) + Point::new(2, -3) * 5;
/// robot += Direction::Right * 3;
/// assert_eq!(robot.to_string(), "15,-11");
/// assert!(Point::new(9, 0) < Point::new(0, 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column, from 0 at the left.
    pub x: i64,
    /// The row, from 0 at the top.
    pub y: i64,
}

impl Point {
    /// The point in column `x` of row `y`.
    ///
    /// ```
    /// # use aoc_common::grid::Point;
    /// assert_eq!(Point::new(0, 0), Point::default());
    /// ```
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The fewest steps to `other`, with none diagonal.
    ///
    /// ```
    /// # use aoc_common::grid::Point;
    /// assert_eq!(Point::new(1, 1).manhattan(Point::new(-2, 5)), 7);
    /// ```
    #[inline]
    pub fn manhattan(self, other: Self) -> i64 {
        let Self { x, y } = self - other;
        fits(fits(x.checked_abs()).checked_add(fits(y.checked_abs())))
    }

    /// The four points a step away, in reading order.
    ///
    /// ```
    /// # use aoc_common::grid::Point;
    /// assert_eq!(Point::new(0, 0).neighbours()[0], Point::new(0, -1));
    /// ```
    #[inline]
    pub fn neighbours(self) -> [Self; 4] {
        let [_, up, _, left, right, _, down, _] = self.neighbours8();
        [up, left, right, down]
    }

    /// The eight points around this one, in reading order.
    ///
    /// ```
    /// # use aoc_common::grid::Point;
    /// assert_eq!(Point::new(0, 0).neighbours8()[0], Point::new(-1, -1));
    /// ```
    #[inline]
    pub fn neighbours8(self) -> [Self; 8] {
        let Self { x, y } = self;
        let Self { x: left, y: up } = self - Self::new(1, 1);
        let Self { x: right, y: down } = self + Self::new(1, 1);
        let at = Self::new;
        [
            at(left, up),
            at(x, up),
            at(right, up),
            at(left, y),
            at(right, y),
            at(left, down),
            at(x, down),
            at(right, down),
        ]
    }
}

#[inline]
#[track_caller]
fn fits(result: Option<i64>) -> i64 {
    result.expect("attempt to compute a point with overflow")
}

impl From<Direction> for Point {
    #[inline]
    fn from(direction: Direction) -> Self {
        const STEPS: [Point; 4] =
            [Point::new(0, -1), Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0)];
        STEPS[direction as usize]
    }
}

impl<T: Into<Point>> Add<T> for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn add(self, other: T) -> Self {
        let Self { x, y } = other.into();
        Self::new(fits(self.x.checked_add(x)), fits(self.y.checked_add(y)))
    }
}

impl<T: Into<Point>> Sub<T> for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn sub(self, other: T) -> Self {
        let Self { x, y } = other.into();
        Self::new(fits(self.x.checked_sub(x)), fits(self.y.checked_sub(y)))
    }
}

impl<T: Into<Point>> AddAssign<T> for Point {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<T: Into<Point>> SubAssign<T> for Point {
    #[inline]
    #[track_caller]
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

impl Mul<i64> for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn mul(self, times: i64) -> Self {
        Self::new(fits(self.x.checked_mul(times)), fits(self.y.checked_mul(times)))
    }
}

impl Mul<i64> for Direction {
    type Output = Point;

    #[inline]
    #[track_caller]
    fn mul(self, steps: i64) -> Point {
        Point::from(self) * steps
    }
}

impl Ord for Point {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Point {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
