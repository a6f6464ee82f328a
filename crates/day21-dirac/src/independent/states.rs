//! Counts the different places and scores that a player can have.
//!
//! Players are independent here too: the game's scenarios are the product of their states.

use std::mem;

use aoc_common::progress;

use crate::rules::Pawn;
use crate::{Game, Rules};

/// For each player, their states below the target after 0, 1, 2 turns and so on, down to none.
pub fn states(game: &Game) -> Vec<Vec<u64>> {
    let rules = game.rules();
    let moves = moves(rules);
    let index = |pawn: &Pawn| pawn.score as usize * rules.board as usize + pawn.space as usize;
    let mut is_reached = vec![false; rules.target as usize * rules.board as usize];
    let goal = game.players() as u64 * u64::from(rules.target);

    let count = |(player, start): (usize, Pawn)| {
        let mut pawns = vec![start];
        let mut counts = vec![1];
        while let Some(lowest) = pawns.iter().map(|pawn| pawn.score).min() {
            progress::report(player as u64 * u64::from(rules.target) + u64::from(lowest), goal);
            pawns = (pawns.iter())
                .flat_map(|pawn| moves.iter().map(|&total| pawn.moved(total, rules)))
                .filter(|pawn| !pawn.has_won(rules))
                .filter(|pawn| !mem::replace(&mut is_reached[index(pawn)], true))
                .collect();
            pawns.iter().for_each(|pawn| is_reached[index(pawn)] = false);
            counts.push(pawns.len() as u64);
        }
        counts
    };
    game.pawns().enumerate().map(count).collect()
}

/// The different distances round the board that a turn can go.
fn moves(rules: Rules) -> Vec<u32> {
    let [sides, rolls, board] = [rules.sides, rules.rolls, rules.board].map(u64::from);
    (rolls..=rolls * sides).take(board as usize).map(|total| (total % board) as u32).collect()
}
