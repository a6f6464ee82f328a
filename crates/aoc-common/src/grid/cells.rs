//! A rectangle of cells.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::point::Point;
use crate::{ParseError, parse};

/// A rectangle of cells, indexed by [`Point`]. Like a slice, it panics at an index outside it.
///
/// It is shown row by row, with no line end after the last. A width, as in `{grid:3}`, applies to
/// each cell.
///
/// ```
/// use aoc_common::grid::{Grid, Point};
///
/// let mut screen = Grid::new(3, 2, '.');
/// screen[Point::new(2, 0)] = '#';
/// assert_eq!(screen.to_string(), "..#\n...");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T = char> {
    width: usize,
    height: usize,
    /// In reading order.
    cells: Vec<T>,
}

impl Grid<char> {
    /// A cell for each character, spaces included. A row of another length is an error.
    ///
    /// ```
    /// # use aoc_common::grid::Grid;
    /// assert_eq!(Grid::parse("# #\n  #\n")?.height(), 2);
    /// assert_eq!(
    ///     Grid::parse("###\n##\n").unwrap_err().to_string(),
    ///     "line 2: expected 3 cells as in the first row, found 2"
    /// );
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::from_rows(text, |row, cells| {
            push_characters(row, cells);
            Ok(())
        })
    }

    /// Like [`Grid::parse`], but makes short rows as long as the longest by adding `fill`.
    ///
    /// ```
    /// # use aoc_common::grid::Grid;
    /// assert_eq!(Grid::parse_padded("  .#\n.\n", ' ')?.to_string(), "  .#\n.   ");
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    pub fn parse_padded(text: &str, fill: char) -> Result<Self, ParseError> {
        let width = text.lines().map(|row| row.chars().count()).max().unwrap_or(0);
        Self::from_rows(text, |row, cells| {
            let end = cells.len() + width;
            push_characters(row, cells);
            cells.resize(end, fill);
            Ok(())
        })
    }
}

impl Grid<u8> {
    /// A cell from 0 to 9 for each digit.
    ///
    /// ```
    /// # use aoc_common::grid::{Grid, Point};
    /// assert_eq!(Grid::parse_digits("219\n398\n")?[Point::new(0, 1)], 3);
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    pub fn parse_digits(text: &str) -> Result<Self, ParseError> {
        Self::from_rows(text, |row, cells| {
            // With no early exit, this looks at many bytes at once.
            if !row.bytes().fold(true, |all, byte| all & byte.is_ascii_digit()) {
                let at = row.bytes().take_while(u8::is_ascii_digit).count();
                return Err(bad_cell(row, at, "a digit"));
            }
            cells.extend(row.bytes().map(|digit| digit - b'0'));
            Ok(())
        })
    }
}

impl<T> Grid<T> {
    /// A grid that has `fill` in every cell.
    ///
    /// ```
    /// # use aoc_common::grid::Grid;
    /// assert_eq!(Grid::new(2, 1, 0).to_string(), "00");
    /// ```
    pub fn new(width: usize, height: usize, fill: T) -> Self
    where
        T: Clone,
    {
        let count = width.checked_mul(height).expect("the grid is too large");
        Self { width, height, cells: vec![fill; count] }
    }

    /// What `cell` makes of each character. `None` is an error at that character.
    ///
    /// ```
    /// # use aoc_common::grid::{Direction, Grid, Point};
    /// let winds = Grid::parse_with("<^\nv>\n", Direction::from_char)?;
    /// assert_eq!(winds[Point::new(1, 0)], Direction::Up);
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    pub fn parse_with(
        text: &str,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, ParseError> {
        Self::from_rows(text, |row, cells| {
            for (at, symbol) in row.char_indices() {
                cells.push(cell(symbol).ok_or_else(|| bad_cell(row, at, "a known kind of cell"))?);
            }
            Ok(())
        })
    }

    fn from_rows(
        text: &str,
        mut push_row: impl FnMut(&str, &mut Vec<T>) -> Result<(), ParseError>,
    ) -> Result<Self, ParseError> {
        let mut cells = Vec::with_capacity(text.len());
        let mut width = None;
        let rows = parse::lines(text, |row| {
            let start = cells.len();
            push_row(row, &mut cells)?;
            let length = cells.len() - start;
            match *width.get_or_insert(length) {
                0 => Err(no_row()),
                width if width == length => Ok(()),
                width => Err(ParseError::on_line(
                    1,
                    format_args!("expected {width} cells as in the first row, found {length}"),
                )),
            }
        })?;
        Ok(Self { width: width.ok_or_else(no_row)?, height: rows.len(), cells })
    }

    /// The number of columns.
    ///
    /// ```
    /// assert_eq!(aoc_common::grid::Grid::new(3, 2, '.').width(), 3);
    /// ```
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    ///
    /// ```
    /// assert_eq!(aoc_common::grid::Grid::new(3, 2, '.').height(), 2);
    /// ```
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether `point` is on the grid.
    ///
    /// ```
    /// # use aoc_common::grid::{Grid, Point};
    /// assert!(!Grid::new(3, 2, '.').contains(Point::new(3, 0)));
    /// ```
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        is_inside(point, self.width, self.height)
    }

