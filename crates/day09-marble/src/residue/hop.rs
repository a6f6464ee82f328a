//! Several steps of the tape's rule at once.

use super::tape::{self, Entry, PLAYED, READ, Step, WRITTEN};

/// The places after which `steps` steps of the rule repeat themselves.
pub const fn block(steps: u32) -> u64 {
    WRITTEN.pow(steps)
}

/// Where some steps from a place end: at a marble, or still at a copy.
///
/// A copy's marble and slope are 0, so kernels can add it like any other, and need no branch.
#[derive(Clone, Copy)]
pub struct Hop<Number = i64> {
    pub marble: Number,
    /// What the marble gains from this place to the same place in the next [`block`].
    pub slope: u16,
    /// The place that a copy is of. It gains `READ^steps` from block to block.
    pub source: Number,
}

impl<Number> Hop<Number> {
    #[inline(always)]
    pub const fn is_copy(&self) -> bool {
        self.slope == 0
    }
}

impl Hop<i16> {
    /// Two steps from a place below 2^15, in a form that compiles to vector instructions.
    #[inline(always)]
    pub const fn short(place: u16) -> Self {
        let first = Step::new(place);
        let second = Step::new(first.source);
        // The marbles gain 23 in 37 places, and a copy shrinks a block from 37 rounds to 16.
        let (marble, slope) = if !first.is_copy {
            (first.marble, PLAYED * WRITTEN)
        } else if !second.is_copy {
            (second.marble, PLAYED * READ)
        } else {
            (0, 0)
        };
        Self { marble, slope: slope as u16, source: second.source as i16 }
    }
}

impl Hop {
    /// Takes up to `steps` steps from `place`. There are 2 or 3.
    #[inline(always)]
    pub fn new(place: u64, steps: u32) -> Self {
        if steps == 2 { Self::two_steps(place) } else { Self::three_steps(place) }
    }

    /// The hot case, from a table of the rule for the first block.
    #[inline(always)]
    fn two_steps(place: u64) -> Self {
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

    fn three_steps(place: u64) -> Self {
        match tape::entry(place) {
            Entry::Marble(marble) => Self { marble, slope: (PLAYED * block(2)) as u16, source: 0 },
            Entry::CopyOf(source) => {
                let hop = Self::two_steps(source);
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
