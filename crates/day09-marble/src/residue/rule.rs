//! The rule that gives the marble at each place of the tape, for any place from 0.
//!
//! The [`Tape`](crate::tape) solver starts from the marbles that round 0 really leaves. Here the
//! rule is applied to round 0 too, so that no class has a special case. Before place 17, which is
//! the first that any round reads, that gives marbles which never were. From there on it gives the
//! true ones, but for two [`strays`].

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
    static FIRST_ROUND: [Lookup; WRITTEN as usize] = {
        let mut table = [Lookup::new(0); WRITTEN as usize];
        let mut place = 1;
        while place < table.len() {
            table[place] = Lookup::new(place as u16);
            place += 1;
        }
        table
    };
    let round = place / WRITTEN;
    let Lookup { is_copy, source, marble } = FIRST_ROUND[(place % WRITTEN) as usize];
    if is_copy {
        Entry::CopyOf(READ * round + u64::from(source))
    } else {
        Entry::Marble((PLAYED * round) as i64 + i64::from(marble))
    }
}

/// One use of the rule, at a place below 2^15.
///
/// It works out both a source and a marble, of which only one applies. With no branch to take, a
/// loop over places compiles to vector instructions.
#[derive(Clone, Copy)]
pub struct Lookup {
    pub is_copy: bool,
    /// The place that a copy is of.
    pub source: u16,
    pub marble: i16,
}

impl Lookup {
    #[inline(always)]
    pub const fn new(place: u16) -> Self {
        let (round, offset) = (place / WRITTEN as u16, place % WRITTEN as u16);
        let (h, read) = (PLAYED as u16 * round, READ as u16 * round);
        // The first six that the round moves are those that the last one returned to the front.
        let (returned, even) = (offset < 12, offset % 2 == 0);
        let is_copy = (offset & if returned { 3 } else { 1 } == 0) & (offset != 36);
        let source = if returned { offset / 4 + 2 } else { offset / 2 - 1 };
        let marble =
            if returned & even { (offset / 4) as i16 - 3 } else { (offset / 2) as i16 + 1 };
        Self { is_copy, source: read + source, marble: h as i16 + marble }
    }
}

/// Whether a round writes a copy at `offset`, for lanes of one byte. None is from 37 up.
#[inline(always)]
pub const fn is_copy(offset: u8) -> bool {
    (offset & if offset < 12 { 3 } else { 1 } == 0) & (offset < 36)
}

/// No marble at `place` is higher than this.
///
/// The tape gains 23 marbles in 37 places, which is just under 5 in 8. A marble lies less than 1
/// above that line, and a source up to 2 above 16/37 of its copy's place. The 4 covers all that.
#[inline(always)]
pub const fn ceiling(place: i32) -> i32 {
    ((5 * place) >> 3) + 4
}

/// What the [`ceiling`] gains over `places`, which is a multiple of 8.
pub const fn ceiling_gain(places: u64) -> u16 {
    (ceiling(places as i32) - ceiling(0)) as u16
}

/// What [`entry`] is short by for each of the two [`strays`].
pub const STRAY_SHORTFALL: i64 = 2;

/// The rounds, among the first `rounds`, that remove marble 0 or marble 1.
///
/// Those marbles start at places 30 and 22, where the rule gives -2 and -1. A marble is removed at most
/// once, so two rounds are corrected afterwards.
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
