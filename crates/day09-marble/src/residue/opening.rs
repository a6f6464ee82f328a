//! The first two splits of every game, taken at once and as vectors.
//!
//! Each of the first `37^2` rounds starts a class. A [`Hop`] from the place of its removed marble
//! gives that marble and how it rises from member to member, unless the class is one of the 225
//! that stay open. A class's kept marbles rise evenly too, so they are all counted here.

use aoc_common::ring;

use super::class::{Class, OPEN_CHILDREN};
use super::hop::Hop;
use super::lanes::{Int, SHORT_VECTOR};
use super::ledger::{Ledger, Series};
use super::plan::{PERIOD, Plan, STRIDE};
use super::tape::{self, PLAYED, READ};

/// What the ceiling gains in a stride.
pub const CEILING_RISE: u16 = (tape::ceiling(STRIDE as i64) - tape::ceiling(0)) as u16;

/// What to count for the marbles that the open classes remove.
#[derive(Clone, Copy, PartialEq)]
pub enum OpenMarbles {
    Nothing,
    Ceilings,
}

/// Each seat's score, with `open_marbles` in place of what is not known yet.
#[inline(always)]
pub fn scores<Total: Int>(plan: &Plan, open_marbles: OpenMarbles) -> Vec<Total> {
    // The few classes too many make whole vectors. Every first and every rise is under 50,000.
    let mut classes =
        [Series { first: 0, rise: 0 }; (PERIOD as usize).next_multiple_of(SHORT_VECTOR)];
    for (round, class) in (0..).zip(&mut classes) {
        let hop = hop_from(round);
        let (marble, rise) = if hop.is_copy() && open_marbles == OpenMarbles::Ceilings {
            (tape::ceiling(hop.source.into()) as i16, CEILING_RISE)
        } else {
            // Members are a block of rounds apart, and so `READ` blocks of places.
            (hop.marble, READ as u16 * hop.slope)
        };
        let kept = tape::kept_in(round.into()) as u16;
        let kept_rise = (PLAYED * PERIOD) as u16;
        *class = Series { first: kept.wrapping_add_signed(marble), rise: kept_rise + rise };
    }

    let mut scores = vec![Total::zero(); plan.seats];
    let mut ledger = Ledger::new(plan, 0);
    ledger.record_from_round_0(&classes[..PERIOD as usize], &mut scores);
    ledger.deal(&mut scores);
    for round in tape::strays(plan.rounds) {
        scores[plan.seat_of(round)] += Total::of(tape::STRAY_SHORTFALL);
    }
    scores
}

/// The classes that stay open. They are those of depth 0.
#[inline(always)]
pub fn open_classes(plan: &Plan) -> Vec<Class> {
    let mut places = OPEN_ROUNDS;
    places.iter_mut().for_each(|place| *place = hop_from(*place).source as u16);
    let (mut last_round, mut seat, seats) = (0, 0, plan.seats);
    let class = move |(&round, place): (&u16, &u16)| {
        seat = ring::forward(seat, usize::from(round - last_round), seats);
        last_round = round;
        Class { round: round.into(), seat, place: (*place).into() }
    };
    OPEN_ROUNDS.iter().zip(&places).map(class).collect()
}

/// The remainders of `round mod 37^2` at which two steps end in a copy.
const OPEN_ROUNDS: [u16; OPEN_CHILDREN.pow(2)] = {
    let (mut rounds, mut found, mut round) = ([0; OPEN_CHILDREN.pow(2)], 0, 0);
    while found < rounds.len() {
        rounds[found] = round;
        found += hop_from(round).is_copy() as usize;
        round += 1;
    }
    rounds
};

/// Two steps from the place of the marble that is removed in `round`.
#[inline(always)]
const fn hop_from(round: u16) -> Hop<i16> {
    Hop::short(tape::removed_in(round as u64) as u16)
}
