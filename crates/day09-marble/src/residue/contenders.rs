//! Finds the high score without finishing the players who cannot have it.

use std::cmp::Reverse;

use aoc_common::vector::VectorPath;
use itertools::Itertools;

use super::class::{Class, Splitter};
use super::copies::Copies;
use super::leaves::{Leaf, Orbit};
use super::plan::Plan;
use super::slots::Layout;
use super::workers::ROUNDS_WORTH_THREADS;
use super::{NARROW_DEPTH, tape};

/// Following one seat's copies alone costs about this many times its share of following them all.
const COST_OF_SINGLING_OUT: usize = 4;

/// Whether [`high_score`] suits the game. A game worth threads is quicker with them. Below that,
/// a deep game empties its 32-bit slots many times, which is quick only if there are few.
pub fn suits(plan: &Plan) -> bool {
    plan.depth() <= NARROW_DEPTH || plan.rounds < ROUNDS_WORTH_THREADS && plan.seats <= 2000
}

/// The plan has to be one that this [`suits`].
pub fn high_score(plan: &Plan, path: VectorPath) -> i64 {
    let (orbit, layout) = (Orbit::<i32, 2>::new(plan), Layout::new(plan));
    let mut ceilings = plan.starting_scores::<i64>();
    let mut splitter = Splitter::new(plan);
    let open = splitter.descend(Class::ALL_ROUNDS, 0, plan.depth(), &mut ceilings);
    let leaves = orbit.leaves(&open, &layout);
    splitter.deal(&mut ceilings);

    let batches = leaves.chunks(plan.leaf_level().most_leaves::<i32>());
    let mut slots = vec![0; layout.slot_count()];
    for batch in batches.clone() {
        path.run(
            #[inline(always)]
            || orbit.add_estimates(batch, &mut slots),
        );
        layout.collect(&mut slots, &mut ceilings);
    }

    let score = |seat: usize| ceilings[seat] - excess(&orbit, &leaves, layout.slots_of(seat));
    let favourite = ceilings.iter().position_max().unwrap_or(0);
    let mut best = score(favourite);
    let mut contenders = ceilings.iter().positions(|&ceiling| ceiling > best).collect_vec();
    contenders.retain(|&seat| seat != favourite);

    if contenders.len() * COST_OF_SINGLING_OUT > plan.seats {
        let copies = Copies::new(&orbit);
        for batch in batches {
            path.run(
                #[inline(always)]
                || copies.follow(batch, &mut slots),
            );
            layout.collect(&mut slots, &mut ceilings);
        }
        return ceilings.into_iter().fold(best, i64::max);
    }
    contenders.sort_unstable_by_key(|&seat| Reverse(ceilings[seat]));
    for seat in contenders {
        if ceilings[seat] > best {
            best = best.max(score(seat));
        }
    }
    best
}

/// How far the estimates in some slots are above the marbles.
fn excess(orbit: &Orbit<i32, 2>, leaves: &[Leaf<i32>], slots: impl Iterator<Item = usize>) -> i64 {
    let mut excess = 0;
    for slot in slots {
        for leaf in leaves {
            let member = slot.wrapping_sub(leaf.slot);
            if member < leaf.len && orbit.is_copy(leaf.phase + member) {
                let hop = orbit.hop(leaf.phase + member, leaf.shift);
                excess += hop.estimate - tape::marble_at(hop.source as u64);
            }
        }
    }
    excess
}
