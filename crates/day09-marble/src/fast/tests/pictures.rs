//! The pictures of docs/how-it-works.md. Their marbles come from games that are really played.

use std::{env, fs};

use aoc_harness::chart::{Chart, Point};

use super::in_the_manual;
use super::plain::{copies_at, source};
use crate::Game;
use crate::fast::lookups::{PLAYED, WRITTEN, kept_in, removed_in};

/// A colour and its meaning, which is the same in every picture. The colours are light enough for
/// black text, and distinct under the common kinds of colour blindness.
type Key = (&'static str, &'static str);

const FROM_ROUND_0: Key = ("#dfe3e8", "Left by round 0");
const KNOWN: Key = ("#9fd3f2", "A marble known from its place");
const COPY: Key = ("#f7dc8c", "A copy: moved from an earlier place");
const COPY_OF_COPY: Key = ("#5cb89a", "A copy of a copy");
const REMOVED: Key = ("#e8833a", "Removed");

#[test]
fn the_pictures_are_up_to_date() {
    for (name, picture) in [("round", round()), ("tape", tape()), ("classes", classes())] {
        let Some(file) = in_the_manual(&format!("marble-{name}.svg")) else { return };
        if env::var_os("REDRAW").is_some() {
            fs::write(&file, picture.to_string()).unwrap();
        }
        assert!(fs::read_to_string(file).unwrap() == picture.to_string(), "{name}: set REDRAW=1");
    }
}

/// The colour of a place on the tape.
fn key_of(place: u64) -> Key {
    if place < WRITTEN {
        return FROM_ROUND_0;
    }
    match source(place, 1) {
        None => KNOWN,
        Some(source) if source < WRITTEN || copies_at(source) == 0 => COPY,
        Some(_) => COPY_OF_COPY,
    }
}

fn round() -> Chart {
    const WIDTH: f64 = 21.0;
    let mut chart = Chart::new("Round 1, with the front of the queue on the left", 964.0, 284.0);
    let removed = removed_marbles(2)[1];
    let rows = [
        (23, "Before: 19 is current"),
        (45, "After the 22 ordinary turns: 45 is current"),
        (46, "After marble 46: six have returned to the front, and 37 stay at the back"),
    ];
    for (row, (played, label)) in (0..).zip(rows) {
        let y = 68.0 + 64.0 * f64::from(row);
        chart.text((20.0, y - 8.0), label, "");
        for (at, marble) in (0..).zip(queue_after(played)) {
            let key = match marble {
                20.. => KNOWN,
                _ if played == 23 => FROM_ROUND_0,
                _ => COPY,
            };
            let gap = if played == 46 && at >= 6 { WIDTH } else { 0.0 };
            let corner = (20.0 + WIDTH * f64::from(at) + gap, y);
            cell(&mut chart, corner, WIDTH, marble, key);
            if marble == removed && played == 45 {
                underline(&mut chart, corner, WIDTH);
            }
        }
    }
    legend(&mut chart, 248.0, &[FROM_ROUND_0, KNOWN, COPY, REMOVED]);
    chart
}

fn tape() -> Chart {
    let grid = Grid { rows: 4, columns: WRITTEN, cell_width: 24.0 };
    let title = "The tape. A place is 37 * row + column, and the line joins place 49 to place 21";
    let mut chart = grid.chart(title, "Column", |row| format!("Row {row}"));
    // Of the six that round 0 returns, every other one is an old marble.
    let left = queue_after(23);
    let first_row =
        [removed_marbles(1)[0], left[0], left[2], left[4]].into_iter().chain(left[6..].to_vec());
    let rows = (1..grid.rows).flat_map(|round| {
        let queue = queue_after(kept_in(round));
        queue[queue.len() - WRITTEN as usize..].to_vec()
    });
    for (place, marble) in (removed_in(0)..).zip(first_row.chain(rows)) {
        cell(&mut chart, grid.corner(place), grid.cell_width, marble, key_of(place));
        if (0..=place).any(|round| removed_in(round) == place) {
            underline(&mut chart, grid.corner(place), grid.cell_width);
        }
    }
    let [from, to] =
        [removed_in(2), source(removed_in(2), 1).unwrap()].map(|place| grid.corner(place));
    let (left, right, between) =
        (from.0 + grid.cell_width / 2.0, to.0 + grid.cell_width / 2.0, from.1 - 6.0);
    chart.line(
        &[(left, from.1), (left, between), (right, between), (right, to.1 + 23.0)],
        "#8250df",
    );
    legend(&mut chart, grid.bottom(), &[FROM_ROUND_0, KNOWN, COPY, COPY_OF_COPY, REMOVED]);
    chart
}

