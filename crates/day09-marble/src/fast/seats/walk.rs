//! Scores all the closed classes of one spacing, in one walk round each cycle of seats.
//!
//! ```text
//! for class in the classes that were noted:
//!     for n in 0..the class's rounds:
//!         scores[seat of its nth round] += first + n * rise
//! ```

use std::ops::{Add, Sub};

use aoc_common::ring;

use crate::fast::classes::split::{self, FIRST_CLASSES, Series};
use crate::fast::classes::{Class, Plan, Spacing};
use crate::fast::lanes::Int;
use crate::fast::lookups::REMOVE_0_AND_1;

/// Each seat's score after two splits: all of its kept marbles, its closed classes, and what `open`
/// counts for the others. The scores are listed cycle by cycle, each in its `order`.
#[inline(always)]
pub fn first_scores<Total: Int>(
    plan: &Plan,
    spacing: &Spacing,
    order: &[u32],
    open: impl Fn(u16) -> Series<u16>,
) -> Vec<Total> {
    let (seats, classes) = (plan.seats, split::first_classes(open));
    // A lap of few seats would not fill the vectors, so several laps are kept apart at first.
    let width = seats * 200_usize.div_ceil(seats);
    let (mut starts, mut extras) = (vec![Series::<i32>::zero(); width], vec![0; width]);
    // A class with an extra round scores its first at once, so the walk sees only one length. The
    // classes start at consecutive seats, so all of this compiles to vectors.
    let (longer, others) = classes[..FIRST_CLASSES].split_at(spacing.extra_before as usize);
    add_round_the_seats(longer, 0, &mut extras, |class| i32::from(class.first));
    add_round_the_seats(longer, spacing.seats, &mut starts, |class| Series::of(class).after(1));
    add_round_the_seats(others, plan.seat_of(spacing.extra_before), &mut starts, Series::of);
    let (starts, extras) = (as_one_lap(&mut starts, seats), as_one_lap(&mut extras, seats));
    for round in REMOVE_0_AND_1.into_iter().filter(|&round| round < plan.rounds) {
        extras[plan.seat_of(round)] += 2;
    }

    // At each seat some classes start and others have just ended. Finding that change for all seats
    // at once also compiles to vectors, and leaves little for the walk to do seat by seat.
    let mut changes = Vec::<Series<i64>>::with_capacity(seats);
    let (early, late) = starts.split_at(seats - spacing.seats_to_end);
    for (started, ended) in [(&starts[..], late), (&starts[late.len()..], early)] {
        let change =
            |(&started, &ended)| Series::of(started) - Series::of(ended).after(spacing.len);
        changes.extend(started.iter().zip(ended).map(change));
    }
    let mut scores = vec![Total::zero(); seats];
    for (cycle, scores) in scores.chunks_mut(order.len()).enumerate() {
        let (changes, extras) = (&changes[cycle..seats], &extras[cycle..seats]);
        let start = |seat| Series::<Total>::of(starts[cycle + seat]);
        let mut under_way = at_last_seat(spacing, order, start);
        for (score, &seat) in scores.iter_mut().zip(order) {
            under_way = under_way.after(1) + Series::of(changes[seat as usize]);
            *score = under_way.first + Total::of(extras[seat as usize].into());
        }
    }
    scores
}

/// Adds a value for each of `items` to consecutive seats from `seat`, for as many laps as it takes.
#[inline(always)]
fn add_round_the_seats<Item: Copy, Sum: Copy + Add<Output = Sum>>(
    mut items: &[Item],
    mut seat: usize,
    sums: &mut [Sum],
    value: impl Fn(Item) -> Sum,
) {
    while !items.is_empty() {
        let (lap, later) = items.split_at(items.len().min(sums.len() - seat));
        sums[seat..].iter_mut().zip(lap).for_each(|(sum, &item)| *sum = *sum + value(item));
        (items, seat) = (later, 0);
    }
}

/// Adds the later laps of `sums` to the first, and returns that.
#[inline(always)]
fn as_one_lap<Sum: Copy + Add<Output = Sum>>(sums: &mut [Sum], seats: usize) -> &mut [Sum] {
    let (first, later) = sums.split_at_mut(seats);
    add_round_the_seats(later, 0, first, |sum| sum);
    first
}

