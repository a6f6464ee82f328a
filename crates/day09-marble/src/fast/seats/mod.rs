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
    order: Vec<u32>,
    cycles: usize,
    /// The slots of one cycle, with its spare ones.
    per_cycle: usize,
}

impl Slots {
    #[inline(always)]
    pub fn new(plan: &Plan) -> Self {
        let Spacing { cycles, cycle_len, len, .. } = plan.leaves;
        Self { order: order(plan, &plan.leaves), cycles, per_cycle: cycle_len + len as usize }
    }

    /// The first slot that stands for each seat.
    pub fn by_seat(&self) -> Vec<u32> {
        let mut by_seat = vec![0; self.cycles * self.order.len()];
        for cycle in 0..self.cycles {
            for (slot, &seat) in (cycle * self.per_cycle..).zip(&self.order) {
                by_seat[cycle + seat as usize] = slot as u32;
            }
        }
        by_seat
    }

    /// A function that gives `by_seat()[round mod seats]` for a round below 1,369. It has no list
    /// to build and no division, so it compiles to vectors.
    #[inline(always)]
    pub fn of_early_round(&self) -> impl Fn(u32) -> u32 {
        let (cycles, per_cycle) = (self.cycles as u32, self.per_cycle as u32);
        // With one cycle, round `r` has slot `r * (seat 1's slot) mod seats`. As a 32-bit fraction
        // of a lap, whole laps drop out of that product. With more cycles, seat `cycles` stands for
        // seat 1, and `r / cycles` for `r`.
        let slots =
            (0..).zip(&self.order).map(|(slot, &seat)| if seat == cycles { slot } else { 0 });
        let lap = self.order.len() as u64;
        let fraction = (u64::from(slots.sum::<u32>()) << 32).div_ceil(lap) as u32;
        // Multiplying by this divides exactly, because 1369 * 1369 is below 2^21.
        let per_cycles = (1_u32 << 21).div_ceil(cycles);
        move |round| {
            let moves = (round * per_cycles) >> 21;
            let in_cycle = (u64::from(moves.wrapping_mul(fraction)) * (lap as u32 as u64)) >> 32;
            (round - moves * cycles) * per_cycle + in_cycle as u32
        }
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
