//! A game, its rules, and the limits on both.

use std::fmt;

use aoc_common::Declined;

/// At 8 bytes a marble, a linked list takes 400 MB.
pub(crate) const MAX_SIMULATED_MARBLE: u64 = 50_000_000;

/// Each step follows a link, so this many take several seconds.
const MAX_STEPS_BACK: u64 = 2_000_000_000;

/// A game that is known to be within the limits, so that playing it cannot fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    players: usize,
    last_marble: u64,
    rules: Rules,
}

impl Game {
    /// The most players in any game.
    pub const MAX_PLAYERS: usize = 1_000_000;

    /// The highest last marble under the standard rules.
    pub const MAX_LAST_MARBLE: u64 = 1_000_000_000_000_000;

    /// The highest last marble that [`Game::trace`] takes.
    pub const MAX_TRACED_MARBLE: u64 = 200;

    /// A game under the puzzle's rules.
    pub fn new(players: usize, last_marble: u64) -> Result<Self, GameError> {
        Self::with_rules(players, last_marble, Rules::STANDARD)
    }

    /// A game under any rules.
    ///
    /// All but the standard ones are played turn by turn, so they are limited to 50 million marbles
    /// and 2 billion steps back.
    pub fn with_rules(players: usize, last_marble: u64, rules: Rules) -> Result<Self, GameError> {
        if !(1..=Self::MAX_PLAYERS).contains(&players) {
            return Err(GameError::Players(players));
        }
        if last_marble > Self::MAX_LAST_MARBLE {
            return Err(GameError::LastMarble(last_marble));
        }
        if rules != Rules::STANDARD {
            if last_marble > MAX_SIMULATED_MARBLE {
                return Err(GameError::TooLongToSimulate(last_marble));
            }
            // Whole laps are skipped, so no walk is longer than the circle.
            let steps = last_marble / rules.keep_every * rules.step_back.min(last_marble);
            if steps > MAX_STEPS_BACK {
                return Err(GameError::TooManyStepsBack(steps));
            }
        }
        Ok(Self { players, last_marble, rules })
    }

    /// How many play.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The number on the last marble, which is also the number of turns.
    pub fn last_marble(&self) -> u64 {
        self.last_marble
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Declines a game that is too long for a slow solver.
    pub(crate) fn within_limit_of(&self, solver: &str, limit: u64) -> Result<(), Declined> {
        match self.last_marble {
            found if found > limit => Err(Declined::new(format_args!(
                "{solver} plays at most {limit} marbles, and this game has {found}"
            ))),
            _ => Ok(()),
        }
    }

    /// Who plays `marble`, which is not marble 0. Players count from 0 here.
    pub(crate) fn player_of(&self, marble: u64) -> usize {
        ((marble - 1) % self.players as u64) as usize
    }
}

/// Which marbles are kept, and where the marble that goes with them is taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    keep_every: u64,
    step_back: u64,
}

impl Rules {
    /// The puzzle's rules.
    pub const STANDARD: Self = Self { keep_every: 23, step_back: 7 };

    /// Rules that keep each multiple of `keep_every`, along with the marble that lies `step_back`
    /// places counter-clockwise of the current one.
    pub fn new(keep_every: u64, step_back: u64) -> Result<Self, GameError> {
        // From 2 up, a marble is placed before each removal, so one always remains.
        if keep_every < 2 {
            return Err(GameError::KeepEvery(keep_every));
        }
        Ok(Self { keep_every, step_back })
    }

    /// The multiples of this are kept.
    pub const fn keep_every(&self) -> u64 {
        self.keep_every
    }

    /// How far counter-clockwise the removed marble lies.
    pub const fn step_back(&self) -> u64 {
        self.step_back
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// Why a game is refused. Each variant holds the value that was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// No players, or more than [`Game::MAX_PLAYERS`].
    Players(usize),
    /// A last marble over [`Game::MAX_LAST_MARBLE`].
    LastMarble(u64),
    /// Rules that keep every marble, or the multiples of 0.
    KeepEvery(u64),
    /// Too many marbles for rules that have to be played turn by turn.
    TooLongToSimulate(u64),
    /// Too many steps back, over the whole game.
    TooManyStepsBack(u64),
    /// Too many marbles for [`Game::trace`].
    TooLongToTrace(u64),
}

pub(crate) const NO_PLAYERS: &str = "at least one player is needed";
pub(crate) const TOO_MANY_PLAYERS: &str = "the number of players is over the limit of 10^6";
pub(crate) const TOO_MANY_MARBLES: &str = "the last marble is over the limit of 10^15";

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SIMULATED: &str = "rules other than the standard ones are played turn by turn";
        match *self {
            Self::Players(0) => write!(f, "{NO_PLAYERS}, found 0"),
            Self::Players(found) => write!(f, "{TOO_MANY_PLAYERS}, found {found}"),
            Self::LastMarble(found) => write!(f, "{TOO_MANY_MARBLES}, found {found}"),
            Self::KeepEvery(0) => write!(f, "expected to keep every 2 marbles or more, found 0"),
            Self::KeepEvery(found) => write!(
                f,
                "keeping every marble would empty the circle on the first turn: \
                 expected to keep every 2 marbles or more, found {found}"
            ),
            Self::TooLongToSimulate(found) => {
                let limit = MAX_SIMULATED_MARBLE;
                write!(f, "{SIMULATED}, with a limit of {limit} marbles, found {found}")
            }
            Self::TooManyStepsBack(found) => {
                let limit = MAX_STEPS_BACK;
                write!(f, "{SIMULATED}, with a limit of {limit} steps back in all, found {found}")
            }
            Self::TooLongToTrace(found) => {
                let limit = Game::MAX_TRACED_MARBLE;
                write!(f, "too long to read: a trace has a limit of {limit} marbles, found {found}")
            }
        }
    }
}

impl std::error::Error for GameError {}
