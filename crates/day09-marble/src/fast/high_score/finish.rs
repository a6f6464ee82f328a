//! Finishes one slot of a seat: finds the marbles of its rounds in the leaves.

use std::mem;

use aoc_common::vector::VectorPath;

use crate::fast::classes::LONGEST_LEAF;
use crate::fast::classes::split::Series;
use crate::fast::leaves::{self, FirstLeaves, periods_along};
use crate::fast::lookups::{self, READ};

const LEAVES: usize = FirstLeaves::PADDED;

/// The ceilings of a leaf's places: 5/8 of each, plus 4.
#[inline(always)]
pub const fn ceilings_from(place: u16) -> Series<u16> {
    Series { first: place * 5 / 8 + 4, rise: 4096 / 8 * 5 }
}

/// How far the marbles that go to `slot` are below their ceilings, in all.
///
/// ```text
/// for leaf in leaves:
///     n = slot - leaf.slot
///     if n is in 0..leaf.len:
///         place = leaf.place + 4096 * n
///         below += (place * 5 / 8 + 4) - the marble at place
/// ```
pub fn below_ceilings(leaves: &FirstLeaves, slot: u32, path: VectorPath) -> i32 {
    let (mut ns, mut is_copy, mut sources) = ([0; LEAVES], [0; LEAVES], [0; LEAVES]);
    let below = path.run(
        #[inline(always)]
        || {
            let mut has_a_round = false;
            for (leaf, n) in ns.iter_mut().enumerate() {
                *n = slot.wrapping_sub(leaves.slots[leaf]).min(LONGEST_LEAF as u32 + 1) as i16;
                has_a_round |= (*n as u16) < leaves.lens[leaf];
            }
            if !has_a_round {
                return None;
            }
            // Every leaf takes its first two lookups as a 16-bit lane. Its ceiling and its marble
            // both rise evenly with `n`, and so their difference is `first + rise * n`.
            let (mut firsts, mut rises) = ([0; LEAVES], [0; LEAVES]);
            for leaf in 0..LEAVES {
                let (place, n) = (leaves.places[leaf], ns[leaf] as u16);
                let found = leaves::two_lookups_along(place, n);
                let (ceilings, rise) = (ceilings_from(place), found.rise as i16);
                let first = ceilings.first as i16 - (found.marble + periods_along(0) * rise);
                let rise = ceilings.rise as i16 - (periods_along(1) - periods_along(0)) * rise;
                let is_round = n < leaves.lens[leaf];
                (firsts[leaf], rises[leaf]) = if is_round { (first, rise) } else { (0, 0) };
                (is_copy[leaf], sources[leaf]) =
                    (u8::from(is_round & found.is_copy()), found.source);
            }
            let below = |leaf: usize| {
                i32::from(firsts[leaf]) + i32::from(rises[leaf]) * i32::from(ns[leaf])
            };
            Some((0..LEAVES).map(below).sum::<i32>())
        },
    );
    let Some(mut below) = below else { return 0 };

    // About one round in six is a copy, so going from bit to bit skips most of the leaves.
    let (mut places, mut count) = ([0; LEAVES], 0);
    for (first, flags) in (0..).step_by(64).zip(is_copy.as_chunks().0) {
        let mut copies = bits(flags);
        while copies != 0 {
            let leaf = first + copies.trailing_zeros() as usize;
            let periods = i32::from(periods_along(ns[leaf]));
            places[count] = i32::from(sources[leaf]) + READ.pow(2) as i32 * periods;
            (count, copies) = (count + 1, copies & (copies - 1));
        }
    }
    // Those that go on again close ranks, with no branch to guess.
    while count > 0 {
        let waiting = &mut places[..mem::take(&mut count)];
        for index in 0..waiting.len() {
            let found = lookups::look_up((waiting[index] as u32).into(), 2);
            below -= found.marble as i32;
            waiting[count] = found.source as i32;
            count += usize::from(found.is_copy());
        }
    }
    below
}

/// A bit for each of 64 bytes that are 0 or 1.
#[inline(always)]
fn bits(flags: &[u8; 64]) -> u64 {
    // The product has the lowest bit of each byte in its top byte.
    let eight = |bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, &bytes| bits << 8 | eight(bytes))
}
