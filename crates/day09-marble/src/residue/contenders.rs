//! Finds the high score without finishing the players who cannot have it.

use super::class::Class;
use super::leaves::{self, Leaf};
use super::opening::{self, OpenMarbles};
use super::plan::{Plan, STRIDE};
use super::slots::Layout;
use super::{discounts, hop, tape};

/// A seat's ceiling grows looser with each of its turns. Past this many, so many seats contend that
/// finishing all of them together is quicker.
const MOST_TURNS: u64 = 4000;

/// In leaves of fewer members, the discounts are too small to be worth working out.
const LEN_WORTH_DISCOUNTS: u64 = 8;

/// Whether [`high_score`] suits the game.
pub fn suits(plan: &Plan) -> bool {
    plan.depth() == 0 && plan.rounds <= MOST_TURNS * plan.seats as u64
}

/// The plan has to be one that this [`suits`].
#[inline(always)]
pub fn high_score(plan: &Plan) -> i64 {
    let field = Field::new(plan);
    let (mut ceilings, mut best) = (field.ceilings(), 0);
    loop {
        let highest = ceilings.iter().copied().fold(best, i64::max);
        if highest == best {
            return best;
        }
        let seat = ceilings.iter().position(|&ceiling| ceiling == highest).unwrap_or(0);
        ceilings[seat] = field.score(seat);
        best = best.max(ceilings[seat]);
    }
}

/// All the seats of a game of depth 0, after its opening.
pub struct Field<'a> {
    plan: &'a Plan,
    layout: Layout<'a>,
    open: Vec<Class>,
    leaves: Vec<Leaf<i32>>,
    /// Each seat's score, if every open class removed marbles as high as their ceilings.
    loose_ceilings: Vec<i64>,
}

impl<'a> Field<'a> {
    #[inline(always)]
    pub fn new(plan: &'a Plan) -> Self {
        let (open, layout) = (opening::open_classes(plan), Layout::new(plan));
        let leaves = leaves::on_orbit::<i32, 2>(plan, &open, &layout);
        let loose_ceilings = opening::scores(plan, OpenMarbles::Ceilings);
        Self { plan, layout, open, leaves, loose_ceilings }
    }

    /// For each seat, a number that its score does not exceed.
    #[inline(always)]
    pub fn ceilings(&self) -> Vec<i64> {
        let mut ceilings = self.loose_ceilings.clone();
        // Where there are several cycles, most have no open class, and their seats lead as it is.
        let level = self.plan.leaf_level();
        if level.cycles == 1 && level.len >= LEN_WORTH_DISCOUNTS {
            discounts::subtract(self.plan, &self.layout, &self.leaves, &mut ceilings);
        }
        ceilings
    }

    /// The exact score of one seat.
    pub fn score(&self, seat: usize) -> i64 {
        let mut score = self.loose_ceilings[seat];
        for slot in self.layout.slots_of(seat) {
            for (class, leaf) in self.open.iter().zip(&self.leaves) {
                let member = slot.wrapping_sub(leaf.slot);
                if member < leaf.len {
                    let place = class.place + STRIDE * member as u64;
                    score += hop::marble_at(place) - tape::ceiling(place as i64);
                }
            }
        }
        score
    }
}
