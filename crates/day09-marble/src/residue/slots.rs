//! Lays the seats out in the order that leaves visit them, so that a leaf's seats are consecutive.
//!
//! Each cycle of seats is followed by spare slots, which stand for its further laps. No leaf has
//! to wrap round.

use super::plan::Plan;
use super::{Int, VECTOR};

pub struct Layout<'a> {
    plan: &'a Plan,
    slot_of_seat: Vec<u32>,
    /// The slots of one cycle, with its spare ones.
    cycle_slots: usize,
}

impl<'a> Layout<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let level = plan.leaf_level();
        let cycle_slots = level.cycle_len + level.len as usize;
        let mut slot_of_seat = vec![0; plan.seats];
        for cycle in 0..level.cycles {
            for (step, seat) in plan.tour(level, cycle).take(level.cycle_len).enumerate() {
                slot_of_seat[seat] = (cycle * cycle_slots + step) as u32;
            }
        }
        Self { plan, slot_of_seat, cycle_slots }
    }

    #[inline(always)]
    pub fn slot(&self, seat: usize) -> usize {
        self.slot_of_seat[seat] as usize
    }

    /// How many slots there are, with room for a last vector to overhang.
    pub fn slot_count(&self) -> usize {
        self.plan.leaf_level().cycles * self.cycle_slots + VECTOR
    }

    /// Every slot that stands for `seat`.
    #[inline(always)]
    pub fn slots_of(&self, seat: usize) -> impl Iterator<Item = usize> {
        let level = self.plan.leaf_level();
        let cycle_end = (seat % level.cycles + 1) * self.cycle_slots;
        (self.slot(seat)..cycle_end).step_by(level.cycle_len)
    }

    /// Moves what each slot holds to its seat's score.
    pub fn collect<Lane: Int, Total: Int>(&self, slots: &mut [Lane], scores: &mut [Total]) {
        let level = self.plan.leaf_level();
        for (cycle, slots) in slots.chunks(self.cycle_slots).take(level.cycles).enumerate() {
            for (first, seat) in (0..level.cycle_len).zip(self.plan.tour(level, cycle)) {
                let (mut slot, mut sum) = (first, Total::zero());
                while let Some(marbles) = slots.get(slot) {
                    sum += Total::of(marbles.as_());
                    slot += level.cycle_len;
                }
                scores[seat] += sum;
            }
        }
        slots.fill(Lane::zero());
    }
}
