//! A small game, turn by turn.

use crate::linked_list::Circle;
use crate::{Game, GameError};

/// One turn, and how it left the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Who played, numbered from 1.
    pub player: usize,
    /// The marble that they drew.
    pub marble: u64,
    /// The marble that they took out, if they kept the one that they drew.
    pub removed: Option<u64>,
    /// Their score so far.
    pub score: u128,
    /// The circle, clockwise from marble 0, or from the lowest marble if 0 has been removed.
    pub circle: Vec<u64>,
    /// The current marble.
    pub current: u64,
}

impl Game {
    /// Every turn of the game.
    pub fn trace(&self) -> Result<Vec<Turn>, GameError> {
        if self.last_marble() > Self::MAX_TRACED_MARBLE {
            return Err(GameError::TooLongToTrace(self.last_marble()));
        }
        let mut scores = vec![0; self.players().min(self.last_marble() as usize)];
        let mut circle = Circle::new(self);
        let play = |marble| {
            let player = self.player_of(marble);
            let removed = circle.play(marble);
            scores[player] += removed.map_or(0, |removed| u128::from(marble + removed));

            let mut circle = Vec::from_iter(circle.marbles());
            let current = circle[0];
            let lowest = (0..circle.len()).min_by_key(|&at| circle[at]).unwrap_or(0);
            circle.rotate_left(lowest);
            Turn { player: player + 1, marble, removed, score: scores[player], circle, current }
        };
        Ok((1..=self.last_marble()).map(play).collect())
    }
}
