//! Section 3: what a place of the tape holds.
//!
//! The [`Tape`](crate::tape) solver starts from the marbles that round 0 really leaves. Here row 0
//! follows the same rule as the other rows, so that no class has a special case. From place 17,
//! the first that any round reads, that is true but for [marbles 0 and 1](REMOVE_0_AND_1).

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

/// So many lookups take the same course from places that are this far apart.
pub const fn period(lookups: u32) -> u64 {
    WRITTEN.pow(lookups)
}

/// Where so many `LOOKUPS` from a place end: at a marble, or still at a copy.
#[derive(Clone, Copy)]
pub struct Found<const LOOKUPS: u32, Number = i64> {
    /// The marble, or the copy's source.
    pub number: Number,
    /// What that gains when the place is one [`period`] further on.
    pub gain: u16,
}

impl<const LOOKUPS: u32, Number> Found<LOOKUPS, Number> {
    /// Each copy shrinks 37 rows to 16, so a source gains less than any marble.
    pub const SOURCE_GAIN: u16 = READ.pow(LOOKUPS) as u16;

    #[inline(always)]
    pub const fn is_copy(&self) -> bool {
        self.gain <= Self::SOURCE_GAIN
    }
}

/// Takes 1, 2 or 3 lookups from any place.
#[inline(always)]
pub const fn look_up<const LOOKUPS: u32>(place: u64) -> Found<LOOKUPS> {
    // No place is this high, so the mask changes nothing. It makes dividing cheaper.
    let place = place % (1 << 52);
    let length = const { period(LOOKUPS) };
    let (periods, rest) = ((place / length) as i64, (place % length) as usize);
    match LOOKUPS {
        1 => ONE_LOOKUP[rest].later(periods),
        2 => TWO_LOOKUPS[rest].later(periods),
        // A period of three lookups is 37 of two, and a copy shrinks those to 16.
        _ => match look_up::<1>(place) {
            first if first.is_copy() => {
                let Found { number, gain } = look_up::<2>(first.number as u64);
                Found { number, gain: READ as u16 * gain }
            }
            Found { number, gain } => Found { number, gain: period(2) as u16 * gain },
        },
    }
}

impl<const LOOKUPS: u32> Found<LOOKUPS, i16> {
    /// What the same lookups find `periods` further on. `SAME` is `LOOKUPS`, which the compiler
    /// cannot tell in an arm of a `match` on it.
    #[inline(always)]
    pub const fn later<const SAME: u32>(self, periods: i64) -> Found<SAME> {
        Found { number: self.number as i64 + self.gain as i64 * periods, gain: self.gain }
    }
}

macro_rules! from_place_0 {
    ($look_up:ident, $len:expr) => {{
        let (mut found, mut place) = ([$look_up(0); $len], 1);
        while place < $len {
            found[place] = $look_up(place as u16);
            place += 1;
        }
        found
    }};
}

static ONE_LOOKUP: [Found<1, i16>; 37] = from_place_0!(one_lookup, 37);
/// It has two periods, so that the sum of two remainders is in it.
pub static TWO_LOOKUPS: [Found<2, i16>; 2 * 1369] = from_place_0!(two_lookups, 2 * 1369);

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
pub const fn one_lookup(place: u16) -> Found<1, i16> {
    // The mask changes nothing, but it makes dividing cheaper.
    let row = (place & 0x7fff) / WRITTEN as u16;
    let column = place - WRITTEN as u16 * row;
    // Up to column 12 the copies are every fourth column. This squeezes them to every other one.
    let squeezed = if column / 2 + 6 > column { column / 2 + 6 } else { column };
    let is_copy = ((column | squeezed) & 1 == 0) & (column != 36);
    let is_from_the_round_before = squeezed & !column & 1 == 1;
    let marble =
        if is_from_the_round_before { (squeezed / 2) as i16 - 6 } else { (column / 2) as i16 + 1 };
    let (in_row_0, gain) =
        if is_copy { ((squeezed / 2) as i16 - 1, READ as u16) } else { (marble, PLAYED as u16) };
    Found { number: (gain * row) as i16 + in_row_0, gain }
}

const fn two_lookups(place: u16) -> Found<2, i16> {
    let first = one_lookup(place);
    // A period is 37 rows, and a copy shrinks it to 16.
    let (last, rows) =
        if first.is_copy() { (one_lookup(first.number as u16), READ) } else { (first, WRITTEN) };
    Found { number: last.number, gain: rows as u16 * last.gain }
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
