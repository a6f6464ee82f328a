//! Deals out all the closed classes of one depth in one pass round the seats.
//!
//! A closed class gives `first` to its first seat, `first + rise` to the next seat on its tour, and
//! so on for `len` seats.

use std::iter;
use std::ops::{Add, Sub};

use aoc_common::ring;

use super::class::Class;
use super::lanes::Int;
use super::plan::{Depth, Plan};

/// Marbles that rise evenly. The sum of several such series is another.
#[derive(Clone, Copy)]
pub struct Series<Total> {
    pub first: Total,
    pub rise: Total,
}

pub struct Ledger<'a, Total> {
    plan: &'a Plan,
    depth: Depth,
    /// How many seats `len` members take a class on.
    seat_span: usize,
    /// The sum of the classes that start at each seat.
    starts: Vec<Series<Total>>,
}

impl<'a, Total: Int> Ledger<'a, Total> {
    #[inline(always)]
    pub fn new(plan: &'a Plan, depth: usize) -> Self {
        let depth = plan.depths[depth];
        let seat_span = plan.seat_of(depth.len * depth.round_gap);
        Self { plan, depth, seat_span, starts: vec![Series::of(0, 0); plan.seats] }
    }

    /// A function that notes a closed class, given the marble that its first round removes. Each
    /// later round removes `rise` more than the one before.
    #[inline(always)]
    pub fn recorder(&mut self, rise: i64, scores: &mut [Total]) -> impl FnMut(&Class, i64) {
        let Self { seat_span, depth: Depth { len, long_before, .. }, .. } = *self;
        let starts = &mut self.starts[..scores.len()];
        move |class, marble| {
            starts[class.seat] = starts[class.seat] + Series::of(marble, rise);
            // Dealing a long class's last member now leaves all classes the same length.
            if class.round < long_before {
                let seat = ring::forward(class.seat, seat_span, scores.len());
                scores[seat] += Total::of(marble + rise * len as i64);
            }
        }
    }

    /// Notes the classes that start in rounds 0, 1, 2 and so on. Their seats are consecutive, so
    /// this does as vectors what a [`recorder`](Self::recorder) does one by one.
    #[inline(always)]
    pub fn record_from_round_0(&mut self, classes: &[Series<u16>], scores: &mut [Total]) {
        let (Depth { len, long_before, .. }, seats) = (self.depth, self.plan.seats);
        let widen = |class: &Series<u16>| Series::of(class.first.into(), class.rise.into());
        for lap in classes.chunks(seats) {
            for (start, class) in self.starts.iter_mut().zip(lap) {
                *start = *start + widen(class);
            }
        }
        let long = &classes[..long_before as usize];
        let (this_lap, later) = long.split_at(long.len().min(seats - self.seat_span));
        let laps = later.chunks(seats).map(|lap| (0, lap));
        for (first_seat, lap) in iter::once((self.seat_span, this_lap)).chain(laps) {
            for (score, class) in scores[first_seat..].iter_mut().zip(lap) {
                *score += widen(class).after(len).first;
            }
        }
    }

    /// Adds the marbles of all the classes that were noted to `scores`.
    #[inline(always)]
    pub fn deal(&self, scores: &mut [Total]) {
        let Depth { len, cycles, cycle_len, .. } = self.depth;
        let tour = self.plan.tour(&self.depth);
        let (laps, rest) = (len / cycle_len as u64, (len % cycle_len as u64) as usize);
        // For each seat of the tour, the one that lies `len` seats back.
        let back = [&tour[cycle_len - rest..], &tour[..cycle_len - rest]].concat();

        for cycle in 0..cycles {
            let (starts, scores) = (&self.starts[cycle..], &mut scores[cycle..]);
            let walk_on = |sum: Series<Total>, &seat: &u32| sum.after(1) + starts[seat as usize];
            let walk = |seats: &[u32]| seats.iter().fold(Series::of(0, 0), walk_on);
            // The walk picks up from the end of the tour. A class is under way there once for each
            // time that its first seat is among the last `len`, over however many laps.
            let mut under_way = walk(&back[..rest]);
            if laps > 0 {
                let whole_laps = walk(&tour).staggered(laps, cycle_len);
                under_way = under_way.after(len - rest as u64) + whole_laps;
            }
            for (&seat, &back) in tour.iter().zip(&back) {
                let change = starts[seat as usize] - starts[back as usize].after(len);
                under_way = under_way.after(1) + change;
                scores[seat as usize] += under_way.first;
            }
        }
    }
}

impl<Total: Int> Series<Total> {
    #[inline(always)]
    fn of(first: i64, rise: i64) -> Self {
        Self { first: Total::of(first), rise: Total::of(rise) }
    }

    /// What is left once `members` marbles have been given.
    #[inline(always)]
    fn after(self, members: u64) -> Self {
        Self { first: self.first + self.rise * Total::of(members as i64), ..self }
    }

    /// The sum of `times` copies, each `gap` members further on than the last.
    #[inline(always)]
    fn staggered(self, times: u64, gap: usize) -> Self {
        let times = Total::of(times as i64);
        let gaps = (times * (times - Total::one())) >> 1;
        let climb = gaps * Total::of(gap as i64) * self.rise;
        Self { first: times * self.first + climb, rise: times * self.rise }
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
