//! The first two splits of every game, taken at once and as vectors.
//!
//! Each of the first `37^2` rounds starts a class. A [`Hop`] from the place of its removed marble
//! gives that marble and how it rises from member to member, unless the class is one of the 225
//! that stay open. A class's kept marbles rise evenly too, so they are all counted here.

use aoc_common::ring;
use aoc_common::vector::VectorPath;

use super::class::{Class, OPEN_CHILDREN};
use super::hop::{Hop, Unknown};
use super::lanes::{Int, SHORT_VECTOR};
use super::leaves::{self, Leaf};
use super::ledger::{Ledger, Series};
use super::plan::{PLACE_GAP, Plan, ROUND_GAP};
use super::rule::{self, PLAYED, READ};
use super::slots::Layout;

/// What the ceiling gains from one member of an open class to the next.
const CEILING_RISE: u16 = rule::ceiling_gain(PLACE_GAP);

/// Each seat's score, with `unknown` in place of what is not known yet.
pub fn scores<Total: Int>(plan: &Plan, unknown: Unknown, path: VectorPath) -> Vec<Total> {
    path.run(
        #[inline(always)]
        || scores_in_vectors(plan, unknown),
    )
}

#[inline(always)]
fn scores_in_vectors<Total: Int>(plan: &Plan, unknown: Unknown) -> Vec<Total> {
    // The few classes too many make whole vectors. Every first and every rise is under 50,000.
    let mut classes =
        [Series { first: 0, rise: 0 }; (ROUND_GAP as usize).next_multiple_of(SHORT_VECTOR)];
    for (round, class) in (0..).zip(&mut classes) {
        let hop = hop_from(round);
        let (marble, rise) = if hop.is_copy() && unknown == Unknown::Ceiling {
            (rule::ceiling(hop.source.into()) as i16, CEILING_RISE)
        } else {
            // Members are a block of rounds apart, and so `READ` blocks of places.
            (hop.marble, READ as u16 * hop.slope)
        };
        let kept = rule::kept_in(round.into()) as u16;
        let kept_rise = (PLAYED * ROUND_GAP) as u16;
        *class = Series { first: kept.wrapping_add_signed(marble), rise: kept_rise + rise };
    }

    let mut scores = vec![Total::zero(); plan.seats];
    let mut ledger = Ledger::new(plan, 0);
    ledger.record_from_round_0(&classes[..ROUND_GAP as usize], &mut scores);
    ledger.deal(&mut scores);
    for round in rule::strays(plan.rounds) {
        scores[plan.seat_of(round)] += Total::of(rule::STRAY_SHORTFALL);
    }
    scores
}

/// The classes that stay open. They are those of depth 0.
#[inline(always)]
pub fn open_classes(plan: &Plan) -> impl Iterator<Item = Class> {
    let mut places = OPEN_ROUNDS;
    places.iter_mut().for_each(|place| *place = hop_from(*place).source as u16);
    let (mut last_round, mut seat, seats) = (0, 0, plan.seats);
    (0..places.len()).map(
        #[inline(always)]
        move |index| {
            let round = OPEN_ROUNDS[index];
            seat = ring::forward(seat, usize::from(round - last_round), seats);
            last_round = round;
            Class { round: round.into(), seat, place: places[index].into() }
        },
    )
}

/// The open classes of a game of depth 0, which are its leaves, and the slots that they start at.
pub fn leaves(plan: &Plan, path: VectorPath) -> (Layout<'_>, Vec<Leaf<i32>>) {
    path.run(
        #[inline(always)]
        || {
            let layout = Layout::new(plan);
            let leaves = open_classes(plan).map(leaves::maker::<i32, 2>(plan, &layout)).collect();
            (layout, leaves)
        },
    )
}

/// The remainders of `round mod 37^2` at which two lookups end in a copy.
const OPEN_ROUNDS: [u16; OPEN_CHILDREN.pow(2)] = {
    let (mut rounds, mut found, mut round) = ([0; OPEN_CHILDREN.pow(2)], 0, 0);
    while found < rounds.len() {
        rounds[found] = round;
        found += hop_from(round).is_copy() as usize;
        round += 1;
    }
    rounds
};

/// Two lookups from the place of the marble that is removed in `round`.
#[inline(always)]
const fn hop_from(round: u16) -> Hop<i16> {
    Hop::short(rule::removed_in(round as u64) as u16)
}