fn classes() -> Chart {
    let grid = Grid { rows: 6, columns: 20, cell_width: 44.0 };
    let title = "The marble that each round removes, in the first 20 of the 37 classes";
    let mut chart = grid.chart(title, "Round", |row| format!("+ {}", row * WRITTEN));
    for (round, marble) in (0..).zip(removed_marbles(grid.rows * WRITTEN)) {
        if round % WRITTEN < grid.columns {
            cell(
                &mut chart,
                grid.corner(round),
                grid.cell_width,
                marble,
                key_of(removed_in(round)),
            );
        }
    }
    legend(&mut chart, grid.bottom(), &[FROM_ROUND_0, KNOWN, COPY, COPY_OF_COPY]);
    chart
}

/// The circle after a marble has been played, clockwise from the one after the current marble.
fn queue_after(marble: u64) -> Vec<u64> {
    let turn = Game::new(1, marble).unwrap().trace().unwrap().pop().unwrap();
    let mut queue = turn.circle;
    let current = queue.iter().position(|&marble| marble == turn.current).unwrap();
    queue.rotate_left(current + 1);
    queue
}

/// With a player for each marble, a score is one round's two marbles.
fn removed_marbles(rounds: u64) -> Vec<u64> {
    let last = PLAYED * rounds;
    let scores = crate::linked_list::scores(&Game::new(last as usize, last).unwrap());
    let removed = |kept: u64| scores.by_player()[kept as usize - 1] as u64 - kept;
    (0..rounds).map(kept_in).map(removed).collect()
}

/// Cells that are numbered in rows of 37, of which the first few columns show.
struct Grid {
    rows: u64,
    columns: u64,
    cell_width: f64,
}

impl Grid {
    fn chart(&self, title: &str, heading: &str, label: impl Fn(u64) -> String) -> Chart {
        let width = self.corner(self.columns - 1).0 + self.cell_width + 20.0;
        let mut chart = Chart::new(title, width, self.bottom() + 34.0);
        chart.text((20.0, 60.0), heading, "muted");
        for column in 0..self.columns {
            let middle = self.corner(column).0 + self.cell_width / 2.0;
            chart.text((middle, 60.0), &column.to_string(), "middle muted");
        }
        for row in 0..self.rows {
            chart.text((20.0, self.corner(row * WRITTEN).1 + 16.0), &label(row), "muted");
        }
        chart
    }

    fn corner(&self, cell: u64) -> Point {
        (76.0 + self.cell_width * (cell % WRITTEN) as f64, 68.0 + 38.0 * (cell / WRITTEN) as f64)
    }

    fn bottom(&self) -> f64 {
        self.corner(self.rows * WRITTEN).1 + 4.0
    }
}

fn cell(chart: &mut Chart, (x, y): Point, width: f64, marble: u64, (colour, _): Key) {
    chart.rectangle((x + 0.5, y), width - 1.0, 23.0, colour);
    chart.text((x + width / 2.0, y + 16.0), &marble.to_string(), "middle black");
}

/// Marks a cell's marble as one that is removed.
fn underline(chart: &mut Chart, (x, y): Point, width: f64) {
    chart.rectangle((x + 1.0, y + 23.0), width - 2.0, 5.0, REMOVED.0);
}

fn legend(chart: &mut Chart, y: f64, keys: &[Key]) {
    let mut x = 20.0;
    for &(colour, label) in keys {
        chart.rectangle((x, y), 14.0, 14.0, colour);
        chart.text((x + 20.0, y + 12.0), label, "");
        x += 44.0 + 6.8 * label.len() as f64;
    }
}
