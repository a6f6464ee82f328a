//! Section 7: finds the high score without finishing the seats that cannot have it.
//!
//! Nobody asks who the winner is, so here the seats are numbered in the order of their slots.

pub mod discounts;
pub mod finish;

use aoc_common::vector::VectorPath;

use super::classes::Plan;
use super::classes::first::{AT_MOST, OPEN, OPEN_CLASSES, PADDED};
use super::seats::Slots;
use super::seats::walk::First;
use finish::Rounds;

/// In leaves of fewer rounds, the discounts are too small to be worth working out.
pub const LEN_WORTH_DISCOUNTS: u64 = 8;

/// The plan has to be one of two splits.
pub fn find(plan: &Plan, path: VectorPath) -> i64 {
    let mut seats = path.run(
        #[inline(always)]
        || Seats::new(plan),
    );
    // Of several cycles, most have no leaf. Their seats' ceilings are exact and are the highest, so
    // discounts would rule out no more.
    if plan.leaves.cycles == 1 && plan.leaves.len >= LEN_WORTH_DISCOUNTS {
        path.run(
            #[inline(always)]
            || seats.discount(plan),
        );
    }
    path.run(
        #[inline(always)]
        || seats.high_score(),
    )
}

/// What is known of the seats so far.
pub struct Seats {
    pub ceilings: Vec<i64>,
    /// What each slot has taken off its seat's ceiling. It is empty until there are discounts.
    pub discounts: Vec<i32>,
    pub slots: Slots,
    pub leaves: Leaves,
}

/// What the game makes of the [`OPEN_CLASSES`]. Leaves of no rounds make up whole vectors.
pub struct Leaves {
    pub lens: [u16; PADDED],
    pub slots: [u32; PADDED],
}

impl Seats {
    /// The first ceilings, which have each round of a leaf at the count for its place.
    #[inline(always)]
    pub fn new(plan: &Plan) -> Self {
        let slots = Slots::new(plan);
        let ceilings = First::new(plan, plan.leaves, &AT_MOST).in_order(&slots.order);
        let mut leaves = Leaves { lens: [0; _], slots: [0; _] };
        for (leaf, &round) in OPEN_CLASSES.rounds.iter().enumerate() {
            leaves.lens[leaf] = plan.leaves.len_from(round.into()) as u16;
            leaves.slots[leaf] = slots.first_of(round.into());
        }
        leaves.lens[OPEN..].fill(0);
        Self { ceilings, discounts: Vec::new(), slots, leaves }
    }

    /// Takes off the discounts, once. The seats have to form one cycle.
    #[inline(always)]
    pub fn discount(&mut self, plan: &Plan) {
        self.discounts = discounts::by_slot(plan, &self.leaves, self.slots.count());
        for lap in self.discounts.chunks(plan.seats) {
            let seats = self.ceilings.iter_mut().zip(lap);
            seats.for_each(|(ceiling, &discount)| *ceiling -= i64::from(discount));
        }
    }

    /// Finishes seats until no ceiling is above the best score.
    #[inline(always)]
    fn high_score(&mut self) -> i64 {
        let (mut rounds, mut best) = (Rounds::new(), 0);
        loop {
            let (seat, ceiling) = self.highest();
            if ceiling == best {
                return best;
            }
            best = best.max(self.finish(seat, best, &mut rounds));
        }
    }

    /// The seat with the highest ceiling, and that ceiling.
    #[inline(always)]
    fn highest(&self) -> (usize, i64) {
        // With the seat in the low bits, one maximum finds both.
        let bits = self.ceilings.len().ilog2() + 1;
        let mut both = 0;
        for (seat, &ceiling) in (0..).zip(&self.ceilings) {
            both = i64::max(both, ceiling << bits | seat);
        }
        (both as usize % (1 << bits), both >> bits)
    }

    /// Lowers a seat's ceiling to its score, or only until it is down to `best`, and returns it.
    #[inline(always)]
    pub fn finish(&mut self, seat: usize, best: i64, rounds: &mut Rounds) -> i64 {
        let ceiling = &mut self.ceilings[seat];
        // The last slots have the latest rounds, which are the furthest below their counts.
        for slot in self.slots.all_of(seat).rev() {
            let discount = self.discounts.get(slot as usize).copied().unwrap_or(0);
            *ceiling += i64::from(discount) - rounds.below_counts(&self.leaves, slot);
            if *ceiling <= best {
                rounds.waiting.len = 0;
                break;
            }
        }
        *ceiling -= rounds.follow_waiting(0);
        *ceiling
    }
}
