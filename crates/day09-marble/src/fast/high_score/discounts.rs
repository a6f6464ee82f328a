//! Finds the discounts that lower the seats' ceilings.
//!
//! ```text
//! for leaf in leaves:
//!     for n in 0..leaf.len:
//!         place = leaf.place + 4096 * n
//!         copies = how many copies two (or three) lookups from place meet
//!         discounts[leaf.slot + n] += rate(copies) * place
//! ```
//!
//! A discount that is too small does no harm. So the kernel rounds every factor down until it fits
//! 16 bits, which lets it take 32 rounds at a time, and it may leave out a leaf's early rounds.

use std::{array, mem};

use aoc_common::vector::VectorPath;

use crate::fast::classes::Plan;
use crate::fast::classes::split::FIRST_OPEN;
use crate::fast::lanes::LANES;
use crate::fast::leaves::{self, FirstLeaves};
use crate::fast::lookups::{COPY_COLUMNS, PLAYED, READ, WRITTEN, period};

/// The kernel counts places in 64s, so that those of the longest leaf fit 16 bits.
pub const PLACE_UNIT: u16 = 64;

/// From one place of a leaf to its next.
const STEP: u16 = 4096 / PLACE_UNIT;

/// The kernel counts discounts in so many marbles. A larger unit lets more leaves share a 16-bit
/// sum, but it loses more to rounding, which adds up for a seat that scores in many rounds.
pub const fn unit(lookups: u32) -> u64 {
    if lookups == 2 { 2048 } else { 128 }
}

/// The rate for so many copies, `5/8 - 23/37 * (16/37)^copies`. It is scaled so that the top half
/// of its product with a place is the discount, each in its unit.
pub const fn rate(copies: u32, lookups: u32) -> u16 {
    let one = ((PLACE_UNIT as u64) << 16) / unit(lookups);
    (one * 5 / 8 - (one * PLAYED * READ.pow(copies)).div_ceil(WRITTEN.pow(copies + 1))) as u16
}

/// How many vectors of slots get discounts from each leaf. That all take equally many lets the
/// processor guess where each ends.
///
/// With two lookups they hold only about the last three quarters of the leaf, because its early
/// rounds would add little. With three they hold all of it.
pub fn vectors_per_leaf(plan: &Plan, lookups: u32) -> usize {
    let len = plan.leaves.len as usize;
    (if lookups == 2 { len * 3 / 4 } else { len + plan.seats.min(LANES) }).div_ceil(LANES)
}

/// The discounts of each of so many `slots`, in marbles. The seats have to form one cycle.
pub fn by_slot<const LOOKUPS: u32>(
    plan: &Plan,
    leaves: &FirstLeaves,
    slots: usize,
    path: VectorPath,
) -> Vec<i32> {
    let (len, vectors) = (plan.leaves.len as usize, vectors_per_leaf(plan, LOOKUPS));
    let (mut discounts, mut sums) = (vec![0; slots], vec![0; slots + 3 * LANES]);
    // A vector that was stored a moment ago loads quickly only from the same aligned address.
    let to_cache_line = sums.as_ptr().align_offset(64).min(LANES);
    let sums = sums[to_cache_line..].as_chunks_mut().0;
    // A leaf adds to a slot only once, so the sums cannot overflow within a batch.
    let largest = (usize::from(rate(LOOKUPS, LOOKUPS)) * usize::from(STEP) * (len + 2)) >> 16;
    let batch = usize::from(u16::MAX) / largest.max(1);
    path.run(
        #[inline(always)]
        || {
            let rates = Rates::<LOOKUPS>::new(len);
            let starts = Starts::new::<LOOKUPS>(leaves, vectors);
            for first in (0..FIRST_OPEN).step_by(batch) {
                for leaf in first..FIRST_OPEN.min(first + batch) {
                    rates.add(&starts, leaf, &mut sums[starts.vectors[leaf].into()..][..vectors]);
                }
                for (discount, sum) in discounts.iter_mut().zip(sums.as_flattened_mut()) {
                    *discount += i32::from(mem::take(sum)) * unit(LOOKUPS) as i32;
                }
            }
        },
    );
    discounts
}

/// Where each leaf's first vector starts, which may be before the leaf itself does.
struct Starts {
    /// In the sums, in vectors.
    vectors: [u16; FirstLeaves::PADDED],
    /// In the lists of [`Rates`].
    entries: [u16; FirstLeaves::PADDED],
    /// How far it is past the leaf's first place. Below 0 this wraps round, and so is past the end.
    past_first: [u16; FirstLeaves::PADDED],
    /// The leaf's first place, and how far its end is past that.
    firsts: [u16; FirstLeaves::PADDED],
    ends: [u16; FirstLeaves::PADDED],
    /// Which of an entry's 37 bits is for this leaf.
    bits: [u16; FirstLeaves::PADDED],
}

impl Starts {
    /// ```text
    /// for leaf in leaves:
    ///     vector = the first of the leaf's vectors of slots
    ///     n      = 32 * vector - leaf.slot      the leaf's round in the first lane, maybe below 0
    ///     entry  = leaf.entry + n
    /// ```
    #[inline(always)]
    fn new<const LOOKUPS: u32>(leaves: &FirstLeaves, vectors: usize) -> Self {
        let none = [0; FirstLeaves::PADDED];
        let mut starts = Self {
            vectors: none,
            entries: none,
            past_first: none,
            firsts: none,
            ends: none,
            bits: none,
        };
        for leaf in 0..FirstLeaves::PADDED {
            let (place, slot, len) = (leaves.places[leaf], leaves.slots[leaf], leaves.lens[leaf]);
            let end = (slot + u32::from(len)).div_ceil(LANES as u32);
            let vector =
                if LOOKUPS == 2 { end.wrapping_sub(vectors as u32) } else { slot / LANES as u32 };
            let n = (vector as u16).wrapping_mul(LANES as u16).wrapping_sub(slot as u16);
            let (entry, back) = leaves::first_entry_and_back(place);
            starts.vectors[leaf] = vector as u16;
            starts.entries[leaf] = n.wrapping_add(entry + LANES as u16);
            starts.past_first[leaf] = n.wrapping_mul(STEP);
            (starts.firsts[leaf], starts.ends[leaf]) = (place / PLACE_UNIT, len * STEP);
            starts.bits[leaf] = if LOOKUPS == 2 { 0 } else { columns_moved(back as i16) % 37 };
        }
        starts
    }
}

