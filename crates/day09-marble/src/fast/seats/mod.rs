//! Section 5: the order in which classes visit the seats.
//!
//! A *slot* holds a sum for one seat, and the slots are in that order, so a class adds to
//! consecutive ones. Each cycle's slots are followed by spare ones for its further laps, so that no
//! leaf has to wrap round. With 10 seats, 1,369 rounds later is 9 seats on. For leaves of 4 rounds:
//!
//! ```text
//! slot   0  1  2  3  4  5  6  7  8  9  10  11  12  13
//! seat   0  9  8  7  6  5  4  3  2  1   0   9   8   7
//! ```

pub mod walk;

use super::classes::{Plan, Spacing};
use super::lanes::{Int, LANES};

/// The seats of cycle 0, as a class visits them. Adding `c` to each gives those of cycle `c`.
///
/// ```text
/// for step in 0..cycle_len:
///     order[step] = step * spacing.seats mod seats
/// ```
#[inline(always)]
pub fn order(plan: &Plan, spacing: &Spacing) -> Vec<u32> {
    let seats = plan.seats as u32;
    // This is `ring::forward` without its branches, so that the loop compiles to vectors.
    let forward = |seat: u32, by: u32| (seat + by).min((seat + by).wrapping_sub(seats));
    let mut order = vec![0; spacing.cycle_len];
    // Each pass moves on all the seats so far, where one by one each would wait for the last.
    let (mut known, mut by) = (1, spacing.seats as u32);
    while known < order.len() {
        let (earlier, later) = order.split_at_mut(known);
        later.iter_mut().zip(earlier).for_each(|(seat, from)| *seat = forward(*from, by));
        (known, by) = (2 * known, forward(by, by));
    }
    order
}

/// Which slots stand for which seats, in the leaves of one game.
pub struct Slots {
    order: Vec<u32>,
    by_seat: Vec<u32>,
    cycles: usize,
    /// The slots of one cycle, with its spare ones.
    per_cycle: usize,
}

impl Slots {
    #[inline(always)]
    pub fn new(plan: &Plan) -> Self {
        let Spacing { cycles, cycle_len, len, .. } = plan.leaves;
        let (order, per_cycle) = (order(plan, &plan.leaves), cycle_len + len as usize);
        let mut by_seat = vec![0; plan.seats];
        for cycle in 0..cycles {
            for (slot, &seat) in (cycle * per_cycle..).zip(&order) {
                by_seat[cycle + seat as usize] = slot as u32;
            }
        }
        Self { order, by_seat, cycles, per_cycle }
    }

    /// The first slot that stands for `seat`.
    #[inline(always)]
    pub fn of(&self, seat: usize) -> u32 {
        self.by_seat[seat]
    }

    /// The seats of cycle 0, in the order of their slots.
    #[inline(always)]
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// Every slot that stands for the `nth` seat, in the order of the slots.
    #[inline(always)]
    pub fn all_of(&self, nth: usize) -> impl DoubleEndedIterator<Item = u32> {
        let (cycle, step) = (nth / self.order.len(), nth % self.order.len());
        let start = cycle * self.per_cycle;
        ((start + step) as u32..(start + self.per_cycle) as u32).step_by(self.order.len())
    }

    /// How many slots there are, with room for a last vector to overhang.
    pub fn count(&self) -> usize {
        self.cycles * self.per_cycle + LANES
    }

    /// Adds each slot's sum to its seat's score.
    #[inline(always)]
    pub fn add_to_scores<Lane: Int, Total: Int>(&self, sums: &[Lane], scores: &mut [Total]) {
        for (cycle, sums) in sums.chunks(self.per_cycle).take(self.cycles).enumerate() {
            let scores = &mut scores[cycle..];
            for lap in sums.chunks(self.order.len()) {
                for (sum, &seat) in lap.iter().zip(&self.order) {
                    scores[seat as usize] += Total::of(sum.as_());
                }
            }
        }
    }
}
