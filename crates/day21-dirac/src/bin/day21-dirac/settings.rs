//! The file and the flags that describe a game.

use std::path::PathBuf;

use anyhow::{Context, Result};
use aoc_common::{parse, text};
use aoc_harness::{UsageError, input};
use clap::Args;
use day21_dirac::{GameError, Puzzle, Rules};

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Starts {
    /// A puzzle input, or `-` for standard input
    file: Option<PathBuf>,
    /// Where each player starts, such as 4,8
    #[arg(long, value_name = "SPACES", value_delimiter = ',', value_parser = number)]
    start: Vec<u32>,
}

impl Starts {
    pub fn read(&self) -> Result<Vec<u32>> {
        let Some(file) = &self.file else { return Ok(self.start.clone()) };
        let puzzle = text::decode(&input::read(file)?).and_then(|text| text.parse::<Puzzle>());
        Ok(puzzle.context(input::name(file))?.starts().to_vec())
    }
}

#[derive(Args)]
pub struct RuleFlags {
    /// The score that wins
    #[arg(long, value_name = "N", value_parser = number, default_value_t = Rules::STANDARD.target)]
    target: u32,
    /// The sides of the die
    #[arg(long, value_name = "N", value_parser = number, default_value_t = Rules::STANDARD.sides)]
    sides: u32,
    /// The rolls in a turn
    #[arg(long, value_name = "N", value_parser = number, default_value_t = Rules::STANDARD.rolls)]
    rolls: u32,
    /// The spaces on the board
    #[arg(long, value_name = "N", value_parser = number, default_value_t = Rules::STANDARD.board)]
    board: u32,
}

impl RuleFlags {
    pub fn rules(&self) -> Rules {
        let Self { target, sides, rolls, board } = *self;
        Rules::STANDARD.with_target(target).with_die(sides, rolls).with_board(board)
    }
}

pub fn refused(error: GameError) -> UsageError {
    UsageError(error.to_string())
}

fn number(text: &str) -> Result<u32, &'static str> {
    parse::whole_number(text).ok_or("expected a whole number such as 21 or 1e3, within 32 bits")
}
