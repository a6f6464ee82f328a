//! Finishes a seat, one slot at a time: finds the marbles of its rounds in the leaves.

use std::mem;

use aoc_common::vector::VectorPath;

use crate::fast::classes::LONGEST_LEAF;
use crate::fast::classes::split::Series;
use crate::fast::leaves::{self, FirstLeaves, periods_along};
use crate::fast::lookups::{self, READ};

const LEAVES: usize = FirstLeaves::PADDED;

/// The counts for a leaf's places: 5/8 of each, plus 4.
#[inline(always)]
pub const fn counts_from(place: u16) -> Series<u16> {
    Series { first: place * 5 / 8 + 4, rise: 4096 / 8 * 5 }
}

/// The round that each leaf has in one slot. The lists serve slot after slot.
pub struct Rounds {
    /// Which of the leaf's rounds it is.
    ns: [i16; LEAVES],
    /// The lookups are taken `3n - 20` periods early. Adding those back puts the marble
    /// `first + rise * n` below its count, for this `n` only.
    firsts: [i16; LEAVES],
    rises: [i16; LEAVES],
    /// Whether two lookups end at a copy, and if so its source, [some periods](periods_along) early.
    is_copy: [u8; LEAVES],
    sources: [i16; LEAVES],
    /// The places that are still to be looked up.
    waiting: [u32; LEAVES],
}

impl Rounds {
    pub const NEW: Self = Self {
        ns: [0; _],
        firsts: [0; _],
        rises: [0; _],
        is_copy: [0; _],
        sources: [0; _],
        waiting: [0; _],
    };

    /// How far the marbles that go to `slot` are below their counts, in all.
    ///
    /// ```text
    /// for leaf in leaves:
    ///     n = slot - leaf.slot
    ///     if n is in 0..leaf.len:
    ///         place = leaf.place + 4096 * n
    ///         below += (place * 5 / 8 + 4) - the marble at place
    /// ```
    pub fn below_counts(&mut self, leaves: &FirstLeaves, slot: u32, path: VectorPath) -> i32 {
        let below = path.run(
            #[inline(always)]
            || {
                self.find(leaves, slot).then(
                    #[inline(always)]
                    || self.look_up(leaves),
                )
            },
        );
        below.map_or(0, |below| below - self.follow_copies())
    }

    /// Whether any leaf has a round in `slot`.
    #[inline(always)]
    fn find(&mut self, leaves: &FirstLeaves, slot: u32) -> bool {
        let mut has_a_round = false;
        for leaf in 0..LEAVES {
            let n = &mut self.ns[leaf];
            *n = slot.wrapping_sub(leaves.slots[leaf]).min(LONGEST_LEAF as u32 + 1) as i16;
            has_a_round |= (*n as u16) < leaves.lens[leaf];
        }
        has_a_round
    }

    /// Takes two lookups for every leaf, as 16-bit lanes. It returns the rounds' counts, less the
    /// marbles that it finds.
    #[inline(always)]
    fn look_up(&mut self, leaves: &FirstLeaves) -> i32 {
        let Self { ns, firsts, rises, is_copy, sources, .. } = self;
        for leaf in 0..LEAVES {
            let (place, n) = (leaves.places[leaf], ns[leaf] as u16);
            let (found, counts) = (leaves::two_lookups_along(place, n), counts_from(place));
            let first = found.marble + found.rise as i16 * periods_along(0);
            let rise = found.rise as i16 * (periods_along(1) - periods_along(0));
            let is_round = n < leaves.lens[leaf];
            firsts[leaf] = if is_round { counts.first as i16 - first } else { 0 };
            rises[leaf] = if is_round { counts.rise as i16 - rise } else { 0 };
            (is_copy[leaf], sources[leaf]) = (u8::from(is_round & found.is_copy()), found.source);
        }
        let mut below = 0;
        for leaf in 0..LEAVES {
            below += i32::from(firsts[leaf]) + i32::from(rises[leaf]) * i32::from(ns[leaf]);
        }
        below
    }

    /// The sum of the marbles that the copies lead to.
    fn follow_copies(&mut self) -> i32 {
        let mut marbles = 0;
        // Whether a place has to wait for more lookups is a matter of chance, so this has no branch.
        let mut look_up = |place: u32, waiting: &mut [u32; LEAVES], count: &mut usize| {
            let found = lookups::look_up(place.into(), 2);
            marbles += found.marble as i32;
            waiting[*count % LEAVES] = found.source as u32;
            *count += usize::from(found.is_copy());
        };
        // About one round in six is a copy, so going from bit to bit skips most of the leaves.
        let mut count = 0;
        for (first, flags) in (0..).step_by(64).zip(self.is_copy.as_chunks().0) {
            let mut copies = bits(flags);
            while copies != 0 {
                let leaf = first + copies.trailing_zeros() as usize;
                let later = READ.pow(2) as i32 * i32::from(periods_along(self.ns[leaf]));
                look_up(
                    (i32::from(self.sources[leaf]) + later) as u32,
                    &mut self.waiting,
                    &mut count,
                );
                copies &= copies - 1;
            }
        }
        while count > 0 {
            for index in 0..mem::take(&mut count) {
                look_up(self.waiting[index], &mut self.waiting, &mut count);
            }
        }
        marbles
    }
}

/// A bit for each of 64 bytes that are 0 or 1.
#[inline(always)]
fn bits(flags: &[u8; 64]) -> u64 {
    // The product has the lowest bit of each byte in its top byte.
    let eight = |bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, &bytes| bits << 8 | eight(bytes))
}
