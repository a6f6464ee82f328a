//! Every game of two players under one set of rules.

use aoc_common::progress;
use num_bigint::BigUint;

use crate::error::MAX_TABULATED_BOARD;
use crate::game::check_size;
use crate::rules::Pawn;
use crate::{Game, GameError, Rules, independent};

impl Rules {
    /// The universes that two players win from each pair of starts, on a board of up to 100 spaces.
    /// `[0][7]` is the game in which player 1 starts on space 1 and player 2 on space 8.
    ///
    /// The games share most of their work, so this is far quicker than playing each.
    pub fn wins_by_start(self) -> Result<Vec<Vec<[BigUint; 2]>>, GameError> {
        if self.board > MAX_TABULATED_BOARD {
            return Err(GameError::TooLargeToTabulate(self.board));
        }
        Game::new(&[1, 1], self)?;
        check_size(2, self.board.pow(2), self)?;

        let pawns = Vec::from_iter((1..=self.board).map(Pawn::at));
        let (alive, splits) = (independent::alive(&pawns, self, pawns.len()), self.splits());
        let wins = |pair: [&Vec<BigUint>; 2]| {
            let mut wins = [BigUint::ZERO; 2];
            independent::race(&pair, &splits, |player, universes| wins[player] += universes);
            wins
        };
        let row = |(done, one)| {
            progress::report(done, self.board.into());
            alive.iter().map(|two| wins([one, two])).collect()
        };
        Ok((0..).zip(&alive).map(row).collect())
    }
}
