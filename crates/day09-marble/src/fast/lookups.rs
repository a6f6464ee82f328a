//! Section 3: what a place of the tape holds.
//!
//! The [`Tape`](crate::tape) solver starts from the marbles that round 0 really leaves. Here row 0
//! follows the same rule as the other rows, so that no class has a special case. From place 17,
//! the first that any round reads, that is true but for [marbles 0 and 1](REMOVE_0_AND_1).

use super::lanes::Int;
use crate::Rules;

/// The marbles that a round plays.
pub const PLAYED: u64 = Rules::STANDARD.keep_every();
/// The places that a round writes, which are one row.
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

/// Bit `c` says whether column `c` holds copies.
pub const COPY_COLUMNS: u64 = 0b101_0101_0101_0101_0101_0101_0001_0001_0001;

/// So many lookups take the same course from places that are this far apart.
pub const fn period(lookups: u32) -> u64 {
    WRITTEN.pow(lookups)
}

/// Where some lookups from a place end: at a marble, or still at a copy.
///
/// A copy's marble and rise are 0, so a kernel can add it like any other and needs no branch. The
/// rise of 256 in section 6 is that of `source`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Found<Number = i64> {
    pub marble: Number,
    /// What the marble gains when the place is one [`period`] further on.
    pub rise: u16,
    /// The place that a copy is of. It gains `READ^lookups` with each period.
    pub source: Number,
}

/// Takes 1, 2 or 3 lookups from any place.
#[inline(always)]
pub fn look_up(place: u64, lookups: u32) -> Found {
    macro_rules! first_period {
        ($lookups:literal, $look_up:ident) => {{
            const PERIOD: u64 = period($lookups);
            static FOUND: [Found<i16>; PERIOD as usize] = {
                let (mut found, mut place) = ([$look_up(0); PERIOD as usize], 1);
                while place < found.len() {
                    found[place] = $look_up(place as u16);
                    place += 1;
                }
                found
            };
            FOUND[(place % PERIOD) as usize].later((place / PERIOD) as i64, $lookups)
        }};
    }
    match lookups {
        1 => first_period!(1, one_lookup),
        2 => first_period!(2, two_lookups),
        _ => three_lookups(place),
    }
}

fn three_lookups(place: u64) -> Found {
    match look_up(place, 1) {
        first if first.is_copy() => {
            let rest = look_up(first.source as u64, 2);
            Found { rise: READ as u16 * rest.rise, ..rest }
        }
        first => Found { rise: period(2) as u16 * first.rise, ..first },
    }
}

/// The rule itself, for a place below 2^15. It has no branch, so a loop compiles to vectors.
///
/// ```text
/// match column:
///     0, 4, 8:       a copy of 16 * row + column / 4 + 2
///     12, 14 .. 34:  a copy of 16 * row + column / 2 - 1
///     2, 6, 10:      marble 23 * row + column / 4 - 3
///     any other:     marble 23 * row + column / 2 + 1
/// ```
#[inline(always)]
const fn one_lookup(place: u16) -> Found<i16> {
    // The mask changes nothing, but it makes dividing cheaper.
    let row = (place & 0x7fff) / WRITTEN as u16;
    let column = place - WRITTEN as u16 * row;
    // Up to column 12 the copies are every fourth column. This squeezes them to every other one.
    let squeezed = if column / 2 + 6 > column { column / 2 + 6 } else { column };
    let is_copy = ((column | squeezed) & 1 == 0) & (column != 36);
    let is_from_the_round_before = squeezed & !column & 1 == 1;
    let source = squeezed / 2 - 1;
    let marble =
        if is_from_the_round_before { (squeezed / 2) as i16 - 6 } else { (column / 2) as i16 + 1 };
    Found {
        marble: if is_copy { 0 } else { (PLAYED as u16 * row) as i16 + marble },
        rise: if is_copy { 0 } else { PLAYED as u16 },
        source: (READ as u16 * row + source) as i16,
    }
}

/// `look_up(place, 2)` for a place below 2^15, in a form that compiles to vectors.
#[inline(always)]
pub const fn two_lookups(place: u16) -> Found<i16> {
    let first = one_lookup(place);
    // If the first finds a marble, the second only finds it again.
    let second = one_lookup(if first.is_copy() { first.source as u16 } else { place });
    // A period is 37 rows, and a copy shrinks it to 16.
    let rise = if first.is_copy() { PLAYED * READ } else { PLAYED * WRITTEN };
    Found { rise: if second.is_copy() { 0 } else { rise as u16 }, ..second }
}

impl<Number> Found<Number> {
    #[inline(always)]
    pub const fn is_copy(&self) -> bool {
        self.rise == 0
    }
}

impl Found<i16> {
    /// What the same `lookups` find `periods` further on.
    #[inline(always)]
    pub fn later<Lane: Int>(&self, periods: Lane, lookups: u32) -> Found<Lane> {
        Found {
            marble: Lane::of(self.marble.into()) + Lane::of(self.rise.into()) * periods,
            rise: self.rise,
            source: Lane::of(self.source.into()) + Lane::of(READ.pow(lookups) as i64) * periods,
        }
    }
}

/// The rounds that remove marbles 0 and 1, for which the rule gives 2 too few.
pub const REMOVE_0_AND_1: [u64; 2] = [round_that_removes(30), round_that_removes(22)];

/// Follows the marble at `place` forwards: which round copies it, and to where, or removes it?
const fn round_that_removes(place: u64) -> u64 {
    let (round, read) = ((place - 2) / READ, (place - 2) % READ);
    match read {
        0..=2 => round_that_removes(WRITTEN * round + 4 * read),
        3..=14 => round_that_removes(WRITTEN * round + 2 * (read + 3)),
        _ => round,
    }
}
