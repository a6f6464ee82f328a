//! The default solver: the residue-class method.
//!
//! It never builds the circle. For `R` rounds of 23 marbles it takes about `R^0.75` steps, and
//! memory in proportion to the players and to `log R`.
//!
//! # 1. Only the removed marbles are hard ([`plan`])
//!
//! Round `r`, counted from 0, plays the marbles `h+1` to `h+23`, where `h = 23r`. One player scores
//! in it, and the scorers repeat in a fixed order. Give each a seat: round `r` goes to seat
//! `r mod seats`. The marble that it keeps is simply `h+23`. What remains is to find the marble
//! that each round removes.
//!
//! # 2. The circle is a tape that copies from itself ([`tape`])
//!
//! Cut the circle just after the current marble, and read it as a queue. An ordinary turn moves the
//! front marble to the back and puts the new marble behind it. A round's 22 ordinary turns move
//! some marbles `x0` to `x21`:
//!
//! ```text
//! x0 h+1 x1 h+2 .. x17 h+18  x18  h+19  x19 h+20 x20 h+21 x21 h+22
//! \_______ 36 stay _______/   |   stays \__ 6 return to the front _/
//!                          removed
//! ```
//!
//! The 23rd turn steps back seven, removes `x18` and cuts the circle after `h+19`. So every round
//! leaves 37 marbles at the back. Write those on a tape: round `r` fills places `37r` to
//! `37r + 36`. Its `x0` to `x5` are the six that the last round returned, so it reads only 16 from
//! the tape. Playing round 0 by hand shows where: `x6` to `x21` are at places `16r + 5` to
//! `16r + 20`, and the removed `x18` is at `16r + 17`. (Round 0 follows no round, which puts [two
//! marbles](tape::strays) out, and they are corrected separately.)
//!
//! Of a round's 37 places, 22 hold a known marble: `h+1` to `h+19`, and the returned `h-3`, `h-2`
//! and `h-1`. The other 15 are copies of earlier places. One step tells which, from `place mod 37`,
//! and a marble takes 1.7 steps on average:
//!
//! ```text
//! round 2 removes place 49 = 37 * 1 + 12     x6 of round 1: a copy of place 16 * 1 + 5
//!                 place 21 = 37 * 0 + 21     h+11 of round 0: marble 11
//! ```
//!
//! # 3. A class of rounds takes each step together ([`class`])
//!
//! Rounds that are 37 apart look at places that are `16 * 37` apart, and so at the same one of the
//! 37 cases. Split the rounds by `r mod 37`. As 16 and 37 share no factor, each case gets one
//! class. In 22 classes the removed marbles are known, and rise evenly: call those closed. In the
//! 15 open classes the copies are of evenly spaced places again, so the same split works on each of
//! them.
//!
//! ```text
//! splits   open classes   rounds in each (of 310,000)
//!   0            1          310,000
//!   1           15            8,378
//!   2          225              226     <- short enough: these are the leaves
//! ```
//!
//! Thus 37 times the rounds need 15 times the classes, and `log 15 / log 37` is the 0.75. Every
//! game takes the first two splits together, as its [`opening`]. A class's depth counts the splits
//! after those, so a real part 2 ends at depth 0.
//!
//! # 4. Closed classes are dealt out together ([`ledger`])
//!
//! The classes of one depth all go round the seats in the same order, and each gives an arithmetic
//! series. The series are added up at their first seats, and one pass round the seats then deals
//! out the whole depth.
//!
//! # 5. Leaves take two more steps as vectors ([`hop`], [`leaves`], [`slots`], [`copies`])
//!
//! What two steps do depends on `place mod 37^2`. The places of every leaf are equally far apart,
//! so they all run through those 1,369 remainders in the same order, and only start at different
//! ones. One table in that order, the orbit, gives a leaf's marbles from consecutive entries, at a
//! multiply and an add each. Very long games take three steps, with a table of `37^3`.
//!
//! After two steps a sixth of the leaves' rounds are still copies. Those are followed one by one.
//!
//! # 6. The high score needs only the contenders ([`contenders`], [`discounts`])
//!
//! The tape rises so evenly that a marble is never much above 5/8 of its place. Counting the open
//! classes at that ceiling closes them too, and gives each seat a ceiling on its score. A rough
//! version of step 5 then brings those down to about 0.02% above the truth, in a real part 2. Only
//! a seat whose ceiling beats the best true score has its marbles looked up: usually one or two.
//!
//! A ceiling grows looser with each turn that its seat takes, so games with few seats go through
//! step 5 in full. So do games past depth 0, whose places outgrow the rough version's 16 bits.

mod class;
mod contenders;
mod copies;
mod discounts;
mod hop;
mod lanes;
mod leaves;
mod ledger;
mod opening;
mod plan;
mod slots;
mod split;
mod tape;
#[cfg(test)]
mod tests;
mod workers;

use aoc_common::vector::VectorPath;

use crate::{Game, Scores};
use plan::Plan;

/// From this many rounds, the leaves save more by a third step than its table costs to build.
const ROUNDS_WORTH_THREE_STEPS: u64 = 100_000_000;

pub fn scores(game: &Game, path: VectorPath) -> Scores {
    let mut scores = vec![0; game.players()];
    if let Some(plan) = Plan::new(game) {
        for (seat, score) in by_seat(&plan, path).into_iter().enumerate() {
            scores[game.player_of(tape::kept_in(seat as u64))] = score as u128;
        }
    }
    Scores(scores)
}

pub fn high_score(game: &Game, path: VectorPath) -> u128 {
    let Some(plan) = Plan::new(game) else { return 0 };
    let high_score = if contenders::suits(&plan) {
        i128::from(path.run(
            #[inline(always)]
            || contenders::high_score(&plan),
        ))
    } else {
        by_seat(&plan, path).into_iter().max().unwrap_or(0)
    };
    high_score as u128
}

fn by_seat(plan: &Plan, path: VectorPath) -> Vec<i128> {
    // At depth 0 the leaves' marbles add up within 32 bits, which doubles the lanes in a vector.
    if plan.depth() == 0 {
        workers::scores::<i32, i64, 2>(plan, path).into_iter().map(i128::from).collect()
    } else if plan.rounds < ROUNDS_WORTH_THREE_STEPS {
        workers::scores::<i64, i128, 2>(plan, path)
    } else {
        workers::scores::<i64, i128, 3>(plan, path)
    }
}
