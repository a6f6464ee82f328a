//! Ceilings and single scores where each seat takes some hundreds of turns, as in most real games.

use aoc_common::vector::VectorPath;

use super::hop::{self, Unknown};
use super::leaves::Leaf;
use super::plan::{PLACE_GAP, Plan};
use super::slots::Layout;
use super::{discounts, opening, rule};

/// In leaves of fewer members, the discounts are too small to be worth working out.
const LEN_WORTH_DISCOUNTS: u64 = 8;

pub struct ManySeats<'a> {
    plan: &'a Plan,
    path: VectorPath,
    layout: Layout<'a>,
    leaves: Vec<Leaf<i32>>,
    /// Each seat's score, with every member of a leaf counted at the ceiling of its place.
    loose_ceilings: Vec<i64>,
}

impl<'a> ManySeats<'a> {
    /// The plan has to be one of depth 0.
    pub fn new(plan: &'a Plan, path: VectorPath) -> Self {
        let loose_ceilings = opening::scores(plan, Unknown::Ceiling, path);
        let (layout, leaves) = opening::leaves(plan, path);
        Self { plan, path, layout, leaves, loose_ceilings }
    }

    pub fn ceilings(&self) -> Vec<i64> {
        let mut ceilings = self.loose_ceilings.clone();
        // Where there are several cycles, most have no leaf. The loose ceilings of their seats are
        // exact already, and among the highest, so discounts would rule out little more.
        let depth = self.plan.leaf_depth();
        if depth.cycles == 1 && depth.len >= LEN_WORTH_DISCOUNTS {
            self.path.run(
                #[inline(always)]
                || discounts::subtract(self.plan, &self.layout, &self.leaves, &mut ceilings),
            );
        }
        ceilings
    }

    pub fn score(&self, seat: usize) -> i64 {
        let mut score = self.loose_ceilings[seat];
        for slot in self.layout.slots_of(seat) {
            for leaf in &self.leaves {
                let member = (slot as u32).wrapping_sub(leaf.slot);
                if member < leaf.len.into() {
                    let place = leaf.first_place() + PLACE_GAP * u64::from(member);
                    score += hop::marble_at(place) - i64::from(rule::ceiling(place as i32));
                }
            }
        }
        score
    }
}
