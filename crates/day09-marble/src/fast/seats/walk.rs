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

/// Tells `scored` each seat's score after two splits: all of its kept marbles, its closed classes,
/// and what `open` counts for the others. It takes each cycle in turn, in its `order`.
#[inline(always)]
pub fn first_scores<Total: Int + From<i32>>(
    plan: &Plan,
    order: &[u32],
    open: impl Fn(u16) -> Series<u16>,
    mut scored: impl FnMut(usize, Total),
) {
    let (spacing, classes) = (plan.spacing_after(2), split::first_classes(open));
    let (mut starts, mut extras) = (vec![Series::<i32>::zero(); plan.seats], vec![0; plan.seats]);
    // A class with an extra round scores its first at once, so the walk sees only one length. The
    // classes start at consecutive seats, so all of this compiles to vectors.
    let (longer, others) = classes[..FIRST_CLASSES].split_at(spacing.extra_before as usize);
    add_round_the_seats(longer, 0, &mut extras, |class| i32::from(class.first));
    add_round_the_seats(longer, spacing.seats, &mut starts, |class| Series::of(class).after(1));
    add_round_the_seats(others, plan.seat_of(spacing.extra_before), &mut starts, Series::of);
    for round in REMOVE_0_AND_1.into_iter().filter(|&round| round < plan.rounds) {
        extras[plan.seat_of(round)] += 2;
    }
    let extras = &extras[..starts.len()];
    walk(&spacing, order, &starts, |seat, score: Total| scored(seat, score + extras[seat].into()));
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

pub struct Walk<'a, Total> {
    plan: &'a Plan,
    spacing: Spacing,
    /// From a class's first seat to that of its extra round.
    seats_to_extra: usize,
    /// The sum of the classes that start at each seat.
    starts: Vec<Series<Total>>,
}

impl<'a, Total: Int> Walk<'a, Total> {
    #[inline(always)]
    pub fn new(plan: &'a Plan, splits: u32) -> Self {
        let spacing = plan.spacing_after(splits);
        let seats_to_extra = plan.seat_of(spacing.len * spacing.rounds);
        Self { plan, spacing, seats_to_extra, starts: vec![Series::zero(); plan.seats] }
    }

    /// Notes a closed class. An extra round is scored at once, so the walk sees only one length.
    #[inline(always)]
    pub fn note(&mut self, class: &Class, marbles: Series<i64>, scores: &mut [Total]) {
        self.starts[class.seat] = self.starts[class.seat] + Series::of(marbles);
        if class.round < self.spacing.extra_before {
            let seat = ring::forward(class.seat, self.seats_to_extra, scores.len());
            scores[seat] += Total::of(marbles.after(self.spacing.len).first);
        }
    }

    pub fn add_to(&self, scores: &mut [Total]) {
        let order = super::order(self.plan, &self.spacing);
        walk(&self.spacing, &order, &self.starts, |seat, score: Total| scores[seat] += score);
    }
}

/// Takes the walk, given the sum of the classes that start at each seat.
#[inline(always)]
fn walk<Start: Copy + Into<Total>, Total: Int>(
    spacing: &Spacing,
    order: &[u32],
    starts: &[Series<Start>],
    mut scored: impl FnMut(usize, Total),
) {
    let Spacing { len, cycles, cycle_len, .. } = *spacing;
    let (laps, rest) = (len / cycle_len as u64, (len % cycle_len as u64) as usize);
    let (early, late) = order.split_at(cycle_len - rest);
    for cycle in 0..cycles {
        let start = |seat: u32| {
            let Series { first, rise } = starts[cycle + seat as usize];
            Series::<Total> { first: first.into(), rise: rise.into() }
        };
        let started_in = |seats: &[u32]| {
            seats.iter().fold(Series::zero(), |sum, &seat| sum.after(1) + start(seat))
        };
        // The walk picks up from the last seat. A class is under way there once for each time that
        // its first seat is among the last `len`, over however many laps.
        let mut under_way = started_in(late);
        if laps > 0 {
            let whole_laps = started_in(order).once_per_lap(laps, cycle_len);
            under_way = under_way.after(len - rest as u64) + whole_laps;
        }
        // The classes that have just ended at a seat started `len` seats before it.
        for (seats, ended) in [(order, late), (&order[rest..], early)] {
            for (&seat, &ended) in seats.iter().zip(ended) {
                under_way = under_way.after(1) + (start(seat) - start(ended).after(len));
                scored(cycle + seat as usize, under_way.first);
            }
        }
    }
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
