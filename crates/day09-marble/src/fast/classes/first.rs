//! The classes that the first two splits make. They are the same in every game, because they only
//! list what two lookups find at each remainder of a period.

use super::STAY_OPEN;
use super::series::Series;
use crate::fast::lanes::LANES;
use crate::fast::lookups::{self, Found, PLAYED, READ, period};

/// There is a class for each of this many first rounds.
pub const CLASSES: usize = period(2) as usize;
/// This many of them stay open.
pub const OPEN: usize = STAY_OPEN.pow(2);
/// A list of the open classes is padded to whole vectors.
pub const PADDED: usize = OPEN.next_multiple_of(LANES);
/// From one place of an open class to its next.
pub const STEP: u16 = READ.pow(3) as u16;

/// What each class scores, by its first round. Every number is under 50,000.
pub type Points = [Series<u16>; CLASSES];

/// The kept marbles, and the removed ones of the closed classes.
pub static KNOWN: Points = points(false);
/// The same, with the [`counts`] of the open classes in place of their removed marbles.
pub static AT_MOST: Points = points(true);

const fn points(with_counts: bool) -> Points {
    const NONE: Series<u16> = Series { first: 0, rise: 0 };
    let (mut points, mut round) = ([NONE; _], 0);
    while round < CLASSES {
        let found = look_up(round);
        let removed = match (found.is_copy(), with_counts) {
            // 1,369 rounds later, the removed place is 16 periods further on.
            (false, _) => Series { first: found.number as u16, rise: READ as u16 * found.gain },
            (true, true) => counts(found.number as u16),
            (true, false) => NONE,
        };
        points[round] = Series {
            first: lookups::kept_in(round as u64) as u16 + removed.first,
            rise: PLAYED as u16 * CLASSES as u16 + removed.rise,
        };
        round += 1;
    }
    points
}

/// The most that the marbles of an open class can be: 5/8 of each place, plus 4.
#[inline(always)]
pub const fn counts(first_place: u16) -> Series<u16> {
    Series { first: first_place * 5 / 8 + 4, rise: STEP / 8 * 5 }
}

/// The open classes, with a list for each field so that they load as vectors.
pub struct Open {
    pub rounds: [u16; PADDED],
    /// Where two splits bring each of those first rounds.
    pub places: [u16; PADDED],
}

pub static OPEN_CLASSES: Open = {
    let (mut open, mut count, mut round) = (Open { rounds: [0; _], places: [0; _] }, 0, 0);
    while count < OPEN {
        let found = look_up(round);
        (open.rounds[count], open.places[count]) = (round as u16, found.number as u16);
        count += found.is_copy() as usize;
        round += 1;
    }
    open
};

const fn look_up(round: usize) -> Found<2> {
    lookups::look_up(lookups::removed_in(round as u64))
}
