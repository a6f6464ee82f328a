//! The puzzle itself: two players under fixed rules.

use aoc_common::vector::VectorPath;

use crate::game::check_start;
use crate::rules::Pawn;
use crate::{GameError, Rules, independent, periods};

/// A puzzle input: two starting positions on the board of ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    starts: [u32; 2],
}

impl Puzzle {
    /// The puzzle in which the players start on these spaces, each from 1 to 10.
    pub fn new(one: u32, two: u32) -> Result<Self, GameError> {
        check_start(one, Rules::STANDARD)?;
        check_start(two, Rules::STANDARD)?;
        Ok(Self { starts: [one, two] })
    }

    /// Where players 1 and 2 start.
    pub fn starts(&self) -> [u32; 2] {
        self.starts
    }

    /// Part 1: the loser's score in the practice game, times the number of rolls.
    pub fn practice_result(&self) -> u32 {
        periods::practice_result(self.pawns())
    }

    /// The universes that players 1 and 2 win. Part 2 is the larger count.
    pub fn wins(&self) -> [u64; 2] {
        independent::puzzle_wins(self.pawns(), VectorPath::best())
    }

    pub(crate) fn pawns(&self) -> [Pawn; 2] {
        self.starts.map(Pawn::at)
    }
}
