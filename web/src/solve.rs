//! Tells which puzzle an input is for, and solves it with the solvers that `cargo aoc` runs.

use std::error::Error;
use std::hint::black_box;

use aoc_common::{ParseError, text};
use aoc_runner::{ArcStr, Runner};
use day09_marble::{Day9Part1, Day9Part2, Game};
use day21_dirac::{Day21Part1, Day21Part2, Rules};

use crate::field::Refusal;
use crate::message::{Message, Reading};
use crate::{host, mistake, with_progress};

/// Reads an input, and returns the solver of one part.
type Generator = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

struct Puzzle {
    name: &'static str,
    /// A word that only this puzzle's inputs have.
    word: &'static str,
    read: fn(&str) -> Result<Reading, ParseError>,
    parts: [Generator; 2],
}

const PUZZLES: [Puzzle; 2] = [
    Puzzle {
        name: "marble",
        word: "marble",
        read: |input| {
            let game: Game = input.parse()?;
            let (players, last) = (game.players(), game.last_marble());
            let plural = if players == 1 { "" } else { "s" };
            Ok(Reading {
                summary: format!("{players} player{plural} and a last marble of {last}"),
                settings: format!("players={players}&last={last}"),
            })
        },
        parts: [day09_marble::Factory::day9_part1, day09_marble::Factory::day9_part2],
    },
    Puzzle {
        name: "dirac",
        word: "position",
        read: |input| {
            let [one, two] = input.parse::<day21_dirac::Puzzle>()?.starts();
            Ok(Reading {
                summary: format!("player 1 on space {one} and player 2 on space {two}"),
                settings: format!("one={one}&two={two}&target={}", Rules::STANDARD.target),
            })
        },
        parts: [day21_dirac::Factory::day21_part1, day21_dirac::Factory::day21_part2],
    },
];

/// Solves each puzzle whose parser takes the input, since two small numbers fit both.
///
/// If neither does, it says what the input is instead. Failing that, it sends the error of the
/// puzzle that the input names, or else both errors.
pub fn solve(bytes: &[u8]) -> Result<(), Refusal> {
    let input = text::decode(bytes);
    if let Ok(text) = &input {
        Message::Text { text }.send();
    }
    let is_read = |input: &String| PUZZLES.iter().any(|puzzle| (puzzle.read)(input).is_ok());
    let is_read = input.as_ref().is_ok_and(is_read);
    if !is_read && let Some(found) = mistake::name(bytes) {
        Message::Mistake { found }.send();
        return Ok(());
    }

    let input = input.map_err(|error| Refusal::new("input", error))?;
    let lower_case = input.to_ascii_lowercase();
    let is_named = |puzzle: &Puzzle| lower_case.contains(puzzle.word);
    for puzzle in &PUZZLES {
        let named = is_named(puzzle);
        match (puzzle.read)(&input) {
            Ok(reading) => {
                Message::Puzzle { puzzle: puzzle.name, named, reading }.send();
                solve_parts(puzzle, &input);
            }
            Err(error) if !is_read && (named || !PUZZLES.iter().any(is_named)) => {
                Message::Unread { puzzle: puzzle.name, cause: error.to_string() }.send();
            }
            Err(_) => {}
        }
    }
    Ok(())
}

fn solve_parts(&Puzzle { name: puzzle, parts, .. }: &Puzzle, input: &str) {
    let mut solved = Vec::new();
    for (part, generate) in (1..).zip(parts) {
        match generate(ArcStr::from(input)) {
            Ok(solver) => {
                let start = host::now();
                let answer = with_progress(|| solver.run());
                solved.push((part, solver, host::now() - start));
                Message::Answer { puzzle, part, answer: answer.to_string() }.send();
            }
            Err(error) => Message::Unsolvable { puzzle, part, cause: error.to_string() }.send(),
        }
    }
    // Timing takes far longer than solving, so both answers go first.
    for (part, solver, first_call) in solved {
        Message::Time { puzzle, part, milliseconds: time(&*solver, first_call) }.send();
    }
}

/// The milliseconds of a call in the fastest batch, or `first_call` if that is too long to repeat.
///
/// A browser's clock may tick only once a millisecond, so calls are timed in batches. The early
/// ones are slow, because the browser optimises the code only once it has been running.
fn time(solver: &dyn Runner, first_call: f64) -> f64 {
    const BATCH_MS: f64 = 10.0;
    const BATCHES: u32 = 12;
    if first_call > 10.0 * BATCH_MS {
        return first_call;
    }
    let (mut calls, mut batches, mut fastest) = (1_u32, 0, f64::INFINITY);
    while batches < BATCHES {
        let start = host::now();
        (0..calls).for_each(|_| solver.bench(|answer| _ = black_box(answer)));
        let elapsed = host::now() - start;
        if elapsed < BATCH_MS {
            calls *= 2;
        } else {
            batches += 1;
            fastest = fastest.min(elapsed / f64::from(calls));
        }
    }
    fastest
}
