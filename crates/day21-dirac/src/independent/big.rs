//! The table for any rules, in big integers.

use std::{iter, mem};

use aoc_common::{progress, ring};
use num_bigint::BigUint;
use num_traits::Zero;

use crate::Rules;
use crate::rules::{Pawn, points};

const SPACES_PER_REPORT: usize = 10_000;

/// `alive[t]` for each pawn, until the first turn on which `enough` of them have none.
pub fn alive(pawns: &[Pawn], rules: Rules, enough: usize) -> Vec<Vec<BigUint>> {
    if rules.sides == 1 {
        return pawns.iter().map(|&pawn| alive_with_one_side(pawn, rules)).collect();
    }
    let (board, target) = (rules.board as usize, rules.target as usize);
    let one = BigUint::from(1_u8);

    // By score and then by space. The highest scores are dropped once they are zero throughout.
    let mut table = vec![vec![one.clone(); board]; target];
    let mut alive = vec![vec![one]; pawns.len()];
    let mut spare = vec![BigUint::ZERO; board];
    let mut unreported = 0;
    let has_none = |counts: &&Vec<BigUint>| counts.last().is_some_and(Zero::is_zero);
    while alive.iter().filter(has_none).count() < enough {
        let scores = table.len();
        for score in 0..scores {
            let (done, higher) = table.split_at_mut(score + 1);
            let ring = &mut done[score];
            for (space, count) in ring.iter_mut().enumerate() {
                match higher.get(points(space) - 1) {
                    Some(later) => count.clone_from(&later[space]),
                    None => count.set_zero(),
                }
            }
            for rolled in 0..rules.rolls {
                roll(ring, rules.sides, &mut spare);
                mem::swap(ring, &mut spare);

                // Progress is the scores dropped, and the share done of a turn that drops one more.
                unreported += board;
                if unreported > SPACES_PER_REPORT {
                    unreported = 0;
                    let turn =
                        (score as f64 + f64::from(rolled) / f64::from(rules.rolls)) / scores as f64;
                    let done = ((target - scores) as f64 + turn) / target as f64;
                    progress::report((done * 1000.0) as u64, 1000);
                }
            }
        }
        for (counts, pawn) in alive.iter_mut().zip(pawns) {
            counts.push(table[0][pawn.space as usize].clone());
        }
        while table.pop_if(|ring| ring.iter().all(Zero::is_zero)).is_some() {}
    }
    alive
}

/// A die of one side never splits the universe, so following the pawn does for the whole table.
fn alive_with_one_side(pawn: Pawn, rules: Rules) -> Vec<BigUint> {
    let turns = iter::successors(Some(pawn), |pawn| Some(pawn.moved(rules.rolls, rules)));
    let alive = turns.take_while(|pawn| !pawn.has_won(rules)).map(|_| BigUint::from(1_u8));
    alive.chain([BigUint::ZERO]).collect()
}

/// Undoes one roll: each space of `before` gets the sum over the spaces of `after` that it reaches.
/// That takes at most two additions a space, however many sides the die has.
fn roll(after: &[BigUint], sides: u32, before: &mut [BigUint]) {
    let board = after.len();
    if sides <= 3 {
        for (space, sum) in before.iter_mut().enumerate() {
            sum.clone_from(&after[ring::forward(space, 1, board)]);
            (2..=sides as usize).for_each(|side| *sum += &after[ring::forward(space, side, board)]);
        }
        return;
    }
    let (laps, reach) = (sides / board as u32, sides as usize % board);

    // From the last space, a roll reaches every space once per lap, and the first few once more.
    let last = &mut before[board - 1];
    last.set_zero();
    if laps > 0 {
        after.iter().for_each(|count| *last += count);
        *last *= laps;
    }
    after[..reach].iter().for_each(|count| *last += count);

    // From one space further back, it reaches one new space and loses one.
    for space in (1..board).rev() {
        let (earlier, later) = before.split_at_mut(space);
        let sum = &mut earlier[space - 1];
        sum.clone_from(&later[0]);
        *sum += &after[space];
        *sum -= &after[ring::forward(space, reach, board)];
    }
}
