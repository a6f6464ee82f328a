//! Section 7: finds the high score without finishing the seats that cannot have it.
//!
//! Nobody asks who the winner is, so here the seats are numbered in the order of their slots.

pub mod discounts;
pub mod finish;

use aoc_common::vector::VectorPath;

use super::classes::Plan;
use super::leaves::FirstLeaves;
use super::seats::{Slots, walk};
use finish::Rounds;

/// In leaves of fewer rounds, the discounts are too small to be worth working out.
pub const LEN_WORTH_DISCOUNTS: u64 = 8;

/// A ceiling gets further from the score with each round that its seat scores in. Past this many,
/// the discounts are worth a third lookup.
pub const SEAT_ROUNDS_WORTH_THREE_LOOKUPS: u64 = 1500;

/// The plan has to be one of two splits.
pub fn find(plan: &Plan, path: VectorPath) -> i64 {
    let mut seats = Seats::discounted(plan, path);
    let (mut rounds, mut best) = (Rounds::NEW, 0);
    loop {
        let (seat, ceiling) = seats.highest();
        if ceiling == best {
            return best;
        }
        best = best.max(seats.finish(seat, best, &mut rounds));
    }
}

/// What is known of the seats so far.
pub struct Seats {
    pub ceilings: Vec<i64>,
    /// What each slot has taken off its seat's ceiling. It is empty until there are discounts.
    discounts: Vec<i32>,
    slots: Slots,
    leaves: FirstLeaves,
    path: VectorPath,
}

impl Seats {
    /// The seats, with whatever discounts suit the game.
    pub fn discounted(plan: &Plan, path: VectorPath) -> Self {
        let mut seats = Self::new(plan, path);
        // Of several cycles, most have no leaf. Their seats' ceilings are exact and are the
        // highest, so discounts would rule out no more.
        if plan.leaves.cycles == 1 && plan.leaves.len >= LEN_WORTH_DISCOUNTS {
            let is_few = plan.rounds > SEAT_ROUNDS_WORTH_THREE_LOOKUPS * plan.seats as u64;
            seats.discount(plan, if is_few { 3 } else { 2 });
        }
        seats
    }

    /// The first ceilings, which have each round of a leaf at the count for its place.
    pub fn new(plan: &Plan, path: VectorPath) -> Self {
        path.run(
            #[inline(always)]
            || {
                let slots = Slots::new(plan);
                let ceilings =
                    walk::first_scores(plan, &plan.leaves, slots.order(), finish::counts_from);
                let leaves = FirstLeaves::new(plan, &slots);
                Self { ceilings, discounts: Vec::new(), slots, leaves, path }
            },
        )
    }

    /// Takes off the discounts for 2 or 3 `lookups`, once. The seats have to form one cycle.
    pub fn discount(&mut self, plan: &Plan, lookups: u32) {
        let by_slot = if lookups == 2 { discounts::by_slot::<2> } else { discounts::by_slot::<3> };
        self.discounts = by_slot(plan, &self.leaves, self.slots.count(), self.path);
        self.path.run(
            #[inline(always)]
            || {
                for lap in self.discounts.chunks(plan.seats) {
                    let seats = self.ceilings.iter_mut().zip(lap);
                    seats.for_each(|(ceiling, &discount)| *ceiling -= i64::from(discount));
                }
            },
        );
    }

    /// The seat with the highest ceiling, and that ceiling.
    fn highest(&self) -> (usize, i64) {
        // With the seat in the low bits, one maximum finds both.
        let bits = self.ceilings.len().ilog2() + 1;
        let both = (0..).zip(&self.ceilings).map(|(seat, &ceiling)| ceiling << bits | seat);
        let both = self.path.run(
            #[inline(always)]
            || both.fold(0, i64::max),
        );
        (both as usize % (1 << bits), both >> bits)
    }

    /// Lowers a seat's ceiling to its score, or only until it is down to `best`, and returns it.
    pub fn finish(&mut self, seat: usize, best: i64, rounds: &mut Rounds) -> i64 {
        let ceiling = &mut self.ceilings[seat];
        // The last slots have the latest rounds, which are the furthest below their counts.
        for slot in self.slots.all_of(seat).rev() {
            let discount = self.discounts.get(slot as usize).copied().unwrap_or(0);
            *ceiling += i64::from(discount - rounds.below_counts(&self.leaves, slot, self.path));
            if *ceiling <= best {
                break;
            }
        }
        *ceiling
    }
}
