//! Chooses the solver for a game.

use aoc_common::vector::VectorPath;

use crate::{Game, Rules, Scores, fast, linked_list};

impl Game {
    /// Plays the game to its end, for every player's score.
    ///
    /// A game of billions of marbles uses every core, and reports to [`aoc_common::progress`].
    pub fn play(&self) -> Scores {
        match self.rules() {
            Rules::STANDARD => fast::scores(self, VectorPath::best()),
            _ => linked_list::scores(self),
        }
    }

    /// Another name for [`Game::play`].
    pub fn scores(&self) -> Scores {
        self.play()
    }

    /// The winner's score. For games of the puzzle's size this is quicker than [`Game::play`].
    pub fn high_score(&self) -> u128 {
        match self.rules() {
            Rules::STANDARD => fast::high_score(self, VectorPath::best()),
            _ => self.play().winner().score,
        }
    }
}
