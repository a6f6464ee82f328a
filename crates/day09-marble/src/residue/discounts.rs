//! Lowers the seats' ceilings in 16-bit lanes, so that few contenders remain.
//!
//! Member `t` of a leaf is counted at the ceiling of its place, which rises by 2,560 from member to
//! member. Two more steps would put its marble under a lower line: a fixed share of its place, plus
//! a little for its offset within a round. The share depends only on the member's entry of the
//! [orbit](super::leaves). Both lines start together at place 0, and the member's place is at least
//! `t` strides from there, so the gap between them is at least `t` times a rate:
//!
//! ```text
//! the steps end at       how often   line's rise in a stride   rate
//! a marble, after one       59%              2,547                9
//! a marble, after two       24%              1,102            1,454
//! another copy              16%                479            2,077
//! ```
//!
//! That much can come off the ceiling. A discount that is too small does no harm, so each is
//! rounded down to a coarse unit.

use super::hop::{self, Hop};
use super::lanes::SHORT_VECTOR as LANES;
use super::leaves::Leaf;
use super::opening::CEILING_RISE;
use super::plan::{LONGEST_LEAF, Plan, STRIDE};
use super::slots::Layout;
use super::tape::{self, READ};

const BLOCK: usize = hop::block(2) as usize;

/// In marbles. At this size the discounts of a real part 2 all fit 16 bits together.
const UNIT: i64 = 2048;

/// Takes the leaves' discounts off each seat's ceiling. The plan has to be one of depth 0.
#[inline(always)]
pub fn subtract(plan: &Plan, layout: &Layout, leaves: &[Leaf<i32>], ceilings: &mut [i64]) {
    let len = plan.leaf_level().len as usize;
    // A leaf starts part of the way into a vector of slots, so the tables have a vector in front.
    let width = LANES + (len + LANES).next_multiple_of(LANES);
    let rates = rates(width);

    // Each member's `t`, for a short leaf and a long one. It is scaled so that the high half of a
    // product is in units, and the zeros around it keep the other lanes harmless.
    let mut ramps = vec![0; 2 * width];
    for (long, ramp) in ramps.chunks_mut(width).enumerate() {
        for (t, lane) in (0..).zip(&mut ramp[LANES..][..len + long]) {
            *lane = t * ((1 << 16) / UNIT) as u16;
        }
    }

    // A leaf adds to a slot only once, and a copy's slope of 0 has the highest rate.
    let largest = i64::from(rate(0)) * len as i64 / UNIT;
    let mut slots = vec![0_u16; layout.slot_count() + width];
    // A vector that was stored a moment ago loads quickly only from the same aligned address.
    let to_cache_line = slots.as_ptr().align_offset(64).min(LANES);
    let slots = &mut slots[to_cache_line..];
    for batch in leaves.chunks((i64::from(u16::MAX) / largest.max(1)) as usize) {
        let vectors = slots.as_chunks_mut::<LANES>().0;
        for leaf in batch {
            let skip = LANES - leaf.slot % LANES;
            let ramp = ramps[(leaf.len - len) * width + skip..].as_chunks::<LANES>().0;
            let rates = rates[leaf.phase + skip..].as_chunks::<LANES>().0;
            let slots = &mut vectors[leaf.slot / LANES..(leaf.slot + leaf.len).div_ceil(LANES)];
            for ((slots, rates), ramp) in slots.iter_mut().zip(rates).zip(ramp) {
                let mut sums = *slots;
                for lane in 0..LANES {
                    sums[lane] += ((u32::from(rates[lane]) * u32::from(ramp[lane])) >> 16) as u16;
                }
                *slots = sums;
            }
        }
        layout.collect(slots, -UNIT, ceilings);
    }
}

/// The rate at each entry of the orbit, from one vector before its start. It goes on for a lap and
/// `extra` entries more.
#[inline(always)]
fn rates(extra: usize) -> Vec<u16> {
    // A stride is 11 places short of three blocks, so small places that fall by 11 can stand in.
    const FALL: u16 = (3 * BLOCK as u64 - STRIDE) as u16;
    // They start from the end of the second lap, which no leaf reaches.
    const { assert!(LONGEST_LEAF as usize + 3 * LANES <= BLOCK) };
    let mut rates = vec![0; (BLOCK + extra).next_multiple_of(LANES)];
    for (entry, rate_here) in (0..).zip(&mut rates) {
        *rate_here = rate(Hop::short(FALL * (2 * BLOCK as u16 + LANES as u16 - entry)).slope);
    }
    rates
}

/// The rate at an entry whose hop has this slope.
#[inline(always)]
fn rate(slope: u16) -> u16 {
    // A copy is still under its source's ceiling, which gains this much from block to block.
    const COPY_SLOPE: u16 = (tape::ceiling(READ.pow(2) as i64) - tape::ceiling(0)) as u16;
    // Offsets within a round add no more than this to a marble. Member 0 gets no discount, so
    // taking it off the rate covers them.
    const OFFSETS: u16 = 4;
    // A stride is a little under `3 - 1/128` blocks.
    let slope = slope.max(COPY_SLOPE);
    CEILING_RISE - OFFSETS - (3 * slope - slope / 128)
}
