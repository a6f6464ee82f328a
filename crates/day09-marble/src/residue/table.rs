//! Adds up the marbles of leaves, from one table that they all share.
//!
//! Row `n` is a [`Hop`] from place `n * place_gap`. That gap is a power of two and a
//! [block](hop::block) is odd, so any place is that of some row, moved by a whole number of blocks.
//! A leaf's members are then consecutive rows, all moved alike:
//!
//! ```text
//! place of member t    place_gap * (row + t)  +  block * shift
//! its marble                  bases[row + t]  +  slopes[row + t] * shift
//! ```

use aoc_common::vector::VectorPath;

use super::hop::{self, Hop, Unknown};
use super::lanes::{Int, LONG_VECTOR, VECTOR, vector};
use super::leaves::Leaf;
use super::plan::{Depth, LONGEST_LEAF, Plan};
use super::rule::{self, READ};

pub struct Table<Lane> {
    /// In each hop: 2, or 3 in a table that is 37 times as long.
    pub lookups: u32,
    place_gap: u64,
    /// The slope of the rows that are copies, and of no others.
    copy_slope: u16,
    slopes: Vec<u16>,
    bases: Vec<Lane>,
}

impl Table<i64> {
    /// For a game of any depth. A copy counts as nothing.
    pub fn long(plan: &Plan, lookups: u32) -> Self {
        let hop = |place: i64| Hop::new(place as u64, lookups);
        Self::new(plan, lookups, 0, |place| (hop(place).slope, hop(place).marble))
    }
}

impl Table<i32> {
    /// For a game of depth 0.
    pub fn short(plan: &Plan, copies: Unknown, path: VectorPath) -> Self {
        let counts_copies = i32::from(copies == Unknown::Ceiling);
        let copy_slope = counts_copies as u16 * rule::ceiling_gain(READ.pow(2));
        path.run(
            #[inline(always)]
            || {
                Self::new(
                    plan,
                    2,
                    copy_slope,
                    #[inline(always)]
                    |place| {
                        let hop = Hop::in_lanes(place);
                        let is_counted = i32::from(hop.is_copy()) & counts_copies;
                        let slope = hop.slope + is_counted as u16 * copy_slope;
                        (slope, hop.marble + (rule::ceiling(hop.source) & -is_counted))
                    },
                )
            },
        )
    }

    /// Does what [`add`](Self::add) does, for leaves that start at the same slot and have `len`
    /// members or one more. Their sums stay in registers until they are complete.
    #[inline(always)]
    pub fn add_together(&self, leaves: &[Leaf<i32>], len: usize, slots: &mut [i32]) {
        let slots = &mut slots[leaves[0].slot as usize..];
        let (slopes, bases) = (&self.slopes[..], &self.bases[..self.slopes.len()]);
        for (slots, t) in slots[..len].chunks_mut(LONG_VECTOR).zip((0..).step_by(LONG_VECTOR)) {
            let mut sums = [0; LONG_VECTOR];
            for leaf in leaves {
                let rows = usize::from(leaf.row) + t..usize::from(leaf.row) + t + LONG_VECTOR;
                let (slopes, bases) = (&slopes[rows.clone()], &bases[rows]);
                for lane in 0..LONG_VECTOR {
                    sums[lane] += i32::from(slopes[lane]) * leaf.shift + bases[lane];
                }
            }
            slots.iter_mut().zip(sums).for_each(|(slot, sum)| *slot += sum);
        }
        for leaf in leaves {
            let (row, extra) = (usize::from(leaf.row) + len, i32::from(leaf.len) - len as i32);
            slots[len] += extra * (i32::from(slopes[row]) * leaf.shift + bases[row]);
        }
    }
}

impl<Lane: Int> Table<Lane> {
    /// `row_at` gives the slope and the base at a place.
    #[inline(always)]
    fn new(
        plan: &Plan,
        lookups: u32,
        copy_slope: u16,
        row_at: impl Fn(Lane) -> (u16, Lane),
    ) -> Self {
        let (Depth { place_gap, len, .. }, block) = (*plan.leaf_depth(), hop::block(lookups));
        let rows = (block + len) as usize + LONG_VECTOR;
        let (mut slopes, mut bases) = (vec![0; rows], vec![Lane::zero(); rows]);
        let (gap, mut place) = (Lane::of(place_gap as i64), Lane::zero());
        for (slope, base) in slopes.iter_mut().zip(&mut bases).take(block as usize) {
            (*slope, *base) = row_at(place);
            place += gap;
        }
        // The rows repeat from here, `place_gap` blocks further on. No leaf reaches a third time.
        const { assert!(LONGEST_LEAF + LONG_VECTOR as u64 <= hop::block(2)) };
        let (first, repeats) = (block as usize, rows - block as usize);
        slopes.copy_within(..repeats, first);
        bases.copy_within(..repeats, first);
        for (base, &slope) in bases[first..].iter_mut().zip(&slopes) {
            *base += Lane::of(slope.into()) * gap;
        }
        Self { lookups, place_gap, copy_slope, slopes, bases }
    }

    /// The rows that leaves can reach.
    pub fn row_count(&self) -> usize {
        self.slopes.len() - LONG_VECTOR
    }

    #[inline(always)]
    pub fn is_copy(&self) -> impl Fn(usize) -> bool {
        let (slopes, copy_slope) = (&self.slopes[..self.row_count()], self.copy_slope);
        move |row| slopes[row] == copy_slope
    }

    /// The place that `row` is a copy of, at a shift of 0.
    #[inline(always)]
    pub fn source(&self, row: usize) -> Lane {
        Lane::of(Hop::new(self.place_gap * row as u64, self.lookups).source)
    }

    /// Adds each member's marble to its slot, or what the table counts for a copy.
    #[inline(always)]
    pub fn add(&self, leaves: &[Leaf<Lane>], slots: &mut [Lane]) {
        // A window into this keeps the first lanes of a vector, and clears the rest.
        let masks: [Lane; 2 * VECTOR] = std::array::from_fn(|i| Lane::of(-i64::from(i < VECTOR)));
        for &Leaf { row, shift, len, slot } in leaves {
            let marble = |slope: u16, base| Lane::of(slope.into()) * shift + base;
            let (whole, rest) = (usize::from(len) / VECTOR * VECTOR, usize::from(len) % VECTOR);
            let (slopes, last_slopes) = self.slopes[row.into()..].split_at(whole);
            let (bases, last_bases) = self.bases[row.into()..].split_at(whole);
            let (slots, last_slots) = slots[slot as usize..].split_at_mut(whole);
            for ((slot, &slope), &base) in slots.iter_mut().zip(slopes).zip(bases) {
                *slot += marble(slope, base);
            }

            // The last few go as one masked vector: in a short leaf they are much of the work.
            let (slopes, bases, mask) =
                (vector(last_slopes), vector(last_bases), vector(&masks[VECTOR - rest..]));
            let mut sums = vector(last_slots);
            for lane in 0..VECTOR {
                sums[lane] += marble(slopes[lane], bases[lane]) & mask[lane];
            }
            last_slots[..VECTOR].copy_from_slice(&sums);
        }
    }
}
