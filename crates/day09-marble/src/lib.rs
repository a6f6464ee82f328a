//! Marble Mania: [Advent of Code 2018, day 9](https://adventofcode.com/2018/day/9).
//!
//! Players take turns to add numbered marbles to a circle. Whoever draws a multiple of 23 keeps it
//! and takes a second marble out. Part 1 asks for the high score, and part 2 for that of a game 100
//! times as long.
//!
//! ```
//! use day09_marble::Game;
//!
//! let game: Game = "9 players; last marble is worth 25 points".parse()?;
//! assert_eq!(game.high_score(), 32);
//!
//! let scores = Game::new(441, 1_000_000_000)?.play();
//! assert_eq!(scores.winner().score, 64_666_343_563_555);
//! assert_eq!(scores.by_player().len(), 441);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Solver | Source | Method |
//! |---|---|---|
//! | default | `fast/` | Scores whole classes of rounds at once, and builds no circle. |
//! | `Tape` | `tape.rs` | Looks up one marble per round. |
//! | `LinkedList` | `linked_list.rs` | Plays every turn. The reference. |
//! | `Slice` | `slice.rs` | Plays every turn in a `Vec`, in quadratic time. |
//!
//! With `default-features = false`, the crate has no command line and none of its dependencies.

mod fast;
mod game;
mod linked_list;
mod parse;
mod play;
mod scores;
mod slice;
mod tape;
mod trace;

use aoc_common::Declined;
use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};

pub use aoc_common::ParseError;
pub use game::{Game, GameError, Rules};
pub use scores::{Scores, Standing};
pub use trace::Turn;

#[aoc_generator(day9, part1)]
fn game_as_written(input: &str) -> Result<Game, ParseError> {
    parse::game(input, 1)
}

#[aoc_generator(day9, part2)]
fn game_100_times_as_long(input: &str) -> Result<Game, ParseError> {
    parse::game(input, 100)
}

#[aoc(day9, part1)]
fn part1(game: &Game) -> u128 {
    game.high_score()
}

#[aoc(day9, part2)]
fn part2(game: &Game) -> u128 {
    game.high_score()
}

#[aoc(day9, part1, Tape)]
fn part1_tape(game: &Game) -> Result<u128, Declined> {
    tape::high_score(game)
}

#[aoc(day9, part2, Tape)]
fn part2_tape(game: &Game) -> Result<u128, Declined> {
    tape::high_score(game)
}

#[aoc(day9, part1, LinkedList)]
fn part1_linked_list(game: &Game) -> Result<u128, Declined> {
    linked_list::high_score(game)
}

#[aoc(day9, part2, LinkedList)]
fn part2_linked_list(game: &Game) -> Result<u128, Declined> {
    linked_list::high_score(game)
}

#[aoc(day9, part1, Slice)]
fn part1_slice(game: &Game) -> Result<u128, Declined> {
    slice::high_score(game)
}

aoc_lib! { year = 2018 }
