//! Finds the discounts that lower the seats' ceilings.
//!
//! ```text
//! for leaf in leaves:
//!     for n in 0..leaf.len:
//!         place = leaf.place + 4096 * n
//!         copies = how many copies three lookups from place meet
//!         discounts[leaf.slot + n] += rate(copies) * place
//! ```
//!
//! A discount that is too small does no harm. So the kernel rounds every factor down until it fits
//! 16 bits, which lets it take 32 rounds at a time, and it may leave out a leaf's early rounds.

use std::{array, mem};

use super::Leaves;
use crate::fast::classes::first::{OPEN, OPEN_CLASSES, PADDED, STEP};
use crate::fast::classes::{LONGEST_LEAF, Plan};
use crate::fast::lanes::LANES;
use crate::fast::leaves::Entries;
use crate::fast::lookups::{self, PLAYED, READ, WRITTEN, period};

/// A rate of 65,536 stands for this fraction. It makes the rates for 0, 1 and 2 copies differ only
/// in their top six bits, which leaves the other [`FLAGS`] free.
pub const SCALE: (u64, u64) = (64 * PLAYED * (WRITTEN - READ), period(3));

const FLAGS: usize = 10;
const FLAG_MASK: u16 = (1 << FLAGS) - 1;

/// The rate for so many copies: `5/8 - 23/37 * (16/37)^copies`.
pub const fn rate(copies: u32) -> u16 {
    let whole = 8 * period(copies + 1);
    let part = 5 * period(copies + 1) - 8 * PLAYED * READ.pow(copies);
    (((part * SCALE.1) << 16) / (whole * SCALE.0)) as u16
}

/// Turns a sum of discounts into marbles.
#[inline(always)]
pub fn in_marbles(sum: u16, unit: u16) -> i32 {
    const PER_UNIT: u32 = ((SCALE.0 << 16) / SCALE.1) as u32;
    ((u32::from(sum) * PER_UNIT) >> (16 - unit.ilog2())) as i32
}

/// How much the kernel leaves out. What a seat loses by that adds up over its rounds, so the more
/// seats share the rounds, the rougher the discounts can be.
pub struct Rounding {
    /// Places and discounts are counted in this unit. From 64 up they fit 16 bits, and a larger one
    /// lets more leaves share a 16-bit sum.
    pub unit: u16,
    /// Only so many vectors of slots get discounts from a leaf: its last. That all leaves take
    /// equally many lets the processor guess where each ends.
    pub vectors: usize,
}

impl Rounding {
    #[inline(always)]
    pub fn new(plan: &Plan) -> Self {
        let (seats, len) = (plan.seats, plan.leaves.len as usize);
        let left_out = (seats / 4).min(len / 3);
        Self {
            unit: (8 * seats).next_power_of_two().clamp(64, 4096) as u16,
            vectors: (len - left_out + seats.min(LANES)).div_ceil(LANES),
        }
    }
}

/// The discounts of each of so many `slots`. The seats have to form one cycle.
#[inline(always)]
pub fn by_slot(plan: &Plan, leaves: &Leaves, slots: usize) -> Vec<i32> {
    let (len, rounding) = (plan.leaves.len as usize, Rounding::new(plan));
    let spans = Spans::new(leaves, &rounding);

    let (mut discounts, mut sums) = (vec![0; slots], vec![0; slots + 2 * LANES]);
    // A vector that was stored a moment ago loads quickly only from the same aligned address.
    let to_cache_line = sums.as_ptr().align_offset(64).min(LANES);
    let sums = sums[to_cache_line..].as_chunks_mut().0;
    // A leaf adds to a slot only once, so the sums cannot overflow within a batch.
    let largest = (usize::from(rate(3)) * usize::from(spans.step) * (len + 1)) >> 16;
    let batch = usize::from(u16::MAX) / largest.max(1);

    for first in (0..OPEN).step_by(batch) {
        for leaf in first..OPEN.min(first + batch) {
            spans.add(leaf, &mut sums[spans.vectors[leaf].into()..][..rounding.vectors]);
        }
        for (discount, sum) in discounts.iter_mut().zip(sums.as_flattened_mut()) {
            *discount += in_marbles(mem::take(sum), rounding.unit);
        }
    }
    discounts
}

/// Where each leaf's first vector starts, which may be before the leaf itself does.
struct Spans {
    /// In the sums, in vectors.
    vectors: [u16; PADDED],
    /// In the lists of the [`Table`].
    entries: [u16; PADDED],
    /// On the tape, in units. A leaf starts within a step of place 0, so the places of the lanes
    /// before it wrap round, and like those after it are not below its end.
    places: [u16; PADDED],
    ends: [u16; PADDED],
    /// From one place of a leaf to its next, and from the first lane of a vector to each.
    step: u16,
    steps: [u16; LANES],
}

