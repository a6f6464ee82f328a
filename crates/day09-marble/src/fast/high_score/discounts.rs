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
//! 16 bits, and then takes 32 rounds at a time.

use std::{array, mem};

use aoc_common::vector::VectorPath;

use crate::fast::classes::Plan;
use crate::fast::classes::split::FIRST_OPEN;
use crate::fast::lanes::{LANES, vector};
use crate::fast::leaves::{self, FirstLeaves};
use crate::fast::lookups::{COPY_COLUMNS, PLAYED, READ, WRITTEN, period};

/// The kernel counts places in 64s, so that those of the longest leaf fit 16 bits.
pub const PLACE_UNIT: u16 = 64;

/// From one place of a leaf to its next.
const STEP: u16 = 4096 / PLACE_UNIT;

/// The kernel counts discounts in so many marbles. A larger unit lets more leaves share a 16-bit
/// sum, but it loses more to rounding, which adds up for a seat that takes many turns.
pub const fn unit(lookups: u32) -> u64 {
    if lookups == 2 { 2048 } else { 128 }
}

/// The rate for so many copies, `5/8 - 23/37 * (16/37)^copies`. It is scaled so that the top half
/// of its product with a place is the discount, each in its unit.
pub const fn rate(copies: u32, lookups: u32) -> u16 {
    let one = ((PLACE_UNIT as u64) << 16) / unit(lookups);
    (one * 5 / 8 - (one * PLAYED * READ.pow(copies)).div_ceil(WRITTEN.pow(copies + 1))) as u16
}

/// The discounts of each of so many `slots`, in marbles.
pub fn by_slot<const LOOKUPS: u32>(
    plan: &Plan,
    leaves: &FirstLeaves,
    slots: usize,
    path: VectorPath,
) -> Vec<i32> {
    let len = plan.leaves.len as usize;
    let (mut discounts, mut sums) = (vec![0; slots], vec![0; slots + 2 * LANES]);
    // A vector that was stored a moment ago loads quickly only from the same aligned address.
    let to_cache_line = sums.as_ptr().align_offset(64).min(LANES);
    let sums = sums[to_cache_line..].as_chunks_mut().0;
    // A leaf adds to a slot only once, so the sums cannot overflow within a batch.
    let largest = (usize::from(rate(LOOKUPS, LOOKUPS)) * usize::from(STEP) * (len + 2)) >> 16;
    let batch = usize::from(u16::MAX) / largest.max(1);
    path.run(
        #[inline(always)]
        || {
            let rates = Rates::<LOOKUPS>::new(leaves, len);
            for first in (0..FIRST_OPEN).step_by(batch) {
                for leaf in first..FIRST_OPEN.min(first + batch) {
                    rates.add(leaves, leaf, sums);
                }
                for (discount, sum) in discounts.iter_mut().zip(sums.as_flattened_mut()) {
                    *discount += i32::from(mem::take(sum)) * unit(LOOKUPS) as i32;
                }
            }
        },
    );
    discounts
}

/// The table of section 6, with rates in place of marbles.
struct Rates<const LOOKUPS: u32> {
    /// Each entry's rate after two lookups, from one vector before entry 0.
    after_two: Vec<u16>,
    /// Whether a third lookup meets a copy depends on how far back the leaf is. So an entry that is
    /// a copy has 37 bits, and bit `c` says whether the place `c` columns after its source is a
    /// copy too. These are three lists like `after_two`, end to end, with 16 of the bits in each.
    third_copies: Vec<u16>,
    /// For each leaf, its first entry, and which of the 37 bits is for it.
    entries: [u16; FirstLeaves::PADDED],
    bits: [u16; FirstLeaves::PADDED],
    /// How far a round is past its leaf's first place, from one vector before round 0.
    steps: [u16; 2 * LANES],
}

impl<const LOOKUPS: u32> Rates<LOOKUPS> {
    #[inline(always)]
    fn new(leaves: &FirstLeaves, leaf_len: usize) -> Self {
        // A period on, a source is 256 places later, which is 3 columns earlier.
        let columns_back = |periods: i16| 3 * (periods + 37) as u16;
        let (mut entries, mut bits) = ([0; FirstLeaves::PADDED], [0; FirstLeaves::PADDED]);
        for (leaf, &place) in leaves.places.iter().enumerate() {
            let (entry, back) = leaves::first_entry_and_back(place);
            (entries[leaf], bits[leaf]) = (entry, columns_back(back as i16) % 37);
        }

        let len = (period(2) as usize + leaf_len + 2 * LANES).next_multiple_of(LANES);
        let mut after_two = vec![0; len];
        let mut third_copies = vec![0; if LOOKUPS == 3 { 3 * len } else { 0 }];
        let look_up = |entry| {
            let (found, periods) =
                (leaves::two_lookups_along(0, entry), leaves::periods_along(entry as i16));
            let rate = match u64::from(found.rise) {
                0 => const { rate(2, LOOKUPS) },
                rise if rise == PLAYED * READ => const { rate(1, LOOKUPS) },
                _ => const { rate(0, LOOKUPS) },
            };
            let column = (found.source as u16 + 37 * 600 - columns_back(periods)) % 37;
            (rate, if found.is_copy() { column } else { 37 })
        };
        if LOOKUPS == 2 {
            (0..).zip(&mut after_two[LANES..]).for_each(|(entry, rate)| *rate = look_up(entry).0);
        } else {
            let (low, rest) = third_copies.split_at_mut(len);
            let (middle, high) = rest.split_at_mut(len);
            for (entry, (rate, column)) in
                (0..).zip(after_two[LANES..].iter_mut().zip(&mut low[LANES..]))
            {
                (*rate, *column) = look_up(entry);
            }
            for ((low, middle), high) in low.iter_mut().zip(middle).zip(high) {
                let bits = COPY_COLUMNS >> *low | COPY_COLUMNS << (37 - *low);
                let bits = if *low < 37 { bits } else { 0 };
                (*low, *middle, *high) = (bits as u16, (bits >> 16) as u16, (bits >> 32) as u16);
            }
        }
        let steps = array::from_fn(|n| (n as u16).wrapping_sub(LANES as u16).wrapping_mul(STEP));
        Self { after_two, third_copies, entries, bits, steps }
    }

    /// Adds the discounts of one leaf to the sums of its slots.
    #[inline(always)]
    fn add(&self, leaves: &FirstLeaves, leaf: usize, sums: &mut [[u16; LANES]]) {
        let (slot, len) = (leaves.slots[leaf] as usize, leaves.lens[leaf]);
        let sums = &mut sums[slot / LANES..(slot + usize::from(len)).div_ceil(LANES)];
        // The leaf starts this far into its first vector.
        let early = slot % LANES;
        let (from, bit) = (usize::from(self.entries[leaf]) + LANES - early, self.bits[leaf]);
        let rates = &self.after_two[from..][..sums.len() * LANES];
        let list = usize::from(bit / 16) * self.after_two.len();
        let third_copies =
            if LOOKUPS == 3 { &self.third_copies[list + from..][..rates.len()] } else { rates };

        let (first, end) = (leaves.places[leaf] / PLACE_UNIT, len * STEP);
        let mut past_first: [u16; LANES] = vector(&self.steps[LANES - early..]);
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
