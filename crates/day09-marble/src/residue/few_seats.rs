//! Ceilings and single scores where each seat takes thousands of turns, as with 460 players.
//!
//! The leaves' marbles are added exactly, and only the copies among their members are counted at
//! the ceilings of their sources. One more lookup then shows which of those sources are copies too,
//! and so lie far below their ceilings. That leaves about two seats to finish.

use std::mem;

use aoc_common::vector::VectorPath;

use super::copies::Copies;
use super::hop::{self, Hop, Unknown};
use super::lanes::LONG_VECTOR;
use super::leaves::Leaf;
use super::plan::{PLACE_GAP, Plan};
use super::rule::{self, PLAYED, READ, WRITTEN};
use super::slots::Layout;
use super::table::Table;
use super::{opening, sort};

/// What comes off the ceiling for member `t`, divided by `t`, if its source is a copy.
///
/// The member is at least `t` gaps along the tape, and two copies take it to a source at 16/37 of
/// 16/37 of that. One more takes the marble from 5/8 of the source down to 23/37 of 16/37 of it.
pub const DISCOUNT: u64 =
    PLACE_GAP * READ.pow(2) * (5 * WRITTEN.pow(2) / 8 - PLAYED * READ) / WRITTEN.pow(4);

pub struct FewSeats<'a> {
    plan: &'a Plan,
    path: VectorPath,
    layout: Layout<'a>,
    /// In order of their slots. With so few seats, many start at each.
    leaves: Vec<Leaf<i32>>,
    /// A seat has every `seats`th member of a leaf, so they are listed at that spacing.
    copies: Copies<i32>,
    /// Each seat's score, with every copy counted at the ceiling of its source.
    loose_ceilings: Vec<i64>,
}

impl<'a> FewSeats<'a> {
    /// The plan has to be one of depth 0, whose seats form one cycle.
    pub fn new(plan: &'a Plan, path: VectorPath) -> Self {
        let mut loose_ceilings = opening::scores(plan, Unknown::Nothing, path);
        let (layout, leaves) = opening::leaves(plan, path);
        let leaves = sort::roughly(&leaves, plan.seats, |leaf| leaf.slot as usize);
        let table = Table::short(plan, Unknown::Ceiling, path);
        let (mut slots, len) = (vec![0; layout.slot_count()], plan.leaf_depth().len as usize);
        path.run(
            #[inline(always)]
            || {
                for group in by_slot(&leaves) {
                    table.add_together(group, len, &mut slots);
                }
            },
        );
        layout.collect(&mut slots, 1, &mut loose_ceilings);
        let copies = Copies::new(&table, plan.seats);
        Self { plan, path, layout, leaves, copies, loose_ceilings }
    }

    pub fn ceilings(&self) -> Vec<i64> {
        let mut slots = vec![0; self.layout.slot_count() + LONG_VECTOR];
        self.path.run(
            #[inline(always)]
            || self.add_third_copies(&mut slots),
        );
        let mut ceilings = self.loose_ceilings.clone();
        self.layout.collect(&mut slots, -(DISCOUNT as i64), &mut ceilings);
        ceilings
    }

    /// For each member `t` whose source is a copy, adds `t` to its slot.
    #[inline(always)]
    fn add_third_copies(&self, slots: &mut [i32]) {
        // A source's offset within its round says whether it is a copy. The other rows get one that
        // is still too large once a leaf's has been added and a round taken off.
        const NO_OFFSET: u8 = 100;
        let len = self.plan.leaf_depth().len as usize;
        let mut offsets = vec![NO_OFFSET; hop::block(2) as usize + len + LONG_VECTOR];
        for (row, source) in self.copies.iter() {
            offsets[row] = (source as u32 % WRITTEN as u32) as u8;
        }
        // There are only 225 leaves, so a byte can count them.
        let mut counts = vec![[0_u8; LONG_VECTOR]; len.div_ceil(LONG_VECTOR)];
        for group in by_slot(&self.leaves) {
            for leaf in group {
                let moved = self.copies.moved(leaf).rem_euclid(WRITTEN as i32) as u8;
                let offsets = offsets[leaf.row.into()..].as_chunks::<LONG_VECTOR>().0;
                for (counts, offsets) in counts.iter_mut().zip(offsets) {
                    let mut sums = *counts;
                    for lane in 0..LONG_VECTOR {
                        let offset = offsets[lane] + moved;
                        let offset = offset.min(offset.wrapping_sub(WRITTEN as u8));
                        sums[lane] += u8::from(rule::is_copy(offset));
                    }
                    *counts = sums;
                }
            }
            let slots = &mut slots[group[0].slot as usize..];
            // The lanes past the last member get no weight.
            for (t, (slot, count)) in slots.iter_mut().zip(counts.as_flattened_mut()).enumerate() {
                let weight = if (t as i32) < len as i32 { t as i32 } else { 0 };
                *slot += weight * i32::from(mem::take(count));
            }
        }
    }