impl Spans {
    #[inline(always)]
    fn new(leaves: &Leaves, &Rounding { unit, vectors }: &Rounding) -> Self {
        let (step, none) = (STEP / unit, [0; PADDED]);
        let steps = array::from_fn(|lane| lane as u16 * step);
        let mut spans = Self { vectors: none, entries: none, places: none, ends: none, step, steps };
        for leaf in 0..PADDED {
            let (slot, place) = (leaves.slots[leaf], OPEN_CLASSES.places[leaf] >> unit.ilog2());
            let end = (slot + u32::from(leaves.lens[leaf])).div_ceil(LANES as u32);
            let vector = end.saturating_sub(vectors as u32);
            // The leaf's round in the first lane, which may be below 0.
            let n = (vector * LANES as u32).wrapping_sub(slot) as i16;
            spans.vectors[leaf] = vector as u16;
            spans.entries[leaf] = TABLE.first_entries[leaf].wrapping_add_signed(n);
            spans.places[leaf] = place.wrapping_add((n as u16).wrapping_mul(step));
            spans.ends[leaf] = place + leaves.lens[leaf] * step;
        }
        spans
    }

    /// Adds the discounts of one leaf to the `sums` of its vectors.
    #[inline(always)]
    fn add(&self, leaf: usize, sums: &mut [[u16; LANES]]) {
        let (end, flag) = (self.ends[leaf], TABLE.flags[leaf]);
        let entries = &TABLE.lists[self.entries[leaf].into()..][..sums.len() * LANES];
        let mut places = self.steps;
        places.iter_mut().for_each(|place| *place = place.wrapping_add(self.places[leaf]));
        for (sums, entries) in sums.iter_mut().zip(entries.as_chunks::<LANES>().0) {
            let (mut new, entries) = (*sums, *entries);
            for lane in 0..LANES {
                let after_two = entries[lane] & !FLAG_MASK | const { rate(0) };
                let rate = if entries[lane] & flag != 0 { const { rate(3) } } else { after_two };
                let discount = ((u32::from(rate) * u32::from(places[lane])) >> 16) as u16;
                new[lane] += if places[lane] < end { discount } else { 0 };
                places[lane] = places[lane].wrapping_add(LANES as u16 * self.step);
            }
            *sums = new;
        }
    }
}

/// The table of section 6, with rates in place of marbles.
///
/// Whether a third lookup meets a copy depends on how far back the leaf is. So an entry that is a
/// copy has 37 flags, and flag `c` says whether the place `c` columns after its source is a copy
/// too. Ten fit beside a rate, so the table is listed four times.
struct Table {
    /// End to end, each from [`EARLY`] entries before entry 0.
    lists: [u16; COLUMNS.div_ceil(FLAGS) * ENTRIES],
    /// Each leaf's first entry, in the list that has its flag, and that flag.
    first_entries: [u16; PADDED],
    flags: [u16; OPEN],
}

const COLUMNS: usize = WRITTEN as usize;
/// The lanes before a leaf read at most so many entries before its first.
const EARLY: usize = 2 * LANES;
const ENTRIES: usize = EARLY + (period(2) + LONGEST_LEAF) as usize + 2 * LANES;

static TABLE: Table = {
    let mut table = Table { lists: [0; _], first_entries: [EARLY as u16; _], flags: [0; _] };
    let mut index = 0;
    while index < table.lists.len() {
        let (list, entry) = (index / ENTRIES, (index % ENTRIES).saturating_sub(EARLY));
        let found = lookups::look_up::<2>(STEP as u64 * entry as u64);
        let copies = if found.is_copy() { 2 } else { (found.gain as u64 == PLAYED * READ) as u32 };
        assert!(rate(copies) & FLAG_MASK == rate(0));
        table.lists[index] = rate(copies) & !FLAG_MASK;
        let mut flag = 0;
        while found.is_copy() && flag < FLAGS {
            let third = lookups::look_up::<1>(found.number as u64 + (list * FLAGS + flag) as u64);
            table.lists[index] |= (third.is_copy() as u16) << flag;
            flag += 1;
        }
        index += 1;
    }
    let mut leaf = 0;
    while leaf < OPEN {
        let place = OPEN_CLASSES.places[leaf];
        assert!(place < STEP);
        let (entry, back) = Entries::<2>::after(2).first_and_back(place as u64);
        let columns = (-back * READ.pow(2) as i64).rem_euclid(WRITTEN as i64) as usize;
        table.first_entries[leaf] += (columns / FLAGS * ENTRIES) as u16 + entry;
        table.flags[leaf] = 1 << (columns % FLAGS);
        leaf += 1;
    }
    table
};
