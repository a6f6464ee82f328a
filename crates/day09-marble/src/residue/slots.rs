//! Lays the seats out in the order that leaves visit them, so that a leaf's seats are consecutive.
//!
//! A *slot* holds a sum for one seat. Each cycle's slots are followed by spare ones for its further
//! laps, so that no leaf has to wrap round. With 10 seats and leaves of 4 members:
//!
//! ```text
//! slot   0  1  2  3  4  5  6  7  8  9  10  11  12  13
//! seat   0  9  8  7  6  5  4  3  2  1   0   9   8   7
//! ```

use num_traits::{AsPrimitive, Zero};

use super::lanes::{Int, VECTOR};
use super::plan::Plan;

pub struct Layout<'a> {
    plan: &'a Plan,
    /// The seats of the first cycle, by slot.
    tour: Vec<u32>,
    slot_of_seat: Vec<u32>,
    /// The slots of one cycle, with its spare ones.
    cycle_slots: usize,
}

impl<'a> Layout<'a> {
    #[inline(always)]
    pub fn new(plan: &'a Plan) -> Self {
        let depth = plan.leaf_depth();
        let cycle_slots = depth.cycle_len + depth.len as usize;
        let mut slot_of_seat = vec![0; plan.seats];
        let tour = plan.tour(depth);
        for cycle in 0..depth.cycles {
            for (slot, &seat) in (cycle * cycle_slots..).zip(&tour) {
                slot_of_seat[cycle + seat as usize] = slot as u32;
            }
        }
        Self { plan, tour, slot_of_seat, cycle_slots }
    }

    #[inline(always)]
    pub fn slot(&self, seat: usize) -> usize {
        self.slot_of_seat[seat] as usize
    }

    /// How many slots there are, with room for a last vector to overhang.
    pub fn slot_count(&self) -> usize {
        self.plan.leaf_depth().cycles * self.cycle_slots + VECTOR
    }

    /// Every slot that stands for `seat`.
    #[inline(always)]
    pub fn slots_of(&self, seat: usize) -> impl Iterator<Item = usize> {
        let depth = self.plan.leaf_depth();
        let cycle_end = (seat % depth.cycles + 1) * self.cycle_slots;
        (self.slot(seat)..cycle_end).step_by(depth.cycle_len)
    }

    /// Moves what each slot holds to its seat's score, at `unit` marbles apiece.
    #[inline(always)]
    pub fn collect<Lane: Zero + AsPrimitive<i64>, Total: Int>(
        &self,
        slots: &mut [Lane],
        unit: i64,
        scores: &mut [Total],
    ) {
        let depth = self.plan.leaf_depth();
        for (cycle, slots) in slots.chunks(self.cycle_slots).take(depth.cycles).enumerate() {
            let scores = &mut scores[cycle..];
            for lap in slots.chunks(depth.cycle_len) {
                for (marbles, &seat) in lap.iter().zip(&self.tour) {
                    scores[seat as usize] += Total::of(marbles.as_() * unit);
                }
            }
        }
        slots.fill(Lane::zero());
    }
}