/// The classes that close at one of the later splits.
pub struct Walk<'a, Total> {
    plan: &'a Plan,
    spacing: Spacing,
    /// The sum of the classes that start at each seat.
    starts: Vec<Series<Total>>,
}

impl<'a, Total: Int> Walk<'a, Total> {
    #[inline(always)]
    pub fn new(plan: &'a Plan, splits: u32) -> Self {
        Self { plan, spacing: plan.spacing_after(splits), starts: vec![Series::zero(); plan.seats] }
    }

    /// A function that notes a closed class, given its removed marbles. An extra round is scored at
    /// once, so the walk sees only one length.
    #[inline(always)]
    pub fn noting(&mut self, scores: &mut [Total]) -> impl FnMut(&Class, Series<i64>) {
        let Spacing { len, extra_before, seats_to_end, .. } = self.spacing;
        let starts = &mut self.starts[..scores.len()];
        move |class, marbles| {
            starts[class.seat] = starts[class.seat] + Series::of(marbles);
            if class.round < extra_before {
                let seat = ring::forward(class.seat, seats_to_end, scores.len());
                scores[seat] += Total::of(marbles.after(len).first);
            }
        }
    }

    /// Takes the walk.
    pub fn add_to(&self, scores: &mut [Total]) {
        let Self { plan, spacing, starts } = self;
        let order = super::order(plan, spacing);
        for cycle in 0..spacing.cycles {
            let mut under_way = at_last_seat(spacing, &order, |seat| starts[cycle + seat]);
            for seat in order.iter().map(|&seat| cycle + seat as usize) {
                let ended = starts[ring::backward(seat, spacing.seats_to_end, plan.seats)];
                under_way = under_way.after(1) + starts[seat] - ended.after(spacing.len);
                scores[seat] += under_way.first;
            }
        }
    }
}

/// The sum of the classes that are under way at the last seat of `order`, where a walk picks up.
/// `start` gives the sum of those that start at a seat.
#[inline(always)]
fn at_last_seat<Total: Int>(
    spacing: &Spacing,
    order: &[u32],
    start: impl Fn(usize) -> Series<Total>,
) -> Series<Total> {
    let step = |sum: Series<Total>, &seat: &u32| sum.after(1) + start(seat as usize);
    let started_in = |seats: &[u32]| seats.iter().fold(Series::zero(), step);
    // A class counts once for each time that its first seat is among the last `len`, over however
    // many laps.
    let (laps, rest) = (spacing.len / order.len() as u64, spacing.len % order.len() as u64);
    let in_the_rest = started_in(&order[order.len() - rest as usize..]);
    if laps == 0 {
        return in_the_rest;
    }
    in_the_rest.after(spacing.len - rest) + started_in(order).once_per_lap(laps, order.len())
}

impl<Total: Int> Series<Total> {
    #[inline(always)]
    fn zero() -> Self {
        Self { first: Total::zero(), rise: Total::zero() }
    }

    #[inline(always)]
    fn of(series: Series<impl Into<i64>>) -> Self {
        Self { first: Total::of(series.first.into()), rise: Total::of(series.rise.into()) }
    }

    /// What is left after so many rounds.
    #[inline(always)]
    fn after(self, rounds: u64) -> Self {
        Self { first: self.first + self.rise * Total::of(rounds as i64), ..self }
    }

    /// The sum of what is left after 0, 1 and so on to `laps - 1` laps.
    #[inline(always)]
    fn once_per_lap(self, laps: u64, cycle_len: usize) -> Self {
        let laps = Total::of(laps as i64);
        let rounds = ((laps * (laps - Total::one())) >> 1) * Total::of(cycle_len as i64);
        Self { first: laps * self.first + rounds * self.rise, rise: laps * self.rise }
    }
}

impl<Total: Int> Add for Series<Total> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { first: self.first + other.first, rise: self.rise + other.rise }
    }
}

impl<Total: Int> Sub for Series<Total> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { first: self.first - other.first, rise: self.rise - other.rise }
    }
}
