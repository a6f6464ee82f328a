//! The limits on a game, and the error for one that passes them.

use std::fmt;

/// Why a game is refused. Each variant holds the value that was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum GameError {
    /// Fewer than 2 players, or more than [`Game::MAX_PLAYERS`](crate::Game::MAX_PLAYERS).
    Players(usize),
    /// A starting position that is not on the board.
    Start {
        /// The position.
        found: u32,
        /// The spaces on the board.
        board: u32,
    },
    /// A target of 0.
    Target(u32),
    /// A die with no sides.
    Sides(u32),
    /// A turn with no rolls.
    Rolls(u32),
    /// A board with no spaces.
    Board(u32),
    /// A worst case of too many steps, which are operations on 64-bit words.
    TooMuchWork(f64),
    /// A worst case of too many bytes.
    TooMuchMemory(f64),
    /// Too many spaces for [`Rules::wins_by_start`](crate::Rules::wins_by_start).
    TooLargeToTabulate(u32),
}

// An estimate that is over a limit is never NaN.
impl Eq for GameError {}

pub const MAX_PLAYERS: usize = 8;
pub const MAX_TABULATED_BOARD: u32 = 100;
pub const MAX_WORK: f64 = 2e11;
pub const MAX_MEMORY: f64 = 1024.0 * MIB;
const MIB: f64 = 1024.0 * 1024.0;

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ADVICE: &str = "lower the target, the board, the rolls or the sides";
        match *self {
            Self::Players(found) => {
                write!(f, "a game has 2 to {MAX_PLAYERS} players, found {found}")
            }
            Self::Start { found, board } => write!(f, "a position is 1 to {board}, found {found}"),
            Self::Target(found) => write!(f, "`target` must be at least 1, found {found}"),
            Self::Sides(found) => write!(f, "`sides` must be at least 1, found {found}"),
            Self::Rolls(found) => write!(f, "`rolls` must be at least 1, found {found}"),
            Self::Board(found) => write!(f, "`board` must be at least 1, found {found}"),
            Self::TooLargeToTabulate(found) => {
                let limit = MAX_TABULATED_BOARD;
                write!(f, "too large to read: a table has a limit of {limit} spaces, found {found}")
            }
            Self::TooMuchWork(steps) => write!(
                f,
                "this game may take {steps:.2e} steps, over the limit of {MAX_WORK:e}; {ADVICE}"
            ),
            Self::TooMuchMemory(bytes) => {
                let (found, limit) = ((bytes / MIB).ceil(), MAX_MEMORY / MIB);
                write!(f, "this game may take {found} MiB, over the limit of {limit} MiB; {ADVICE}")
            }
        }
    }
}

impl std::error::Error for GameError {}
