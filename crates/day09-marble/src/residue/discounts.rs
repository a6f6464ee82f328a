//! Lowers the seats' ceilings in 16-bit lanes, so that few contenders remain.
//!
//! A member of a leaf has been counted at 5/8 of its place. Its row of the [leaves'
//! table](super::table) gives a lower share, because each copy takes a place down to 16/37:
//!
//! ```text
//! the row's hop ends at        the marble's share is at most     5/8 less that
//! a marble, with no copy       23/37                 = 0.622         0.003
//! a marble, after one copy     23/37 * 16/37         = 0.269         0.356
//! a second copy                23/37 * 16/37 * 16/37 = 0.116         0.509
//! ```
//!
//! The last column times the place is the member's discount. One that is too small does no harm, so
//! every factor is rounded down until it fits.

use super::hop::{self, Hop};
use super::lanes::SHORT_VECTOR as LANES;
use super::leaves::Leaf;
use super::plan::{LONGEST_LEAF, PLACE_GAP, Plan};
use super::rule::{PLAYED, READ, WRITTEN};
use super::slots::Layout;

const BLOCK: usize = hop::block(2) as usize;

/// Places are counted in 64s, so that those of the longest leaf fit 16 bits.
const PLACE_UNIT: u64 = 64;
const GAP: u16 = (PLACE_GAP / PLACE_UNIT) as u16;

/// In marbles. At this size the discounts of a real part 2 all fit 16 bits together.
const UNIT: u64 = 2048;

/// The table's last column, scaled so that the high half of its product with a place is in units.
const RATES: [u16; 3] = [rate(0), rate(1), rate(2)];

const fn rate(copies: u32) -> u16 {
    let whole = (PLACE_UNIT << 16) / UNIT;
    let share = (whole * PLAYED * READ.pow(copies)).div_ceil(WRITTEN.pow(copies + 1));
    (whole * 5 / 8 - share) as u16
}

/// Takes the leaves' discounts off each seat's ceiling. The plan has to be one of depth 0.
#[inline(always)]
pub fn subtract(plan: &Plan, layout: &Layout, leaves: &[Leaf<i32>], ceilings: &mut [i64]) {
    let len = plan.leaf_depth().len as usize;
    let rates = rates(BLOCK + len + 2 * LANES);
    let mut slots = vec![0_u16; layout.slot_count() + 2 * LANES];
    // A vector that was stored a moment ago loads quickly only from the same aligned address.
    let to_cache_line = slots.as_ptr().align_offset(64).min(LANES);
    let slots = &mut slots[to_cache_line..];

    // A leaf adds to a slot only once, so the slots cannot overflow within a batch.
    let largest = (usize::from(RATES[2]) * usize::from(GAP) * (len + 2)) >> 16;
    for batch in leaves.chunks(usize::from(u16::MAX) / largest) {
        let vectors = slots.as_chunks_mut::<LANES>().0;
        for leaf in batch {
            // The leaf starts part of the way into a vector.
            let (slot, early) = (leaf.slot as usize, leaf.slot as usize % LANES);
            let slots = &mut vectors[slot / LANES..(slot + usize::from(leaf.len)).div_ceil(LANES)];
            let rates = rates[usize::from(leaf.row) + LANES - early..].as_chunks::<LANES>().0;
            let (first, end) = ((leaf.first_place() / PLACE_UNIT) as u16, leaf.len * GAP);
            let mut past_first = [0; LANES];
            for (lane, past_first) in (0..LANES as u16).zip(&mut past_first) {
                *past_first = (lane * GAP).wrapping_sub(early as u16 * GAP);
            }
            for (slots, rates) in slots.iter_mut().zip(rates) {
                let mut sums = *slots;
                for lane in 0..LANES {
                    let place = past_first[lane].wrapping_add(first);
                    let discount = ((u32::from(rates[lane]) * u32::from(place)) >> 16) as u16;
                    sums[lane] += if past_first[lane] < end { discount } else { 0 };
                    past_first[lane] = past_first[lane].wrapping_add(LANES as u16 * GAP);
                }
                *slots = sums;
            }
        }
        layout.collect(slots, -(UNIT as i64), ceilings);
    }
}

/// The rate of each row, from one vector before row 0.
#[inline(always)]
fn rates(rows: usize) -> Vec<u16> {
    // Rows are 4096 = 3 * 1369 - 11 places apart, so small places that fall by 11 can stand in.
    const FALL: u16 = (3 * BLOCK as u64 - PLACE_GAP) as u16;
    // They reach 0 after two blocks of rows, which is further than any leaf goes.
    const { assert!(LONGEST_LEAF as usize + 3 * LANES <= BLOCK) };
    let mut rates = vec![0; rows.next_multiple_of(LANES)];
    for (row, rate) in (0..).zip(&mut rates) {
        *rate = match u64::from(Hop::short(FALL * (2 * BLOCK as u16 + LANES as u16 - row)).slope) {
            0 => RATES[2],
            slope if slope == PLAYED * READ => RATES[1],
            _ => RATES[0],
        };
    }
    rates
}