    /// The score of `seat`, or `rival` as soon as that is known to be no lower.
    pub fn score_if_over(&self, seat: usize, rival: i64) -> i64 {
        let (mut ceiling, mut places) = (self.loose_ceilings[seat], self.sources_of(seat));
        while !places.is_empty() {
            places.resize(places.len().next_multiple_of(LANES), NO_PLACE);
            // With this many at a time, what comes off the ceiling fits 32 bits.
            for places in places.chunks_mut(1024) {
                ceiling -= i64::from(self.path.run(
                    #[inline(always)]
                    || hop_all(places),
                ));
            }
            if ceiling <= rival {
                break;
            }
            close_ranks(&mut places);
        }
        ceiling.max(rival)
    }

    /// The sources of the seat's copies. Out of line, the loop keeps its tables in registers.
    #[inline(never)]
    fn sources_of(&self, seat: usize) -> Vec<i32> {
        let (seats, len) = (self.plan.seats as u16, self.plan.leaf_depth().len as u16);
        let (slot, whole_laps) = (self.layout.slot(seat) as u16, len / seats * seats);
        let most_in_a_leaf = usize::from(len / seats + 1) + LANES;
        let (mut places, mut count) = (vec![NO_PLACE; 512], 0);
        for leaf in &self.leaves {
            // The seat's first member, and the one that would follow its last.
            let ahead = slot.wrapping_sub(leaf.slot as u16);
            let first = ahead.min(ahead.wrapping_add(seats));
            let end = first + whole_laps + seats * u16::from(first + whole_laps < leaf.len);
            if places.len() < count + most_in_a_leaf {
                places.resize(2 * (count + most_in_a_leaf), NO_PLACE);
            }
            count += self.copies.write_sources(leaf, first..end, &mut places[count..]);
        }
        places.truncate(count);
        places
    }
}

#[inline(always)]
fn by_slot(leaves: &[Leaf<i32>]) -> impl Iterator<Item = &[Leaf<i32>]> {
    leaves.chunk_by(|one, other| one.slot == other.slot)
}

const LANES: usize = 16;

/// No round reads place 0.
const NO_PLACE: i32 = 0;

/// Moves each place on by a hop, and returns the fall in the sum of their ceilings.
#[inline(always)]
fn hop_all(places: &mut [i32]) -> i32 {
    let mut fall = 0;
    // They are whole vectors, and saying so spares the loop an ending.
    for place in places.as_chunks_mut::<LANES>().0.as_flattened_mut() {
        let hop = Hop::in_lanes(*place);
        let (next, most) = if hop.is_copy() {
            (hop.source, rule::ceiling(hop.source))
        } else {
            (NO_PLACE, hop.marble)
        };
        let is_used = *place != NO_PLACE;
        fall += if is_used { rule::ceiling(*place) - most } else { 0 };
        *place = if is_used { next } else { NO_PLACE };
    }
    fall
}

/// Drops each [`NO_PLACE`]. Unlike `retain`, this has no branch to guess.
fn close_ranks(places: &mut Vec<i32>) {
    let mut count = 0;
    for index in 0..places.len() {
        let place = places[index];
        places[count] = place;
        count += usize::from(place != NO_PLACE);
    }
    places.truncate(count);
}
