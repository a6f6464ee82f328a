//! The rules of a game, and the pawn that moves by them.

use aoc_common::ring;
use num_bigint::BigUint;

/// The numbers that define a game. [`Game::new`](crate::Game::new) checks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The score that ends the game.
    pub target: u32,
    /// The die shows 1 up to this.
    pub sides: u32,
    /// The rolls in a turn.
    pub rolls: u32,
    /// The spaces are numbered from 1 up to this.
    pub board: u32,
}

impl Rules {
    /// The puzzle's rules, in part 2.
    pub const STANDARD: Self = Self { target: 21, sides: 3, rolls: 3, board: 10 };

    /// Another name for [`Rules::STANDARD`].
    pub const DIRAC: Self = Self::STANDARD;

    /// Part 1's rules. Its die shows its sides in order.
    pub(crate) const PRACTICE: Self = Self::STANDARD.with_target(1000).with_die(100, 3);

    /// The same rules, played to another score.
    pub const fn with_target(self, target: u32) -> Self {
        Self { target, ..self }
    }

    /// The same rules with another die, which is rolled `rolls` times in a turn.
    pub const fn with_die(self, sides: u32, rolls: u32) -> Self {
        Self { sides, rolls, ..self }
    }

    /// The same rules on another number of spaces.
    pub const fn with_board(self, board: u32) -> Self {
        Self { board, ..self }
    }

    /// The universes that one turn makes of one.
    pub(crate) fn splits(self) -> BigUint {
        BigUint::from(self.sides).pow(self.rolls)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// One player's place and score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pawn {
    /// From 0, so one less than the number on the board.
    pub space: u32,
    pub score: u32,
}

impl Pawn {
    /// A pawn that starts on the space numbered `position`.
    pub const fn at(position: u32) -> Self {
        Self { space: position - 1, score: 0 }
    }

    /// The pawn after a turn whose rolls add up to `total`.
    #[inline]
    pub const fn moved(self, total: u32, rules: Rules) -> Self {
        let space = ring::forward(self.space as usize, total as usize, rules.board as usize);
        Self { space: space as u32, score: self.score + points(space) as u32 }
    }

    #[inline]
    pub const fn has_won(self, rules: Rules) -> bool {
        self.score >= rules.target
    }
}

/// What a turn scores by ending on `space`.
pub(crate) const fn points(space: usize) -> usize {
    space + 1
}
