//! Scores all the closed classes of one spacing, in one walk round each cycle of seats.
//!
//! ```text
//! for class in the classes that were noted:
//!     for n in 0..the class's rounds:
//!         scores[seat of its nth round] += first + n * rise
//! ```
//!
//! A class with an extra round has that scored as it is noted, so the walk sees only one length.

use std::ops::Range;
use std::{iter, mem};

use aoc_common::ring;

use crate::fast::classes::first::{CLASSES, Points};
use crate::fast::classes::series::{Series, Total};
use crate::fast::classes::{Class, Plan, Spacing};
use crate::fast::lookups::REMOVE_0_AND_1;

/// The classes of the first two splits, added up by the seat that they start at.
pub struct First {
    spacing: Spacing,
    /// Three lists of one length, end to end: the `first`s, the `rise`s and the extra rounds.
    lists: Vec<i32>,
    seats: usize,
}

impl First {
    /// The classes start at consecutive seats, so this compiles to vectors. One with an extra round
    /// scores its first at once, and starts a step later.
    #[inline(always)]
    pub fn new(plan: &Plan, spacing: Spacing, classes: &Points) -> Self {
        // A lap of few seats would not fill the vectors, so several laps are kept apart at first.
        let (seats, longer) = (plan.seats, spacing.extra_before as usize);
        let width = seats * 100_usize.div_ceil(seats);
        let mut lists = vec![0; 3 * width];
        let (firsts, rest) = lists.split_at_mut(width);
        let (rises, extras) = rest.split_at_mut(width);
        for (seat, lap) in laps(0..longer, 0, width) {
            add(&mut extras[seat..], &classes.firsts[lap]);
        }
        for (seat, lap) in laps(0..longer, spacing.seats, width) {
            add(&mut firsts[seat..], &classes.firsts[lap.clone()]);
            add(&mut firsts[seat..], &classes.rises[lap.clone()]);
            add(&mut rises[seat..], &classes.rises[lap]);
        }
        for (seat, lap) in laps(longer..CLASSES, plan.seat_of(longer as u64), width) {
            add(&mut firsts[seat..], &classes.firsts[lap.clone()]);
            add(&mut rises[seat..], &classes.rises[lap]);
        }
        for round in REMOVE_0_AND_1.into_iter().filter(|&round| round < plan.rounds) {
            extras[plan.seat_of(round)] += 2;
        }
        for list in lists.chunks_mut(width) {
            let (first_lap, later) = list.split_at_mut(seats);
            later.chunks(seats).for_each(|lap| add(first_lap, lap));
        }
        Self { spacing, lists, seats }
    }

    #[inline(always)]
    fn lists(&self) -> [&[i32]; 3] {
        let list = |nth| &self.lists[nth * (self.lists.len() / 3)..][..self.seats];
        [list(0), list(1), list(2)]
    }

    /// What each seat scores in a game of any length.
    pub fn by_seat(&self, plan: &Plan) -> Vec<i128> {
        let [firsts, rises, extras] = self.lists();
        let mut scores = Vec::from_iter(extras.iter().map(|&extra| extra.into()));
        let start = |seat: usize| Series { first: firsts[seat], rise: rises[seat] }.widened();
        add_walks(plan, &self.spacing, start, &mut scores);
        scores
    }

    /// What each seat scores in a game of two splits, cycle by cycle and each in its `order`.
    #[inline(always)]
    pub fn in_order(&self, order: &[u32]) -> Vec<i64> {
        let (Self { spacing, seats, .. }, [firsts, rises, extras]) = (self, self.lists());
        let starts_from = |seat: usize| {
            let starts = firsts[seat..].iter().zip(&rises[seat..]);
            starts.map(|(&first, &rise)| Series { first, rise }.widened())
        };
        // Finding the changes for all seats at once compiles to vectors.
        let mut changes = Vec::with_capacity(*seats);
        for (started, ended) in [(0, seats - spacing.seats_to_end), (spacing.seats_to_end, 0)] {
            let both = starts_from(started).zip(starts_from(ended));
            changes.extend(both.map(|(started, ended)| started - ended.after(spacing.len)));
        }
        let mut scores = Vec::with_capacity(*seats);
        for cycle in 0..spacing.cycles {
            let [firsts, rises, extras] = [&firsts[cycle..], &rises[cycle..], &extras[cycle..]];
            let changes = &changes[cycle..*seats];
            let start = |seat: usize| Series { first: firsts[seat], rise: rises[seat] }.widened();
            let walk = walk::<i64>(spacing, order, start, |seat| changes[seat]);
            scores.extend(walk.map(|(seat, score)| score + i64::from(extras[seat])));
        }
        scores
    }
}

