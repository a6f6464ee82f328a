//! A game under any rules, and the limits on it.

use std::fmt;

use crate::rules::Pawn;
use crate::{Outcome, Rules, independent};

/// A game that is known to be within the limits, so that playing it cannot fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) pawns: Vec<Pawn>,
    pub(crate) rules: Rules,
}

impl Game {
    /// The most players in a game.
    pub const MAX_PLAYERS: usize = 8;

    /// The limit on a game's estimated work, in operations on 64-bit words.
    pub const MAX_WORK: u64 = 200_000_000_000;

    /// The limit on a game's estimated memory, in bytes.
    pub const MAX_MEMORY: u64 = 1 << 30;

    /// A game with a player on each of `starts`, which are spaces numbered from 1.
    pub fn new(starts: &[u32], rules: Rules) -> Result<Self, GameError> {
        let Rules { target, sides, rolls, board } = rules;
        for (name, value) in
            [("target", target), ("sides", sides), ("rolls", rolls), ("board", board)]
        {
            if value == 0 {
                return Err(GameError::Zero(name));
            }
        }
        if !(2..=Self::MAX_PLAYERS).contains(&starts.len()) {
            return Err(GameError::Players(starts.len()));
        }
        starts.iter().try_for_each(|&start| check_start(start, rules))?;

        let (work, memory) = estimate(starts.len(), rules);
        if work > Self::MAX_WORK as f64 {
            return Err(GameError::TooMuchWork(work));
        }
        if memory > Self::MAX_MEMORY as f64 {
            return Err(GameError::TooMuchMemory(memory));
        }
        Ok(Self { pawns: starts.iter().copied().map(Pawn::at).collect(), rules })
    }

    /// Plays every universe to its end. A long game reports to [`aoc_common::progress`].
    pub fn play(&self) -> Outcome {
        Outcome::new(self.clone(), independent::alive(self))
    }
}

pub(crate) fn check_start(found: u32, Rules { board, .. }: Rules) -> Result<(), GameError> {
    if (1..=board).contains(&found) { Ok(()) } else { Err(GameError::Position { found, board }) }
}

/// The work and the memory, supposing the worst: that some universe scores one point a turn.
///
/// Floating point, because the settings that this refuses can be of any size.
fn estimate(players: usize, rules: Rules) -> (f64, f64) {
    /// What handling a big integer costs apart from its words.
    const OVERHEAD: f64 = 16.0;
    let [target, sides, rolls, board] =
        [rules.target, rules.sides, rules.rolls, rules.board].map(f64::from);
    let (players, turns) = (players as f64, target);

    let words = turns * rolls * sides.log2() / 64.0;
    let table = board * target;
    let counting = turns * table * rolls * (words + OVERHEAD);
    // Each turn of the game multiplies all the players' counts, and Karatsuba's method does that.
    let racing = players * turns * 8.0 * (players * words).powf(1.6);
    // For `Outcome::by_turn`: each player's scenarios, and the counts of every turn.
    let scenarios = players * turns * table * (rolls * sides).min(board);
    let numbers = table + 3.0 * board + players * players * turns;
    (counting + racing + scenarios, numbers * (8.0 * words + 56.0))
}

/// Why a game is refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GameError {
    /// The named field of the [`Rules`] is 0.
    Zero(&'static str),
    /// This many players are too few or too many.
    Players(usize),
    /// A starting position is off the board.
    Position {
        /// The position.
        found: u32,
        /// The highest one that there is.
        board: u32,
    },
    /// This estimate is over [`Game::MAX_WORK`].
    TooMuchWork(f64),
    /// This estimate is over [`Game::MAX_MEMORY`].
    TooMuchMemory(f64),
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ADVICE: &str = "lower the target, the board, the rolls or the sides";
        match *self {
            Self::Zero(name) => write!(f, "`{name}` must be at least 1, found 0"),
            Self::Players(found) => {
                write!(f, "a game has 2 to {} players, found {found}", Game::MAX_PLAYERS)
            }
            Self::Position { found, board } => {
                write!(f, "a position is 1 to {board}, found {found}")
            }
            Self::TooMuchWork(work) => write!(
                f,
                "this game may take {work:.2e} steps, over the limit of {:e}; {ADVICE}",
                Game::MAX_WORK
            ),
            Self::TooMuchMemory(bytes) => write!(
                f,
                "this game may take {:.0} MiB, over the limit of {} MiB; {ADVICE}",
                (bytes / f64::from(1 << 20)).ceil(),
                Game::MAX_MEMORY >> 20
            ),
        }
    }
}

impl std::error::Error for GameError {}
