//! Dirac Dice: [Advent of Code 2021, day 21](https://adventofcode.com/2021/day/21).
//!
//! Two pawns race round a board of ten spaces, and each turn scores the space that it ends on.
//! Part 1 is a practice game with a die that counts. In part 2 every roll splits the universe, and
//! the question is how many universes the better player wins.
//!
//! ```
//! use day21_dirac::{Game, Puzzle, Rules};
//!
//! let puzzle: Puzzle = "Player 1 starting position: 4\nPlayer 2 starting position: 8".parse()?;
//! assert_eq!(puzzle.practice_result(), 739_785);
//! assert_eq!(puzzle.wins(), [444_356_092_776_315, 341_960_390_180_808]);
//!
//! let outcome = Game::new(&[4, 8, 2], Rules::STANDARD.with_target(12))?.play();
//! assert_eq!(outcome.wins()[2].to_string(), "262406303291");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Solver | Part | Source | Method |
//! |---|---|---|---|
//! | default | 1 | `periods.rs` | Skips whole periods of ten turns each. |
//! | `Turns` | 1 | `turns.rs` | Plays roll by roll. The reference. |
//! | default | 2 | `independent/` | Counts each player's rolls alone, then multiplies. |
//! | `Scenarios` | 2 | `scenarios.rs` | Counts the universes in each scenario. The reference. |
//!
//! With `default-features = false`, the crate has no command line and none of its dependencies.

mod error;
mod game;
mod independent;
mod outcome;
mod parse;
mod periods;
mod puzzle;
mod rules;
mod scenarios;
mod starts;
mod trace;
mod turns;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};

pub use aoc_common::ParseError;
pub use error::GameError;
pub use game::Game;
/// Counts of universes outgrow every fixed width.
pub use num_bigint::BigUint;
pub use outcome::{Outcome, Turn};
pub use puzzle::Puzzle;
pub use rules::Rules;
pub use trace::PracticeTurn;

#[aoc_generator(day21)]
fn starting_positions(input: &str) -> Result<Puzzle, ParseError> {
    input.parse()
}

#[aoc(day21, part1)]
fn part1(puzzle: &Puzzle) -> u32 {
    puzzle.practice_result()
}

#[aoc(day21, part1, Turns)]
fn part1_turns(puzzle: &Puzzle) -> u32 {
    turns::practice_result(puzzle.pawns())
}

#[aoc(day21, part2)]
fn part2(puzzle: &Puzzle) -> u64 {
    let [one, two] = puzzle.wins();
    one.max(two)
}

#[aoc(day21, part2, Scenarios)]
fn part2_scenarios(puzzle: &Puzzle) -> u64 {
    let [one, two]: [u64; 2] = scenarios::play(puzzle.pawns(), Rules::STANDARD, |_, _| {});
    one.max(two)
}

aoc_lib! { year = 2021 }
