//! Times each helper beside the loop that a player would write, on inputs of a puzzle's size.
//!
//! The two take turns and each keeps its least time, so other work on the machine matters little.

use std::collections::VecDeque;
use std::fmt::{Debug, Write};
use std::hint::black_box;
use std::time::{Duration, Instant};

use aoc_common::grid::{Direction, Grid, Point};
use aoc_common::parse;

const SIDE: usize = 140;

fn main() {
    println!("| Work | Helper | By hand | Ratio |\n|---|--:|--:|--:|");
    fastrand::seed(1);
    parsing();
    grids();
}

fn parsing() {
    let number = || fastrand::i32(-9999..=9999);
    let list = Vec::from_iter((0..4000).map(|_| number().to_string())).join(",");
    compare(
        "`ints`, against `split` and `parse`",
        || parse::ints::<i32>(black_box(&list)).unwrap(),
        || black_box(&list).split(',').map(|word| word.parse().unwrap()).collect(),
    );

    let robots = text(500, || format!("p={},{} v={},{}", number(), number(), number(), number()));
    let robot = |line: &str| -> Option<[i32; 4]> {
        let (place, speed) = line.strip_prefix("p=")?.split_once(' ')?;
        let ((x, y), (dx, dy)) =
            (place.split_once(',')?, speed.strip_prefix("v=")?.split_once(',')?);
        Some([x.parse().ok()?, y.parse().ok()?, dx.parse().ok()?, dy.parse().ok()?])
    };
    compare(
        "`int_array` on each line, against `split_once` and `parse`",
        || parse::lines(black_box(&robots), parse::int_array).unwrap(),
        || black_box(&robots).lines().map(|line| robot(line).unwrap()).collect(),
    );

    let depths = text(2000, || number().to_string());
    compare(
        "`lines`, against `str::lines`",
        || parse::lines(black_box(&depths), str::parse::<i32>).unwrap(),
        || black_box(&depths).lines().map(|line| line.parse().unwrap()).collect(),
    );

    let elves = text(250, || text(fastrand::usize(1..15), || number().to_string()));
    compare(
        "`sections`, against `split(\"\\n\\n\")`",
        || Vec::from_iter(parse::sections(black_box(&elves))),
        || black_box(&elves).trim_end().split("\n\n").collect(),
    );
}

fn grids() {
    let cell = |_| if fastrand::u8(..5) == 0 { '#' } else { '.' };
    let maze = text(SIDE, || (0..SIDE).map(cell).collect());
    let parse_rows = |text: &str| Vec::from_iter(text.lines().map(|row| row.as_bytes().to_vec()));
    compare(
        "`Grid::parse`, against a `Vec<Vec<char>>`",
        || black_box(Grid::parse(black_box(&maze)).unwrap()).height(),
        || {
            let rows = black_box(&maze).lines().map(|row| Vec::from_iter(row.chars()));
            black_box(Vec::from_iter(rows)).len()
        },
    );

    let heights = text(SIDE, || (0..SIDE).map(|_| fastrand::digit(10)).collect());
    compare(
        "`Grid::parse_digits`, against a `Vec<Vec<u8>>`",
        || black_box(Grid::parse_digits(black_box(&heights)).unwrap()).height(),
        || {
            let digits = |row: &str| Vec::from_iter(row.bytes().map(|digit| digit - b'0'));
            black_box(Vec::from_iter(black_box(&heights).lines().map(digits))).len()
        },
    );

    let (grid, rows) = (Grid::parse(&maze).unwrap(), parse_rows(&maze));
    compare(
        "A flood fill with `neighbours`",
        || flood(black_box(&grid)),
        || flood_by_hand(black_box(&rows)),
    );
    compare(
        "Counting with `points` and `neighbours8`",
        || crowded(black_box(&grid)),
        || crowded_by_hand(black_box(&rows)),
    );
    compare(
        "A walk with `Direction` and `wrap`",
        || walk(black_box(&grid)),
        || walk_by_hand(black_box(&rows)),
    );
}

fn flood(maze: &Grid) -> usize {
    let mut seen = Grid::new(maze.width(), maze.height(), false);
    let mut queue = VecDeque::from([Point::new(70, 70)]);
    let mut count = 0;
    while let Some(point) = queue.pop_front() {
        for next in maze.neighbours(point) {
            if maze[next] == '.' && !seen[next] {
                seen[next] = true;
                count += 1;
                queue.push_back(next);
            }
        }
    }
    count
}

fn flood_by_hand(maze: &[Vec<u8>]) -> usize {
    let (width, height) = (maze[0].len(), maze.len());
    let mut seen = vec![vec![false; width]; height];
    let mut queue = VecDeque::from([(70_usize, 70_usize)]);
    let mut count = 0;
    while let Some((x, y)) = queue.pop_front() {
        for (dx, dy) in [(0, -1), (-1, 0), (1, 0), (0, 1)] {
            let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            if x < width && y < height && maze[y][x] == b'.' && !seen[y][x] {
                seen[y][x] = true;
                count += 1;
                queue.push_back((x, y));
            }
        }
    }
    count
}

fn crowded(maze: &Grid) -> usize {
    let walls = |point| maze.neighbours8(point).filter(|&next| maze[next] == '#').count();
    maze.points().filter(|&point| walls(point) >= 3).count()
}

fn crowded_by_hand(maze: &[Vec<u8>]) -> usize {
    let (width, height) = (maze[0].len(), maze.len());
    let mut count = 0;
    for y in 0..height {
        for x in 0..width {
            let mut walls = 0;
            for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
                let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                walls += usize::from(x < width && y < height && maze[y][x] == b'#');
            }
            count += usize::from(walls >= 3);
        }
    }
    count
}

/// Crosses the edges, and turns on each `#`.
fn walk(maze: &Grid) -> (i64, i64) {
    let (mut at, mut facing) = (Point::new(0, 0), Direction::Up);
    for step in 0..20_000 {
        at = maze.wrap(at + facing);
        if maze[at] == '#' {
            facing = if step % 3 == 0 { facing.turn_right() } else { facing.turn_left() };
        }
    }
    (at.x, at.y)
}

fn walk_by_hand(maze: &[Vec<u8>]) -> (i64, i64) {
    let (width, height) = (maze[0].len() as i64, maze.len() as i64);
    let (mut x, mut y, mut dx, mut dy) = (0_i64, 0_i64, 0, -1);
    for step in 0..20_000 {
        (x, y) = ((x + dx).rem_euclid(width), (y + dy).rem_euclid(height));
        if maze[y as usize][x as usize] == b'#' {
            (dx, dy) = if step % 3 == 0 { (-dy, dx) } else { (dy, -dx) };
        }
    }
    (x, y)
}

fn text(lines: usize, mut line: impl FnMut() -> String) -> String {
    (0..lines).fold(String::new(), |mut text, _| {
        _ = writeln!(text, "{}", line());
        text
    })
}

fn compare<T: PartialEq + Debug>(work: &str, helper: impl Fn() -> T, by_hand: impl Fn() -> T) {
    assert_eq!(helper(), by_hand(), "{work}");
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    let start = Instant::now();
    while start.elapsed() < Duration::from_millis(500) {
        ours = ours.min(microseconds(&helper));
        theirs = theirs.min(microseconds(&by_hand));
    }
    println!("| {work} | {ours:.1} µs | {theirs:.1} µs | {:.2} |", ours / theirs);
}

fn microseconds<T>(work: &dyn Fn() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e6
}