    /// The cell at `point`, if that is on the grid.
    ///
    /// ```
    /// # use aoc_common::grid::{Grid, Point};
    /// assert_eq!(Grid::new(3, 2, '.').get(Point::new(-1, 1)), None);
    /// ```
    #[inline]
    pub fn get(&self, point: Point) -> Option<&T> {
        self.contains(point).then(|| &self[point])
    }

    /// The point on the grid that `point` comes to if opposite edges are joined. It panics if the
    /// grid has no cells.
    ///
    /// ```
    /// # use aoc_common::grid::{Grid, Point};
    /// assert_eq!(Grid::new(11, 7, '.').wrap(Point::new(12, -11)), Point::new(1, 3));
    /// ```
    #[inline]
    pub fn wrap(&self, point: Point) -> Point {
        if self.contains(point) {
            return point;
        }
        Point::new(point.x.rem_euclid(self.width as i64), point.y.rem_euclid(self.height as i64))
    }

    /// Those of the [four points](Point::neighbours) a step from `point` that are on the grid.
    ///
    /// ```
    /// # use aoc_common::grid::{Grid, Point};
    /// assert_eq!(Grid::new(3, 3, '.').neighbours(Point::new(0, 0)).count(), 2);
    /// ```
    #[inline]
    pub fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> + use<T> {
        self.only_inside(point.neighbours())
    }

    /// Those of the [eight points](Point::neighbours8) around `point` that are on the grid.
    ///
    /// ```
    /// # use aoc_common::grid::{Grid, Point};
    /// assert_eq!(Grid::new(3, 3, '.').neighbours8(Point::new(0, 0)).count(), 3);
    /// ```
    #[inline]
    pub fn neighbours8(&self, point: Point) -> impl Iterator<Item = Point> + use<T> {
        self.only_inside(point.neighbours8())
    }

    /// Borrows nothing, so that a loop over the points may change the grid.
    #[inline]
    fn only_inside<const N: usize>(
        &self,
        points: [Point; N],
    ) -> impl Iterator<Item = Point> + use<T, N> {
        let (width, height) = (self.width, self.height);
        points.into_iter().filter(move |&point| is_inside(point, width, height))
    }

    /// Every point, in reading order. The grid may be changed meanwhile.
    ///
    /// ```
    /// let mut grid = aoc_common::grid::Grid::new(3, 2, 0);
    /// for point in grid.points() {
    ///     grid[point] = point.x + point.y;
    /// }
    /// assert_eq!(grid.to_string(), "012\n123");
    /// ```
    #[inline]
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        let width = self.width as i64;
        (0..self.height as i64).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }

    /// Every row, from the top.
    ///
    /// ```
    /// let grid = aoc_common::grid::Grid::parse_digits("12\n34\n")?;
    /// assert_eq!(grid.rows().last().unwrap(), [3, 4]);
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        (0..self.height).map(|y| &self.cells[y * self.width..][..self.width])
    }

    /// The first point in reading order that holds `cell`.
    ///
    /// ```
    /// # use aoc_common::grid::{Grid, Point};
    /// assert_eq!(Grid::parse("..\nS.\n")?.find('S'), Some(Point::new(0, 1)));
    /// # Ok::<(), aoc_common::ParseError>(())
    /// ```
    pub fn find(&self, cell: T) -> Option<Point>
    where
        T: PartialEq,
    {
        let index = self.cells.iter().position(|other| *other == cell)?;
        Some(Point::new((index % self.width) as i64, (index / self.width) as i64))
    }

    /// A grid of the same size, which holds what `change` makes of each cell.
    ///
    /// ```
    /// let lit = aoc_common::grid::Grid::new(2, 1, true);
    /// assert_eq!(lit.map(|&lit| if lit { '#' } else { '.' }).to_string(), "##");
    /// ```
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(change).collect();
        Grid { width: self.width, height: self.height, cells }
    }

    #[inline]
    #[track_caller]
    fn index_of(&self, point: Point) -> usize {
        if !self.contains(point) {
            outside(point, self.width, self.height);
        }
        point.y as usize * self.width + point.x as usize
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        &self.cells[self.index_of(point)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        let index = self.index_of(point);
        &mut self.cells[index]
    }
}

impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (y, row) in self.rows().enumerate() {
            f.write_str(if y == 0 { "" } else { "\n" })?;
            row.iter().try_for_each(|cell| cell.fmt(f))?;
        }
        Ok(())
    }
}

fn push_characters(row: &str, cells: &mut Vec<char>) {
    if row.is_ascii() {
        cells.extend(row.bytes().map(char::from));
    } else {
        cells.extend(row.chars());
    }
}

#[inline]
fn is_inside(point: Point, width: usize, height: usize) -> bool {
    // A negative coordinate becomes a huge one.
    (point.x as u64) < width as u64 && (point.y as u64) < height as u64
}

#[cold]
#[track_caller]
fn outside(point: Point, width: usize, height: usize) -> ! {
    panic!("the point {point} is outside a grid that is {width} wide and {height} high")
}

#[cold]
fn bad_cell(row: &str, at: usize, expected: &str) -> ParseError {
    let symbol = row[at..].chars().next().unwrap_or_default();
    ParseError::after(&row[..at], format_args!("expected {expected}, found {symbol:?}"))
}

#[cold]
fn no_row() -> ParseError {
    ParseError::on_line(1, "expected a row of a grid, found an empty line")
}
