//! Finds the discounts that lower the seats' ceilings.
//!
//! ```text
//! for leaf in leaves:
//!     for n in 0..leaf.len:
//!         place = leaf.place + 4096 * n
//!         copies = how many copies three lookups from place meet
//!         changes[leaf.slot + n] -= rate(copies) * place
//! ```
//!
//! A discount that is too small does no harm. So the kernel rounds every factor down until it fits
//! 16 bits, which lets it take 32 rounds at a time, and it may leave out a leaf's early rounds.

use std::mem;

use crate::fast::classes::first::{OPEN, OPEN_CLASSES, PADDED, STEP};
use crate::fast::classes::{LONGEST_LEAF, Plan};
use crate::fast::lanes::LANES;
use crate::fast::leaves::{Entries, Leaves};
use crate::fast::lookups::{self, PLAYED, READ, WRITTEN, period};

/// Rates are counted in so many 2^16ths. With this unit each fits a byte, and is only just over a
/// whole number.
pub const RATE_UNIT: u64 = 220;

/// The rate for so many copies: `5/8 - 23/37 * (16/37)^copies`.
pub const fn rate(copies: u32) -> u16 {
    let share = ((PLAYED * READ.pow(copies)) << 16).div_ceil(period(copies + 1));
    (((5 << 16) / 8 - share) / RATE_UNIT) as u16
}

/// How much the kernel leaves out. What a seat loses by that adds up over its rounds, so the more
/// seats share the rounds, the rougher the discounts can be.
pub struct Rounding {
    /// Places are counted in this unit. From 64 up they fit 16 bits, and a larger one lets more
    /// leaves share a 16-bit sum.
    pub unit: u16,
    /// Only so many vectors of slots get discounts from a leaf: its last. That all leaves take
    /// equally many lets the processor guess where each ends.
    pub vectors: u16,
}

impl Rounding {
    #[inline(always)]
    pub fn new(plan: &Plan) -> Self {
        let (seats, len) = (plan.seats, plan.leaves.len as usize);
        let left_out = (seats / 4).min(len / 3);
        Self {
            unit: (4 * seats).next_power_of_two().clamp(64, 4096) as u16,
            vectors: (len - left_out + seats.min(LANES)).div_ceil(LANES) as u16,
        }
    }
}

/// What the discounts add to each of so many `slots`. The seats have to form one cycle.
#[inline(always)]
pub fn by_slot(plan: &Plan, leaves: &Leaves, slots: usize) -> Vec<i32> {
    let (len, rounding) = (plan.leaves.len as u16, Rounding::new(plan));
    let (spans, step) = (Spans::new(leaves, len, &rounding), STEP / rounding.unit);
    // All leaves read their places from this list. It is two steps above place 0, which is above any
    // leaf's first, and its zeros serve the lanes outside a leaf.
    let mut places = vec![0; MARGIN + usize::from(len) + MARGIN];
    for (n, place) in places[MARGIN..][..len.into()].iter_mut().enumerate() {
        *place = (n as u16 + 2) * step;
    }

    let (mut changes, mut sums) = (vec![0; slots], vec![0; slots + 2 * LANES]);
    // A vector that was stored a moment ago loads quickly only from the same aligned address.
    let to_cache_line = sums.as_ptr().align_offset(64).min(LANES);
    let sums = sums[to_cache_line..].as_chunks_mut().0;
    // A leaf adds to a slot only once, so the sums cannot overflow within a batch.
    let batch = usize::from(u16::MAX / discount(rate(3), (len + 1) * step).max(1));
    let in_marbles = i32::from(rounding.unit) * RATE_UNIT as i32 / 256;

    for first in (0..OPEN).step_by(batch) {
        for leaf in first..OPEN.min(first + batch) {
            let vector = usize::from(spans.vectors[leaf]);
            spans.add(leaf, &places, &mut sums[vector..vector + usize::from(rounding.vectors)]);
        }
        for (change, sum) in changes.iter_mut().zip(sums.as_flattened_mut()) {
            *change -= i32::from(mem::take(sum)) * in_marbles;
        }
    }
    changes
}

/// `rate * place / 256`, as the top half of a 16-bit product.
#[inline(always)]
fn discount(rate: u16, place: u16) -> u16 {
    ((u32::from(rate << 8) * u32::from(place)) >> 16) as u16
}

/// Where each leaf's first vector starts, which may be before the leaf itself does.
struct Spans {
    /// In the sums, in vectors.
    vectors: [u16; PADDED],
    /// In the lists of the [`Table`].
    entries: [u16; PADDED],
    /// In the list of places, and how far the leaf's own places are below those.
    places: [u16; PADDED],
    below: [u16; PADDED],
}

