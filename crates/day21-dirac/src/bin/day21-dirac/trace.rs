//! The `trace` command.

use anyhow::{Result, bail};
use aoc_harness::{UsageError, output};
use day21_dirac::{PracticeTurn, Puzzle};

use crate::settings;

pub fn run(starts: &[u32]) -> Result<()> {
    let &[one, two] = starts else {
        bail!(UsageError(format!("the practice game has 2 players, found {}", starts.len())));
    };
    let puzzle = Puzzle::new(one, two).map_err(settings::refused)?;
    let turns = puzzle.trace();
    let row = |(number, turn): (u32, &PracticeTurn)| {
        let PracticeTurn { player, rolls: [first, second, third], space, score, .. } = turn;
        let rolls = format!("{first}+{second}+{third}");
        vec![number.to_string(), player.to_string(), rolls, space.to_string(), score.to_string()]
    };
    let headings = [">Turn", ">Player", ">Rolls", ">Space", ">Score"];
    output::print(output::table(&headings, (1..).zip(&turns).map(row)))?;

    let [.., loser, winner] = &turns[..] else { unreachable!("no single turn scores 1000") };
    let rolls = turns.len() * winner.rolls.len();
    output::print(format_args!(
        "\nWinner: player {}\nResult: the loser's {} points * {rolls} rolls = {}",
        winner.player,
        loser.score,
        puzzle.practice_result()
    ))
}
