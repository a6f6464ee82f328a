//! The open classes of the last depth, placed in the [`Table`](super::table) that they share.

use super::class::Class;
use super::hop;
use super::lanes::Int;
use super::plan::{Depth, PLACE_GAP, Plan};
use super::rule::READ;
use super::slots::Layout;

/// Member `t` is at the place of row `row + t`, moved by `shift` blocks, and adds to `slot + t`.
#[derive(Clone, Copy)]
pub struct Leaf<Lane> {
    pub row: u16,
    pub shift: Lane,
    pub len: u16,
    pub slot: u32,
}

impl Leaf<i32> {
    /// The place of member 0, in a game of depth 0.
    #[inline(always)]
    pub fn first_place(&self) -> u64 {
        (PLACE_GAP as i32 * i32::from(self.row) + hop::block(2) as i32 * self.shift).place()
    }
}

/// A function that makes leaves of classes, for a table whose hops are of `LOOKUPS` lookups.
#[inline(always)]
pub fn maker<Lane: Int, const LOOKUPS: u32>(
    plan: &Plan,
    layout: &Layout,
) -> impl Fn(Class) -> Leaf<Lane> {
    let Depth { place_gap, len, long_before, .. } = *plan.leaf_depth();
    // The gap is a power of `READ`, so its inverse modulo the block is that power of this.
    const READ_INVERSE: u64 = 34_824;
    const { assert!(READ * READ_INVERSE % hop::block(LOOKUPS) == 1) };
    let remainder = |place: u64| place % const { hop::block(LOOKUPS) };
    let blocks = |places: i64| places / const { hop::block(LOOKUPS) as i64 };
    let inverse = (0..place_gap.ilog(READ)).fold(1, |inverse, _| remainder(inverse * READ_INVERSE));

    move |class| {
        let row = remainder(class.place * inverse);
        Leaf {
            row: row as u16,
            shift: Lane::of(blocks(class.place as i64 - (place_gap * row) as i64)),
            len: len as u16 + u16::from(class.round < long_before),
            slot: layout.slot(class.seat) as u32,
        }
    }
}
