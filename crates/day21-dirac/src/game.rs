//! A game under any rules, and the limits on it.

use crate::error::{MAX_MEMORY, MAX_PLAYERS, MAX_WORK};
use crate::rules::Pawn;
use crate::{GameError, Rules};

/// A game that is known to be within the limits, so that playing it cannot fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    starts: Vec<u32>,
    rules: Rules,
}

impl Game {
    /// The most players in a game.
    pub const MAX_PLAYERS: usize = MAX_PLAYERS;

    /// A game with a player on each of `starts`, which are spaces numbered from 1.
    ///
    /// Refuses one whose worst case is over 2e11 steps, which take a few minutes, or a gibibyte.
    pub fn new(starts: &[u32], rules: Rules) -> Result<Self, GameError> {
        match rules {
            Rules { target: 0, .. } => return Err(GameError::Target(0)),
            Rules { sides: 0, .. } => return Err(GameError::Sides(0)),
            Rules { rolls: 0, .. } => return Err(GameError::Rolls(0)),
            Rules { board: 0, .. } => return Err(GameError::Board(0)),
            _ => {}
        }
        if !(2..=MAX_PLAYERS).contains(&starts.len()) {
            return Err(GameError::Players(starts.len()));
        }
        starts.iter().try_for_each(|&start| check_start(start, rules))?;

        check_size(starts.len(), 1, rules)?;
        Ok(Self { starts: starts.to_vec(), rules })
    }

    /// How many play.
    pub fn players(&self) -> usize {
        self.starts.len()
    }

    /// Where each player starts, with player 1 first.
    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn pawns(&self) -> impl Iterator<Item = Pawn> {
        self.starts.iter().copied().map(Pawn::at)
    }
}

pub(crate) fn check_start(found: u32, Rules { board, .. }: Rules) -> Result<(), GameError> {
    if (1..=board).contains(&found) { Ok(()) } else { Err(GameError::Start { found, board }) }
}

/// Checks the work and the memory of `games` that share one table, supposing the worst: that some
/// universe scores one point a turn.
///
/// Floating point, because the settings that this refuses can be of any size.
pub(crate) fn check_size(players: usize, games: u32, rules: Rules) -> Result<(), GameError> {
    /// What handling a big integer costs apart from its words.
    const OVERHEAD: f64 = 16.0;
    let [target, sides, rolls, board] =
        [rules.target, rules.sides, rules.rolls, rules.board].map(f64::from);
    let (players, turns) = (players as f64, target);

    let words = turns * rolls * sides.log2() / 64.0;
    let table = board * target;
    let counting = turns * table * rolls * (words + OVERHEAD);
    // Each turn of the game multiplies all the players' counts, and Karatsuba's method does that.
    let racing = f64::from(games) * players * turns * 8.0 * (players * words).powf(1.6);
    // For `Outcome::by_turn`: each player's scenarios, and the counts of every turn.
    let scenarios = players * turns * table * (rolls * sides).min(board);
    let kept_and_printed = 4.0 * players * players * turns;
    // Further games keep each start's counts, and their own wins.
    let shared = if games > 1 { board * turns + 2.0 * players * f64::from(games) } else { 0.0 };
    let numbers = table + 3.0 * board + kept_and_printed + shared;
    match (counting + racing + scenarios, numbers * (8.0 * words + 56.0)) {
        (work, _) if work > MAX_WORK => Err(GameError::TooMuchWork(work)),
        (_, memory) if memory > MAX_MEMORY => Err(GameError::TooMuchMemory(memory)),
        _ => Ok(()),
    }
}
