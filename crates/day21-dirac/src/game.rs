//! A game under any rules, and the limits on it.

use std::fmt;

use crate::rules::Pawn;
use crate::{Outcome, Rules, independent};

/// The limits on the [`estimate`]: in operations on 64-bit words, and in bytes.
const MAX_WORK: f64 = 2e11;
const MAX_MEMORY: f64 = 1024.0 * MIB;
const MIB: f64 = 1024.0 * 1024.0;

/// A game that is known to be within the limits, so that playing it cannot fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) pawns: Vec<Pawn>,
    pub(crate) rules: Rules,
}

impl Game {
    /// The most players in a game.
    pub const MAX_PLAYERS: usize = 8;

    /// A game with a player on each of `starts`, which are spaces numbered from 1.
    ///
    /// Refuses one that might take minutes or a gibibyte.
    pub fn new(starts: &[u32], rules: Rules) -> Result<Self, GameError> {
        let Rules { target, sides, rolls, board } = rules;
        for (name, value) in
            [("target", target), ("sides", sides), ("rolls", rolls), ("board", board)]
        {
            if value == 0 {
                return Err(GameError(format!("`{name}` must be at least 1, found 0")));
            }
        }
        if !(2..=Self::MAX_PLAYERS).contains(&starts.len()) {
            let (most, found) = (Self::MAX_PLAYERS, starts.len());
            return Err(GameError(format!("a game has 2 to {most} players, found {found}")));
        }
        starts.iter().try_for_each(|&start| check_start(start, rules))?;

        let (work, memory) = estimate(starts.len(), rules);
        let too_much = |found: String, limit: String| {
            let advice = "lower the target, the board, the rolls or the sides";
            Err(GameError(format!(
                "this game may take {found}, over the limit of {limit}; {advice}"
            )))
        };
        if work > MAX_WORK {
            return too_much(format!("{work:.2e} steps"), format!("{MAX_WORK:e}"));
        }
        if memory > MAX_MEMORY {
            let mib = |bytes: f64| format!("{} MiB", (bytes / MIB).ceil());
            return too_much(mib(memory), mib(MAX_MEMORY));
        }
        Ok(Self { pawns: starts.iter().copied().map(Pawn::at).collect(), rules })
    }

    /// Plays every universe to its end. A long game reports to [`aoc_common::progress`].
    pub fn play(&self) -> Outcome {
        Outcome::new(self.clone(), independent::alive(self))
    }
}

pub(crate) fn check_start(found: u32, Rules { board, .. }: Rules) -> Result<(), GameError> {
    if (1..=board).contains(&found) {
        Ok(())
    } else {
        Err(GameError(format!("a position is 1 to {board}, found {found}")))
    }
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
    let kept_and_printed = 4.0 * players * players * turns;
    let numbers = table + 3.0 * board + kept_and_printed;
    (counting + racing + scenarios, numbers * (8.0 * words + 56.0))
}

/// Why a game is refused: what was expected, and what was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameError(String);

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for GameError {}
