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

use num_traits::Zero;

use super::classes::series::Total;
use super::classes::{Plan, Spacing};
use super::lanes::LANES;

/// The seats of cycle 0, as a class visits them. Adding `c` to each gives those of cycle `c`.
///
/// ```text
/// for n in 0..cycle_len:
///     order[n] = n * spacing.seats mod seats
/// ```
#[inline(always)]
pub fn order(plan: &Plan, spacing: &Spacing) -> Vec<u32> {
    // This is `ring::forward` without its branches, so that it compiles to vectors.
    let forward = |seat: u32, by: u32| (seat + by).min((seat + by).wrapping_sub(plan.seats as u32));
    let (mut seats, mut per_vector) = ([0; 16], 0);
    for seat in &mut seats {
        (*seat, per_vector) = (per_vector, forward(per_vector, spacing.seats as u32));
    }
    let mut order = vec![0; spacing.cycle_len.next_multiple_of(seats.len())];
    for vector in order.as_chunks_mut().0 {
        *vector = seats;
        seats.iter_mut().for_each(|seat| *seat = forward(*seat, per_vector));
    }
    order.truncate(spacing.cycle_len);
    order
}

/// Which slots stand for which seats, in the leaves of one game.
pub struct Slots {
    /// The seats of cycle 0, in the order of their slots.
    pub order: Vec<u32>,
    cycles: usize,
    /// The slots of one cycle, with its spare ones.
    per_cycle: usize,
    /// `1 / cycles`, rounded up to [`FRACTION_BITS`].
    per_cycles: u64,
    /// The share of a lap from a seat's slot to that of the next seat in its cycle, likewise.
    to_next_seat: u64,
}

/// Enough for a fraction's product with any seat to be right to within one seat in a million.
const FRACTION_BITS: u32 = 42;

impl Slots {
    #[inline(always)]
    pub fn new(plan: &Plan) -> Self {
        let Spacing { cycles, cycle_len, len, .. } = plan.leaves;
        let order = order(plan, &plan.leaves);
        // A search would stop early, but this sum compiles to vectors.
        let is_next = |(slot, &seat)| if seat == cycles as u32 { slot } else { 0 };
        let next_seat: u32 = (0..).zip(&order).map(is_next).sum();
        let fraction = |part: u64, whole: usize| (part << FRACTION_BITS).div_ceil(whole as u64);
        Self {
            order,
            cycles,
            per_cycle: cycle_len + len as usize,
            per_cycles: fraction(1, cycles),
            to_next_seat: fraction(next_seat.into(), cycle_len),
        }
    }

    /// The first slot that stands for a seat, or for the seat of a round below 2^20.
    ///
    /// ```text
    /// cycle = seat mod cycles
    /// slot  = cycle * per_cycle + (seat / cycles * the slot of seat `cycles`) mod cycle_len
    /// ```
    ///
    /// Fractions stand in for the divisions, so that a loop of these compiles to vectors.
    #[inline(always)]
    pub fn first_of(&self, seat: u32) -> u32 {
        let moves = (u64::from(seat) * self.per_cycles) >> FRACTION_BITS;
        let share_of_lap = moves * self.to_next_seat % (1 << FRACTION_BITS);
        let in_cycle = (share_of_lap * self.order.len() as u64) >> FRACTION_BITS;
        (seat - moves as u32 * self.cycles as u32) * self.per_cycle as u32 + in_cycle as u32
    }

    /// Every slot that stands for `seat`.
    #[inline(always)]
    pub fn all_of(&self, seat: usize) -> impl DoubleEndedIterator<Item = u32> {
        let end = (seat % self.cycles + 1) * self.per_cycle;
        (self.first_of(seat as u32)..end as u32).step_by(self.order.len())
    }

    /// How many slots there are, with room for the last vectors to overhang.
    pub fn count(&self) -> usize {
        self.cycles * self.per_cycle + 2 * LANES
    }

    /// Adds each slot's sum to its seat's score.
    pub fn add_to_scores<Sum: Copy + Zero, Score: Total + From<Sum>>(
        &self,
        sums: &[Sum],
        scores: &mut [Score],
    ) {
        for (cycle, sums) in sums.chunks(self.per_cycle).take(self.cycles).enumerate() {
            // Of many cycles, most have no leaf.
            if sums.iter().all(|&sum| sum.is_zero()) {
                continue;
            }
            let scores = &mut scores[cycle..];
            for lap in sums.chunks(self.order.len()) {
                for (&sum, &seat) in lap.iter().zip(&self.order) {
                    scores[seat as usize] += sum.into();
                }
            }
        }
    }
}