/// Deals `classes` to consecutive seats from `seat`: each lap's first seat, and its classes.
#[inline(always)]
fn laps(
    mut classes: Range<usize>,
    mut seat: usize,
    seats: usize,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    iter::from_fn(move || {
        let lap = classes.start..classes.end.min(classes.start + seats - seat);
        classes.start = lap.end;
        (!lap.is_empty()).then_some((mem::take(&mut seat), lap))
    })
}

#[inline(always)]
fn add(sums: &mut [i32], points: &[impl Copy + Into<i32>]) {
    sums.iter_mut().zip(points).for_each(|(sum, &points)| *sum += points.into());
}

/// The classes that close at one of the later splits.
pub struct Later {
    spacing: Spacing,
    /// The sum of the classes that start at each seat.
    starts: Vec<Series<i128>>,
}

impl Later {
    pub fn new(plan: &Plan, splits: u32) -> Self {
        Self { spacing: plan.spacing_after(splits), starts: vec![Series::default(); plan.seats] }
    }

    /// A function that notes a closed class, given its removed marbles.
    #[inline(always)]
    pub fn noting(&mut self, scores: &mut [i128]) -> impl FnMut(&Class, Series<i64>) {
        let Spacing { len, extra_before, seats_to_end, .. } = self.spacing;
        let starts = &mut self.starts[..scores.len()];
        move |class, marbles| {
            starts[class.seat] = starts[class.seat] + marbles.widened();
            if class.round < extra_before {
                let seat = ring::forward(class.seat, seats_to_end, scores.len());
                scores[seat] += i128::from(marbles.after(len).first);
            }
        }
    }

    pub fn add_to(&self, plan: &Plan, scores: &mut [i128]) {
        add_walks(plan, &self.spacing, |seat| self.starts[seat], scores);
    }
}

/// Walks round every cycle. `start` gives the sum of the classes that start at a seat.
fn add_walks(plan: &Plan, spacing: &Spacing, start: impl Fn(usize) -> Series<i128>, scores: &mut [i128]) {
    let order = super::order(plan, spacing);
    for cycle in 0..spacing.cycles {
        let ended = |seat| start(ring::backward(cycle + seat, spacing.seats_to_end, plan.seats));
        let change = |seat| start(cycle + seat) - ended(seat).after(spacing.len);
        for (seat, score) in walk(spacing, &order, |seat| start(cycle + seat), change) {
            scores[cycle + seat] += score;
        }
    }
}

/// Each seat of one cycle, and its score. `start` gives the sum of the classes that start at a
/// seat, and `change` gives that less what is left of the classes that have just ended.
#[inline(always)]
fn walk<Score: Total>(
    spacing: &Spacing,
    order: &[u32],
    start: impl Fn(usize) -> Series<Score>,
    change: impl Fn(usize) -> Series<Score>,
) -> impl Iterator<Item = (usize, Score)> {
    // The walk sets out with what is under way at the last seat. A class counts once for each time
    // that its first seat is among the last `len`, over however many laps.
    let step = |sum: Series<Score>, &seat: &u32| sum.after(1) + start(seat as usize);
    let started_in = |seats: &[u32]| seats.iter().fold(Series::default(), step);
    let (laps, rest) = (spacing.len / order.len() as u64, spacing.len % order.len() as u64);
    let mut under_way = started_in(&order[order.len() - rest as usize..]);
    if laps > 0 {
        let in_whole_laps = started_in(order).once_per_lap(laps, order.len());
        under_way = under_way.after(spacing.len - rest) + in_whole_laps;
    }
    order.iter().map(move |&seat| {
        under_way = under_way.after(1) + change(seat as usize);
        (seat as usize, under_way.first)
    })
}
