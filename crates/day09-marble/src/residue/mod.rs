//! The default solver: the residue-class method.
//!
//! It never builds the circle. For `R` rounds of 23 marbles it takes about `R^0.75` steps, and
//! memory in proportion to the players and to `log R`.
//!
//! # 1. The circle is a tape that copies from itself ([`tape`])
//!
//! Cut the circle just after the current marble, and read it as a queue. An ordinary turn moves the
//! front marble to the back and puts the new marble behind it. Round `r`, counted from 0, plays the
//! marbles `h+1` to `h+23`, where `h = 23r`. Its 22 ordinary turns move some marbles `x0` to `x21`:
//!
//! ```text
//! x0 h+1 x1 h+2 .. x17 h+18  x18  h+19  x19 h+20 x20 h+21 x21 h+22
//! \_______ 36 stay _______/   |   stays \__ 6 return to the front _/
//!                          removed
//! ```
//!
//! The 23rd turn steps back seven, removes `x18` and cuts the circle after `h+19`. So every round
//! adds 37 marbles to the back for good, and takes 16 new ones from the front, since its first six
//! are those that the last round returned. Write all that is added on a tape. Round `r` writes
//! places `37r` to `37r + 36` and removes the marble at place `16r + 17`.
//!
//! Of those 37 places, 22 hold a known marble: `h+1` to `h+19`, and the returned `h-3`, `h-2` and
//! `h-1`. The other 15 are copies from near place `16r`. To find any marble, follow copies back
//! until one is known, which takes 1.7 steps on average.
//!
//! # 2. A class of rounds takes each step together ([`class`])
//!
//! Rounds that are 37 apart look at places that are `16 * 37` apart, and so at the same one of the
//! 37 cases. Split the rounds by `r mod 37`. In 22 classes the removed marbles are known, and rise
//! in equal steps: call those closed. In the 15 open classes the copies come from evenly spaced
//! places again, so the same split works on each of them.
//!
//! ```text
//! depth   open classes   rounds in each (of 310,000)
//!   0           1          310,000
//!   1          15            8,378
//!   2         225              226     <- short enough: these are the leaves
//! ```
//!
//! # 3. Closed classes are dealt out together ([`ledger`])
//!
//! The closed classes of one depth differ only in their first player and first marble. Those two
//! are written down, and one pass round the players then deals out the whole depth.
//!
//! # 4. Leaves take two more steps as vectors ([`leaves`], [`slots`], [`copies`])
//!
//! Modulo `37 * 37`, every leaf visits the same places in the same order, and only starts at a
//! different one. One table of that orbit therefore gives a leaf's marbles as a multiply and an add
//! per round, on consecutive entries. A sixth of them are still copies. Those are first counted at
//! the most that they could be, and then followed one by one to put that right.
//! Very long games take three steps in this way, modulo `37^3`.
//!
//! # 5. The high score needs only the contenders ([`contenders`])
//!
//! Before that last step, each player's total is a ceiling on their score, and within about 0.01%
//! of it. Only the few whose ceiling beats the best true score need their copies followed.

mod class;
mod contenders;
mod copies;
mod leaves;
mod ledger;
mod plan;
mod slots;
mod tape;
#[cfg(test)]
mod tests;
mod workers;

use aoc_common::vector::VectorPath;
use num_traits::{AsPrimitive, NumAssign, PrimInt};

use crate::{Game, Scores};
use plan::Plan;

/// To this depth a leaf's marbles add up within 32 bits, which doubles the lanes in a vector.
const NARROW_DEPTH: usize = 2;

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
    let high_score = if plan.depth() <= NARROW_DEPTH {
        contenders::high_score(&plan, path).into()
    } else {
        by_seat(&plan, path).into_iter().max().unwrap_or(0)
    };
    high_score as u128
}

fn by_seat(plan: &Plan, path: VectorPath) -> Vec<i128> {
    if plan.depth() <= NARROW_DEPTH {
        workers::scores::<i32, i64, 2>(plan, path).into_iter().map(i128::from).collect()
    } else if plan.rounds < ROUNDS_WORTH_THREE_STEPS {
        workers::scores::<i64, i128, 2>(plan, path)
    } else {
        workers::scores::<i64, i128, 3>(plan, path)
    }
}

/// The lanes that kernels take at a time.
const VECTOR: usize = 8;

/// The first lanes of a table. Tables are padded, so that there are always enough.
#[inline(always)]
fn vector<T: Copy>(table: &[T]) -> [T; VECTOR] {
    *table.first_chunk().expect("the table is padded")
}

/// The sum of 0 to `n - 1`.
fn pairs<Total: Int>(n: i64) -> Total {
    (Total::of(n) * Total::of(n - 1)) >> 1
}

/// The integers that scores are added in: a `Lane` within a vector, and a `Total` twice as wide.
///
/// They are signed because sums on the way may dip below zero. Nothing wraps, as the overflow
/// checks in the tests confirm.
trait Int: PrimInt + NumAssign + AsPrimitive<i64> + Send + Sync {
    fn of(value: i64) -> Self;

    /// A place on the tape. The mask changes nothing, but it shows the compiler how few bits there
    /// are, which makes dividing cheaper.
    #[inline(always)]
    fn place(self) -> u64 {
        (self & Self::max_value()).as_() as u64
    }
}

macro_rules! impl_int {
    ($($int:ty),*) => {$(
        impl Int for $int {
            #[inline(always)]
            fn of(value: i64) -> Self {
                debug_assert!(Self::try_from(value).is_ok());
                value as Self
            }
        }
    )*};
}

impl_int!(i32, i64, i128);
