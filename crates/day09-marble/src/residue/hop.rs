//! Several lookups at once: a *hop*.

use super::rule::{self, Entry, Lookup, PLAYED, READ, WRITTEN};

/// The places after which hops of so many lookups repeat themselves.
pub const fn block(lookups: u32) -> u64 {
    WRITTEN.pow(lookups)
}

/// What to count for a marble that is not known yet.
#[derive(Clone, Copy, PartialEq)]
pub enum Unknown {
    Nothing,
    Ceiling,
}

/// Where some lookups from a place end: at a marble, or still at a copy.
///
/// A copy's marble and slope are 0, so kernels can add it like any other, and need no branch.
#[derive(Clone, Copy)]
pub struct Hop<Number = i64> {
    pub marble: Number,
    /// What the marble gains from this place to the same place in the next [`block`].
    pub slope: u16,
    /// The place that a copy is of. It gains `READ^lookups` from block to block.
    pub source: Number,
}

impl<Number> Hop<Number> {
    #[inline(always)]
    pub const fn is_copy(&self) -> bool {
        self.slope == 0
    }
}

impl Hop<i16> {
    /// Two lookups from a place below 2^15, in a form that compiles to vector instructions.
    #[inline(always)]
    pub const fn short(place: u16) -> Self {
        let first = Lookup::new(place);
        // If the first finds a marble, the second only finds it again.
        let second = Lookup::new(if first.is_copy { first.source } else { place });
        // The marbles gain 23 in 37 places, and a copy shrinks a block from 37 rounds to 16.
        let slope = PLAYED * if first.is_copy { READ } else { WRITTEN };
        let (marble, slope) = if second.is_copy { (0, 0) } else { (second.marble, slope) };
        Self { marble, slope: slope as u16, source: second.source as i16 }
    }
}

impl Hop<i32> {
    /// Two lookups from a place below 2^31, in a form that compiles to vector instructions.
    #[inline(always)]
    pub fn in_lanes(place: i32) -> Self {
        const BLOCK: u32 = block(2) as u32;
        let place = place as u32;
        let blocks = (place / BLOCK) as i32;
        let Hop { marble, slope, source } = Hop::short((place % BLOCK) as u16);
        Self {
            marble: i32::from(marble) + i32::from(slope) * blocks,
            slope,
            source: i32::from(source) + READ.pow(2) as i32 * blocks,
        }
    }
}

impl Hop {
    /// Takes 2 or 3 lookups from `place`, one place at a time.
    #[inline(always)]
    pub fn new(place: u64, lookups: u32) -> Self {
        if lookups == 2 { Self::two_lookups(place) } else { Self::three_lookups(place) }
    }

    /// The hot case, from a table of the rule for the first block.
    #[inline(always)]
    fn two_lookups(place: u64) -> Self {
        const BLOCK: u64 = block(2);
        static FIRST_BLOCK: [Hop<i16>; BLOCK as usize] = {
            let mut table = [Hop::short(0); BLOCK as usize];
            let mut place = 1;
            while place < table.len() {
                table[place] = Hop::short(place as u16);
                place += 1;
            }
            table
        };

        let blocks = (place / BLOCK) as i64;
        let Hop { marble, slope, source } = FIRST_BLOCK[(place % BLOCK) as usize];
        Self {
            marble: i64::from(marble) + i64::from(slope) * blocks,
            slope,
            source: i64::from(source) + READ.pow(2) as i64 * blocks,
        }
    }

    fn three_lookups(place: u64) -> Self {
        match rule::entry(place) {
            Entry::Marble(marble) => Self { marble, slope: (PLAYED * block(2)) as u16, source: 0 },
            Entry::CopyOf(source) => {
                let hop = Self::two_lookups(source);
                Self { slope: READ as u16 * hop.slope, ..hop }
            }
        }
    }
}

/// The marble at `place`, after following all of its copies.
#[inline(always)]
pub fn marble_at(place: u64) -> i64 {
    let mut hop = Hop::new(place, 2);
    while hop.is_copy() {
        hop = Hop::new(hop.source as u64, 2);
    }
    hop.marble
}
