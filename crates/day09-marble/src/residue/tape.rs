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
pub fn entry(place: u64) -> Entry {
    // A table is quicker for one place at a time.
    static FIRST_ROUND: [Step; WRITTEN as usize] = {
        let mut table = [Step::new(0); WRITTEN as usize];
        let mut place = 1;
        while place < table.len() {
            table[place] = Step::new(place as u16);
            place += 1;
        }
        table
    };
    let round = place / WRITTEN;
    let Step { is_copy, source, marble } = FIRST_ROUND[(place % WRITTEN) as usize];
    if is_copy {
        Entry::CopyOf(READ * round + u64::from(source))
    } else {
        Entry::Marble((PLAYED * round) as i64 + i64::from(marble))
    }
}

/// The rule itself, for places below 2^15. Round `r` writes:
///
/// ```text
/// offset    0    1    2    3    4    5    6  ..  10   11   12   13   14  ..  34    35    36
/// holds    x0   h+1  h-3  h+2  x2   h+3  h-2 ..  h-1  h+6  x6   h+7  x7  ..  x17  h+18  h+19
/// copy of  16r+2               16r+3                       16r+5     16r+6   16r+16
/// ```
///
/// A step works out both a source and a marble, of which only one applies. With no branch to take,
/// a loop over places compiles to vector instructions.
#[derive(Clone, Copy)]
pub struct Step {
    pub is_copy: bool,
    pub source: u16,
    pub marble: i16,
}

impl Step {
    #[inline(always)]
    pub const fn new(place: u16) -> Self {
        let (round, offset) = (place / WRITTEN as u16, place % WRITTEN as u16);
        let (h, read) = (PLAYED as u16 * round, READ as u16 * round);
        // `x0` to `x5` are the six that the last round returned: by turns, one that it read and one
        // that it placed.
        let (returned, even) = (offset < 12, offset % 2 == 0);
        let is_copy = if returned { offset % 4 == 0 } else { even & (offset < 36) };
        let source = if returned { offset / 4 + 2 } else { offset / 2 - 1 };
        let marble =
            if returned & even { (offset / 4) as i16 - 3 } else { (offset / 2) as i16 + 1 };
        Self { is_copy, source: read + source, marble: h as i16 + marble }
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