/// How many columns a source moves on by, give or take whole rows, if it is taken so many `periods`
/// back. Each takes it back 256 places, which is 7 rows less 3 columns.
#[inline(always)]
fn columns_moved(periods: i16) -> u16 {
    3 * (periods + 37) as u16
}

/// The table of section 6, with rates in place of marbles.
struct Rates<const LOOKUPS: u32> {
    /// Each entry's rate after two lookups, from one vector before entry 0.
    after_two: Vec<u16>,
    /// Whether a third lookup meets a copy depends on how far back the leaf is. So an entry that is
    /// a copy has 37 bits, and bit `c` says whether the place `c` columns after its source is a
    /// copy too. These are three lists like `after_two`, end to end, with 16 of the bits in each.
    third_copies: Vec<u16>,
    /// How far each lane of a vector is past the first.
    steps: [u16; LANES],
}

impl<const LOOKUPS: u32> Rates<LOOKUPS> {
    /// ```text
    /// for entry in the table:
    ///     after_two[entry] = rate(how many copies two lookups from place 4096 * entry meet)
    ///     if they end at a source, for c in 0..37:
    ///         bit c of third_copies[entry] = whether place source + c is a copy
    /// ```
    #[inline(always)]
    fn new(leaf_len: usize) -> Self {
        const NO_COLUMN: u16 = 37;
        let rate_and_column = |entry| {
            let found = leaves::two_lookups_along(0, entry);
            let rate = match u64::from(found.rise) {
                0 => const { rate(2, LOOKUPS) },
                rise if rise == PLAYED * READ => const { rate(1, LOOKUPS) },
                _ => const { rate(0, LOOKUPS) },
            };
            let early = columns_moved(leaves::periods_along(entry as i16));
            // Whole rows change no column, and keep the difference above 0.
            let column = (found.source as u16 + 37 * 600 - early) % 37;
            (rate, if found.is_copy() { column } else { NO_COLUMN })
        };
        let len = (period(2) as usize + leaf_len + 3 * LANES).next_multiple_of(LANES);
        let (mut after_two, mut third_copies) = (vec![0; len], Vec::new());
        if LOOKUPS == 2 {
            for (entry, rate) in after_two[LANES..].iter_mut().enumerate() {
                *rate = rate_and_column(entry as u16).0;
            }
        } else {
            third_copies = vec![0; 3 * len];
            let (low, rest) = third_copies.split_at_mut(len);
            let (middle, high) = rest.split_at_mut(len);
            // The first list holds the columns until their bits replace them.
            let lists = after_two[LANES..].iter_mut().zip(&mut low[LANES..]);
            for (entry, (rate, column)) in (0..).zip(lists) {
                (*rate, *column) = rate_and_column(entry);
            }
            for ((low, middle), high) in low.iter_mut().zip(middle).zip(high) {
                let bits = COPY_COLUMNS >> *low | COPY_COLUMNS << (37 - *low);
                let bits = if *low == NO_COLUMN { 0 } else { bits };
                (*low, *middle, *high) = (bits as u16, (bits >> 16) as u16, (bits >> 32) as u16);
            }
        }
        Self { after_two, third_copies, steps: array::from_fn(|lane| lane as u16 * STEP) }
    }

    /// Adds the discounts of one leaf to the `sums` of its vectors.
    #[inline(always)]
    fn add(&self, starts: &Starts, leaf: usize, sums: &mut [[u16; LANES]]) {
        let (entry, bit) = (usize::from(starts.entries[leaf]), starts.bits[leaf]);
        let rates = &self.after_two[entry..entry + sums.len() * LANES];
        let in_list = usize::from(bit / 16) * self.after_two.len() + entry;
        let third_copies =
            if LOOKUPS == 2 { rates } else { &self.third_copies[in_list..in_list + rates.len()] };

        let (first, end, mut past_first) = (starts.firsts[leaf], starts.ends[leaf], self.steps);
        past_first.iter_mut().for_each(|lane| *lane = lane.wrapping_add(starts.past_first[leaf]));
        let entries = rates.as_chunks::<LANES>().0.iter().zip(third_copies.as_chunks::<LANES>().0);
        for (sums, (rates, third_copies)) in sums.iter_mut().zip(entries) {
            let (mut new, rates, third_copies) = (*sums, *rates, *third_copies);
            for lane in 0..LANES {
                let is_third = (LOOKUPS == 3) & (third_copies[lane] & (1 << (bit % 16)) != 0);
                let rate = if is_third { const { rate(3, LOOKUPS) } } else { rates[lane] };
                let place = past_first[lane].wrapping_add(first);
                let discount = ((u32::from(rate) * u32::from(place)) >> 16) as u16;
                new[lane] += if past_first[lane] < end { discount } else { 0 };
                past_first[lane] = past_first[lane].wrapping_add(LANES as u16 * STEP);
            }
            *sums = new;
        }
    }
}
