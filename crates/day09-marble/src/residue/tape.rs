//! The rule that gives the marble at each place of the tape.

use crate::Rules;

/// The marbles that a round plays.
pub const PLAYED: u64 = Rules::STANDARD.keep_every();
/// The places that a round writes.
pub const WRITTEN: u64 = 37;
/// The places that a round reads.
pub const READ: u64 = 16;

/// The marble that is kept in `round`.
pub const fn kept_in(round: u64) -> u64 {
    PLAYED * (round + 1)
}

/// The place of the marble that is removed in `round`.
pub const fn removed_in(round: u64) -> u64 {
    READ * round + 17
}

/// What is written at a place.
#[derive(Clone, Copy)]
pub enum Entry {
    Marble(i64),
    CopyOf(u64),
}

#[inline(always)]
pub const fn entry(place: u64) -> Entry {
    let (round, offset) = (place / WRITTEN, place % WRITTEN);
    let h = (PLAYED * round) as i64;
    match offset {
        // The marbles that this round places.
        36 => Entry::Marble(h + 19),
        _ if offset % 2 == 1 => Entry::Marble(h + (offset as i64 + 1) / 2),
        // The six that the last round returned: three that it placed, and three that it read.
        2 | 6 | 10 => Entry::Marble(h - 3 + offset as i64 / 4),
        0 | 4 | 8 => Entry::CopyOf(READ * round + 2 + offset / 4),
        // The twelve that this round reads before it reaches the one to remove.
        _ => Entry::CopyOf(READ * round + offset / 2 - 1),
    }
}

/// No marble at `place` is higher than this: the tape gains 23 in 37 places, which is under 5 in 8.
pub const fn ceiling(place: i64) -> i64 {
    ((5 * place) >> 3) + 2
}

/// What [`entry`] is short by for each of the two [`strays`].
pub const STRAY_SHORTFALL: i64 = 2;

/// The rounds, among the first `rounds`, that remove marble 0 or marble 1.
///
/// Round 0 has no round before it, yet the rule gets all that it leaves in the circle right except
/// for these two: it has -2 at place 30 and -1 at place 22. A marble is removed at most once, so
/// correcting two rounds afterwards spares every class a special case.
pub fn strays(rounds: u64) -> impl Iterator<Item = u64> {
    [30, 22].into_iter().filter_map(move |mut place| {
        while place < removed_in(rounds) {
            // This is `entry` backwards: who reads the place, and where do they write it?
            let (round, read) = ((place - 2) / READ, (place - 2) % READ);
            place = match read {
                0..=2 => WRITTEN * round + 4 * read,
                3..=14 => WRITTEN * round + 2 * (read + 3),
                _ => return Some(round),
            };
        }
        None
    })
}

/// The places after which `steps` steps of [`entry`] repeat themselves.
pub const fn block(steps: u32) -> u64 {
    WRITTEN.pow(steps)
}

/// Several steps of [`entry`] at once. It has no variants, so that kernels need no branch.
#[derive(Clone, Copy)]
pub struct Hop {
    /// The marble or, for a copy, the [`ceiling`] of its source.
    pub estimate: i64,
    /// What the estimate gains from this place to the same place in the next [`block`].
    pub slope: u16,
    pub is_copy: bool,
    /// The place that a copy is of. It gains `READ^steps` from block to block.
    pub source: i64,
}

impl Hop {
    /// Takes up to `steps` steps from `place`.
    #[inline(always)]
    pub fn new(place: u64, steps: u32) -> Self {
        if steps == 2 { Self::two_steps(place) } else { Self::step_by_step(place, steps) }
    }

    /// The slope of every copy after `steps` steps, and of no marble.
    pub const fn copy_slope(steps: u32) -> u16 {
        (ceiling(READ.pow(steps) as i64) - ceiling(0)) as u16
    }

    const fn step_by_step(mut place: u64, steps: u32) -> Self {
        let mut taken = 0;
        while taken < steps {
            match entry(place) {
                Entry::CopyOf(source) => place = source,
                Entry::Marble(estimate) => {
                    // Each copy shrank the block by 16/37, and the marbles gain 23 in 37 places.
                    let slope = (PLAYED * READ.pow(taken) * block(steps - taken - 1)) as u16;
                    return Self { estimate, slope, is_copy: false, source: 0 };
                }
            }
            taken += 1;
        }
        let source = place as i64;
        Self { estimate: ceiling(source), slope: Self::copy_slope(steps), is_copy: true, source }
    }

    /// The hot case, from a table of the rule for the first block.
    #[inline(always)]
    fn two_steps(place: u64) -> Self {
        const BLOCK: u64 = block(2);
        static FIRST_BLOCK: [(i16, u16, bool, i16); BLOCK as usize] = {
            let mut table = [(0, 0, false, 0); BLOCK as usize];
            let mut place = 0;
            while place < table.len() {
                let Hop { estimate, slope, is_copy, source } = Hop::step_by_step(place as u64, 2);
                table[place] = (estimate as i16, slope, is_copy, source as i16);
                place += 1;
            }
            table
        };

        let blocks = (place / BLOCK) as i64;
        let (estimate, slope, is_copy, source) = FIRST_BLOCK[(place % BLOCK) as usize];
        Self {
            estimate: i64::from(estimate) + i64::from(slope) * blocks,
            slope,
            is_copy,
            source: i64::from(source) + READ.pow(2) as i64 * blocks,
        }
    }
}

/// The marble at `place`, after following all of its copies.
#[inline(always)]
pub fn marble_at(place: u64) -> i64 {
    let mut hop = Hop::new(place, 2);
    while hop.is_copy {
        hop = Hop::new(hop.source as u64, 2);
    }
    hop.estimate
}
