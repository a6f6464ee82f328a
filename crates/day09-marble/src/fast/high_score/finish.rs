//! Finishes one slot of a seat: finds the marbles of its rounds in the leaves.

use aoc_common::vector::VectorPath;

use crate::fast::classes::split::Series;
use crate::fast::leaves::{self, FirstLeaves};
use crate::fast::lookups;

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
    // Every leaf takes its first two lookups as a lane of a vector.
    let (mut is_copy, mut sources) = ([0; LEAVES], [0; LEAVES]);
    let mut below = path.run(
        #[inline(always)]
        || {
            let mut below = 0;
            for leaf in 0..LEAVES {
                let n = slot.wrapping_sub(leaves.slots[leaf]).min(1000) as u16;
                let (place, is_round) = (leaves.places[leaf], n < leaves.lens[leaf]);
                let (found, periods) = leaves::two_lookups_along(place, n);
                let (ceilings, found) = (ceilings_from(place), found.later(i32::from(periods), 2));
                let ceiling = i32::from(ceilings.first) + i32::from(ceilings.rise) * i32::from(n);
                below += if is_round { ceiling - found.marble } else { 0 };
                (is_copy[leaf], sources[leaf]) =
                    (u8::from(is_round & found.is_copy()), found.source);
            }
            below
        },
    );
    // At most one in six goes on, so going from bit to bit skips most of them.
    let mut count = 0;
    for (first, flags) in (0..).step_by(64).zip(is_copy.as_chunks().0) {
        let mut copies = bits(flags);
        while copies != 0 {
            sources[count] = sources[first + copies.trailing_zeros() as usize];
            (count, copies) = (count + 1, copies & (copies - 1));
        }
    }
    // Those that go on again close ranks, with no branch to guess.
    while count > 0 {
        let waiting = &mut sources[..std::mem::take(&mut count)];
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