impl Spans {
    /// A leaf with an extra round leaves out its first, so that all have `len` rounds.
    #[inline(always)]
    fn new(leaves: &Leaves, len: u16, &Rounding { unit, vectors }: &Rounding) -> Self {
        let mut spans = Self { vectors: [0; _], entries: [0; _], places: [0; _], below: [0; _] };
        for leaf in 0..PADDED {
            let (slot, skipped) = (leaves.slots[leaf], u16::from(leaves.lens[leaf] > len));
            let end = (slot + u32::from(leaves.lens[leaf])).div_ceil(LANES as u32);
            let vector = end.saturating_sub(vectors.into()) as u16;
            // The leaf's round in the first lane, which may be below 0.
            let n = vector.wrapping_mul(LANES as u16).wrapping_sub(slot as u16);
            spans.vectors[leaf] = vector;
            spans.entries[leaf] = TABLE.first_entries[leaf].wrapping_add(n);
            spans.places[leaf] = (MARGIN as u16 - skipped).wrapping_add(n);
            let first = OPEN_CLASSES.places[leaf] + skipped * STEP;
            spans.below[leaf] = (2 * STEP - first + unit - 1) >> unit.ilog2();
        }
        spans
    }

    /// Adds the discounts of one leaf to the `sums` of its vectors.
    #[inline(always)]
    fn add(&self, leaf: usize, places: &[u16], sums: &mut [[u16; LANES]]) {
        let (below, mask, len) = (self.below[leaf], TABLE.masks[leaf], sums.len() * LANES);
        let from = |first: u16| usize::from(first)..usize::from(first) + len;
        let entries = TABLE.lists[from(self.entries[leaf])].as_chunks::<LANES>().0;
        let places = places[from(self.places[leaf])].as_chunks::<LANES>().0;
        for (sums, (&entries, &places)) in sums.iter_mut().zip(entries.iter().zip(places)) {
            let mut new = *sums;
            for lane in 0..LANES {
                // A flag is above every rate.
                let rate = (entries[lane] & mask).min(const { rate(3) });
                new[lane] += discount(rate, places[lane].saturating_sub(below));
            }
            *sums = new;
        }
    }
}

/// The table of section 6, with each entry's rate after two lookups in its low byte.
///
/// Whether a third lookup meets a copy depends on how far back the leaf is. So an entry that is a
/// copy has 37 flags, and flag `c` says whether the place `c` columns after its source is a copy
/// too. Eight fit in the high byte, so the table is listed five times.
struct Table {
    /// End to end, each with a [`MARGIN`] on both sides.
    lists: [u16; (WRITTEN as usize).div_ceil(FLAGS) * ENTRIES],
    /// Each leaf's first entry, in the list that has its flag.
    first_entries: [u16; PADDED],
    /// Keeps the rate and the leaf's flag.
    masks: [u16; OPEN],
}

const FLAGS: usize = 8;
/// A leaf's vectors overhang it by at most so many lanes at each end.
const MARGIN: usize = 2 * LANES + 1;
const ENTRIES: usize = MARGIN + (period(2) + LONGEST_LEAF) as usize + MARGIN;

static TABLE: Table = {
    let mut table = Table { lists: [0; _], first_entries: [MARGIN as u16; _], masks: [0xff; _] };
    let mut index = 0;
    while index < table.lists.len() {
        let (list, entry) = (index / ENTRIES, (index % ENTRIES).saturating_sub(MARGIN));
        let found = lookups::look_up::<2>(STEP as u64 * entry as u64);
        let copies = if found.is_copy() { 2 } else { (found.gain as u64 == PLAYED * READ) as u32 };
        table.lists[index] = rate(copies);
        let mut flag = 0;
        while found.is_copy() && flag < FLAGS {
            let third = lookups::look_up::<1>(found.number as u64 + (list * FLAGS + flag) as u64);
            table.lists[index] |= (third.is_copy() as u16) << (8 + flag);
            flag += 1;
        }
        index += 1;
    }
    let mut leaf = 0;
    while leaf < OPEN {
        let start = Entries::<2>::after(2).start_at(OPEN_CLASSES.places[leaf] as u64);
        let columns = (-start.back * READ.pow(2) as i64).rem_euclid(WRITTEN as i64) as usize;
        table.first_entries[leaf] += (columns / FLAGS * ENTRIES) as u16 + start.entry;
        table.masks[leaf] |= 1 << (8 + columns % FLAGS);
        leaf += 1;
    }
    table
};
