//! Splits classes. The first two splits of a game are taken at once, and as vectors.

use aoc_common::ring;

use super::{Class, Plan, STAY_OPEN};
use crate::fast::lanes::LANES;
use crate::fast::lookups::{self, Found, PLAYED, READ, WRITTEN};

/// Two splits make a class for each of this many first rounds.
pub const FIRST_CLASSES: usize = WRITTEN.pow(2) as usize;
/// This many of them stay open.
pub const FIRST_OPEN: usize = STAY_OPEN.pow(2);

/// Points that rise evenly from round to round of a class. The sum of two series is another.
#[derive(Clone, Copy)]
pub struct Series<Number> {
    pub first: Number,
    pub rise: Number,
}

/// What each class scores after two splits, with its kept marbles, by its first round. A few more
/// than [`FIRST_CLASSES`] make whole vectors. Every number is under 50,000.
///
/// `open` says what to count for the removed marbles of an open class, given its first place.
///
/// ```text
/// for round in 0..1369:
///     first = points(round)
///     rise  = points(round + 1369) - first
/// where points(round) = kept_in(round) + what look_up(removed_in(round), 2) ends at:
///     a marble, or else what `open` counts for the source
/// ```
#[inline(always)]
pub fn first_classes(open: impl Fn(u16) -> Series<u16>) -> [Series<u16>; PADDED] {
    let mut classes = [Series { first: 0, rise: 0 }; PADDED];
    for (round, class) in (0..).zip(&mut classes) {
        let found = first_lookups(round);
        // 1,369 rounds later, the removed place is 16 periods further on.
        let closed = Series { first: found.marble as u16, rise: READ as u16 * found.rise };
        let removed = if found.is_copy() { open(found.source as u16) } else { closed };
        *class = Series {
            first: (lookups::kept_in(round.into()) as u16).wrapping_add(removed.first),
            rise: PLAYED as u16 * FIRST_CLASSES as u16 + removed.rise,
        };
    }
    classes
}

const PADDED: usize = FIRST_CLASSES.next_multiple_of(LANES);

/// The first rounds of the classes that are open after two splits: the remainders at which two
/// lookups end in a copy. Zeros make up whole vectors.
pub static OPEN_ROUNDS: [u16; FIRST_OPEN.next_multiple_of(LANES)] = {
    let (mut rounds, mut count, mut round) = ([0; _], 0, 0);
    while count < FIRST_OPEN {
        rounds[count] = round;
        count += first_lookups(round).is_copy() as usize;
        round += 1;
    }
    rounds
};

/// The place that two splits bring one of the [`OPEN_ROUNDS`] to.
#[inline(always)]
pub fn first_place(round: u16) -> u16 {
    first_lookups(round).source as u16
}

/// The classes that are open after two splits.
pub fn first_open(plan: &Plan) -> Vec<Class> {
    let class = |round: u64| {
        let place = lookups::look_up(lookups::removed_in(round), 2).source as u64;
        Class { round, seat: plan.seat_of(round), place }
    };
    OPEN_ROUNDS[..FIRST_OPEN].iter().map(|&round| class(round.into())).collect()
}

#[inline(always)]
const fn first_lookups(round: u16) -> Found<i16> {
    lookups::two_lookups(lookups::removed_in(round as u64) as u16)
}

/// Splits open `classes` that have been split `splits` times. It tells `closed` of each class that
/// closes, with its removed marbles, and returns those that stay open.
#[inline]
pub fn again(
    plan: &Plan,
    classes: &[Class],
    splits: u32,
    mut closed: impl FnMut(&Class, Series<i64>),
) -> Vec<Class> {
    let spacing = plan.spacing_after(splits);
    // Every 37th place of a class is `spacing.places` rows further down.
    let rise = (PLAYED * spacing.places) as i64;
    let mut open = Vec::with_capacity(classes.len() * STAY_OPEN);
    for &class in classes {
        // Each of the class's first 37 rounds starts a class of its own.
        let mut class = class;
        for _ in 0..WRITTEN {
            match lookups::look_up(class.place, 1) {
                copy if copy.is_copy() => open.push(Class { place: copy.source as u64, ..class }),
                found => closed(&class, Series { first: found.marble, rise }),
            }
            class = Class {
                round: class.round + spacing.rounds,
                seat: ring::forward(class.seat, spacing.seats, plan.seats),
                place: class.place + spacing.places,
            };
        }
    }
    open
}
