//! What can be said of a game once it is played.

use aoc_common::progress;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::{Game, independent};

/// How the universes of a game end. Slices and lists by player start with player 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    game: Game,
    wins: Vec<BigUint>,
    /// The universes won on each turn of the game.
    won: Vec<BigUint>,
}

/// One player's turn, taken in every universe that is still playing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Whose turn it is, numbered from 1.
    pub player: usize,
    /// The universes that they win on it.
    pub won: BigUint,
    /// The universes that are still playing after it.
    pub playing: BigUint,
    /// How many different sets of positions and scores there are among those.
    pub scenarios: BigUint,
}

impl Game {
    /// Plays every universe to its end. A long game reports to [`aoc_common::progress`].
    pub fn play(&self) -> Outcome {
        Outcome::new(
            self.clone(),
            independent::alive(&Vec::from_iter(self.pawns()), self.rules(), 1),
        )
    }
}

impl Outcome {
    fn new(game: Game, alive: Vec<Vec<BigUint>>) -> Self {
        let mut wins = vec![BigUint::ZERO; game.players()];
        let mut won = Vec::new();
        let most_turns = alive.iter().map(|counts| counts.len() as u64 - 1).sum();
        independent::race(&alive, &game.rules().splits(), |player, universes| {
            wins[player] += &universes;
            won.push(universes);
            progress::report(won.len() as u64, most_turns);
        });
        Self { game, wins, won }
    }

    /// The universes that each player wins.
    pub fn wins(&self) -> &[BigUint] {
        &self.wins
    }

    /// The turns until the last universe ends, counting every player's.
    pub fn turns(&self) -> usize {
        self.won.len()
    }

    /// Each player's share of all the universes, from 0 to 1.
    pub fn shares(&self) -> Vec<f64> {
        fractions(&self.wins)
    }

    /// Each player's chance of winning with fair dice, from 0 to 1.
    ///
    /// This differs from the [share](Self::shares): a long game splits more often, so it ends in
    /// more universes, and each of them is less likely.
    pub fn chances(&self) -> Vec<f64> {
        // Had finished games gone on splitting to the last turn, all would be equally likely.
        let splits = self.game.rules().splits();
        let mut weights = vec![BigUint::ZERO; self.wins.len()];
        for (turn, won) in self.won.iter().enumerate() {
            weights.iter_mut().for_each(|weight| *weight *= &splits);
            weights[turn % self.wins.len()] += won;
            progress::report(turn as u64, self.won.len() as u64);
        }
        fractions(&weights)
    }

    /// Every turn of the game. Counting the scenarios is work of its own, with its own progress.
    pub fn by_turn(&self) -> Vec<Turn> {
        let splits = self.game.rules().splits();
        let states = independent::states(&self.game);
        let mut taken = vec![0; states.len()];
        let mut playing = BigUint::from(1_u8);
        let turn = |(player, won): (usize, &BigUint)| {
            taken[player] += 1;
            playing = &playing * &splits - won;
            let scenarios =
                states.iter().zip(&taken).map(|(states, &taken)| states[taken]).product();
            Turn { player: player + 1, won: won.clone(), playing: playing.clone(), scenarios }
        };
        (0..states.len()).cycle().zip(&self.won).map(turn).collect()
    }
}

/// Each count as a fraction of their sum, which may be far beyond a float.
fn fractions(counts: &[BigUint]) -> Vec<f64> {
    let sum: BigUint = counts.iter().sum();
    debug_assert!(!sum.is_zero(), "every game has a winner");
    let excess_bits = sum.bits().saturating_sub(1000);
    let float = |count: &BigUint| (count >> excess_bits).to_f64().unwrap_or(f64::NAN);
    counts.iter().map(|count| float(count) / float(&sum)).collect()
}
