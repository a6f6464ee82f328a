//! The practice game, turn by turn.

use std::array;

use crate::turns::PracticeDie;
use crate::{Puzzle, Rules};

/// One turn of the practice game, and how it left the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PracticeTurn {
    /// Who played, numbered from 1.
    pub player: usize,
    /// What the die showed.
    pub rolls: [u32; 3],
    /// The space that they reached, numbered from 1.
    pub space: u32,
    /// Their score so far.
    pub score: u32,
}

impl Puzzle {
    /// Every turn of the practice game. The last one is the winner's.
    pub fn trace(&self) -> Vec<PracticeTurn> {
        let (mut pawns, mut die, mut turns) = (self.pawns(), PracticeDie::NEW, Vec::new());
        while !pawns.iter().any(|pawn| pawn.has_won(Rules::PRACTICE)) {
            let (player, rolls) = (turns.len() % 2, array::from_fn(|_| die.roll()));
            let pawn = pawns[player].moved(rolls.iter().sum(), Rules::PRACTICE);
            pawns[player] = pawn;
            turns.push(PracticeTurn {
                player: player + 1,
                rolls,
                space: pawn.space + 1,
                score: pawn.score,
            });
        }
        turns
    }
}
