//! Section 7: finds the high score without finishing the seats that cannot have it.

pub mod discounts;
pub mod finish;

use aoc_common::vector::VectorPath;

use super::classes::Plan;
use super::classes::first::{AT_MOST, OPEN, OPEN_CLASSES};
use super::leaves::Leaves;
use super::seats::Slots;
use super::seats::walk::Walk;
use finish::Rounds;

/// In leaves of fewer rounds, the discounts are too small to be worth working out.
pub const LEN_WORTH_DISCOUNTS: u64 = 8;

/// In a game of more rounds, finishing one of only two seats takes as long as finding every score.
pub const MOST_ROUNDS_FOR_TWO_SEATS: u64 = 100_000;

/// Whether [`find`] can take the game, and is quicker than finding every score.
pub fn is_worth_ceilings(plan: &Plan) -> bool {
    plan.splits == 2 && (plan.seats > 2 || plan.rounds <= MOST_ROUNDS_FOR_TWO_SEATS)
}

/// The plan has to be one of two splits.
pub fn find(plan: &Plan, path: VectorPath) -> i64 {
    let mut seats = Seats::new(plan, path);
    // Of several cycles, most have no leaf. Their seats' ceilings are exact and are the highest, so
    // discounts would rule out no more.
    if plan.leaves.cycles == 1 && plan.leaves.len >= LEN_WORTH_DISCOUNTS {
        seats.discount(plan);
    }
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
    /// What each slot has added to its seat's ceiling. It is empty until there are discounts.
    pub changes: Vec<i32>,
    pub slots: Slots,
    pub leaves: Leaves,
    path: VectorPath,
}

impl Seats {
    /// The first ceilings, which have each round of a leaf at the count for its place.
    #[inline(always)]
    pub fn new(plan: &Plan, path: VectorPath) -> Self {
        let mut leaves = Leaves::NONE;
        let (slots, (walk, mut ceilings)) = path.run(
            #[inline(always)]
            || {
                let slots = Slots::new(plan);
                let classes = OPEN_CLASSES.rounds.iter().map(|&round| (round.into(), round.into()));
                leaves.fill(classes.take(OPEN), plan, &slots);
                (slots, Walk::first(plan, plan.leaves, &AT_MOST))
            },
        );
        walk.add_to(&slots.order, &mut ceilings);
        Self { ceilings, changes: Vec::new(), slots, leaves, path }
    }

    /// Takes off the discounts, once. The seats have to form one cycle.
    pub fn discount(&mut self, plan: &Plan) {
        self.changes = self.path.run(
            #[inline(always)]
            || discounts::by_slot(plan, &self.leaves, self.slots.count()),
        );
        self.slots.add_to_scores(&self.changes, &mut self.ceilings);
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
        let mut ceiling = self.ceilings[seat];
        // The last slots have the latest rounds, which are the furthest below their counts.
        for slot in self.slots.all_of(seat).rev() {
            let change = self.changes.get(slot as usize).copied().unwrap_or(0);
            ceiling -= i64::from(change) + rounds.below_counts(&self.leaves, slot, self.path);
            if ceiling <= best {
                break;
            }
        }
        self.ceilings[seat] = ceiling - rounds.follow_waiting(0);
        self.ceilings[seat]
    }
}
