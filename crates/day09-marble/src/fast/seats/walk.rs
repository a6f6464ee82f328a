//! Scores all the closed classes of one spacing, in one walk round each cycle of seats.
//!
//! ```text
//! for class in the classes that were noted:
//!     for n in 0..the class's rounds:
//!         scores[seat of its nth round] += first + n * rise
//! ```
//!
//! A class with an extra round has that scored as it is noted, so the walk sees only one length.

use std::ops::Add;

use aoc_common::ring;

use crate::fast::classes::first::Points;
use crate::fast::classes::series::{Series, Total};
use crate::fast::classes::{Class, Plan, Spacing};
use crate::fast::lookups::REMOVE_0_AND_1;

/// Closed classes of one spacing.
pub struct Walk<Number> {
    pub spacing: Spacing,
    /// The sum of the classes that start at each seat.
    starts: Vec<Series<Number>>,
}

impl Walk<i32> {
    /// Notes the `classes` of the first two splits, and returns each seat's extra rounds too.
    ///
    /// They start at consecutive seats, so this compiles to vectors. A class with an extra round
    /// scores its first at once, and starts a step later.
    #[inline(always)]
    pub fn first<Score: Total>(
        plan: &Plan,
        spacing: Spacing,
        classes: &Points,
    ) -> (Self, Vec<Score>) {
        // A lap of few seats would not fill the vectors, so several laps are kept apart at first.
        let width = plan.seats * 200_usize.div_ceil(plan.seats);
        let (mut starts, mut extras) = (vec![Series::default(); width], vec![0; width]);
        let (longer, others) = classes.split_at(spacing.extra_before as usize);
        add_round_the_seats(longer, 0, &mut extras, |class| i32::from(class.first));
        for (classes, seat, is_late) in
            [(longer, spacing.seats, -1), (others, plan.seat_of(spacing.extra_before), 0)]
        {
            add_round_the_seats(classes, seat, &mut starts, |class| {
                let Series { first, rise } = class.widened::<i32>();
                Series { first: first + (rise & is_late), rise }
            });
        }
        for round in REMOVE_0_AND_1.into_iter().filter(|&round| round < plan.rounds) {
            extras[plan.seat_of(round)] += 2;
        }
        into_one_lap(&mut starts, plan.seats);
        into_one_lap(&mut extras, plan.seats);
        (Self { spacing, starts }, extras.iter().map(|&extra| extra.into()).collect())
    }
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

/// Adds the later laps of `sums` to the first.
#[inline(always)]
fn into_one_lap<Sum: Copy + Add<Output = Sum>>(sums: &mut Vec<Sum>, seats: usize) {
    let (first, later) = sums.split_at_mut(seats);
    add_round_the_seats(later, 0, first, |sum| sum);
    sums.truncate(seats);
}

impl Walk<i128> {
    /// A walk for the classes that close at one of the later splits.
    pub fn later(plan: &Plan, splits: u32) -> Self {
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
}

impl<Number: Copy> Walk<Number> {
    /// Takes the walk round each cycle, in the [`order`](super::order) of its spacing.
    pub fn add_to<Score: Total + From<Number>>(&self, order: &[u32], scores: &mut [Score]) {
        let Spacing { len, cycles, cycle_len, .. } = self.spacing;
        let (laps, rest) = (len / cycle_len as u64, len % cycle_len as u64);
        let (before_rest, in_rest) = order.split_at(cycle_len - rest as usize);
        for cycle in 0..cycles {
            let (starts, scores) = (&self.starts[cycle..], &mut scores[cycle..self.starts.len()]);
            let start = |seat: u32| starts[seat as usize].widened::<Score>();
            let step = |sum: Series<Score>, &seat: &u32| sum.after(1) + start(seat);

            // The walk sets out with what is under way at the last seat. A class counts once for
            // each time that its first seat is among the last `len`, over however many laps.
            let started_in = |seats: &[u32]| seats.iter().fold(Series::default(), step);
            let mut under_way = started_in(in_rest);
            if laps > 0 {
                let in_whole_laps = started_in(order).once_per_lap(laps, cycle_len);
                under_way = under_way.after(len - rest) + in_whole_laps;
            }

            // The classes that have just ended started `len` steps ago.
            for (seats, earlier) in [(order, in_rest), (&order[in_rest.len()..], before_rest)] {
                for (seat, &earlier) in seats.iter().zip(earlier) {
                    under_way = step(under_way, seat) - start(earlier).after(len);
                    scores[*seat as usize] += under_way.first;
                }
            }
        }
    }
}
