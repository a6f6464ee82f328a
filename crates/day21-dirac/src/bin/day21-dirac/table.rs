//! The `table` command.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use aoc_harness::output;
use clap::Args;
use day21_dirac::{GameError, Puzzle, Rules};

use crate::heat_map::{self, Lead};

#[derive(Args)]
pub struct Table {
    /// Also draw the table as a heat map, in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: &Table) -> Result<()> {
    let spaces = || 1..=Rules::STANDARD.board;
    let row = |one| spaces().map(|two| lead(one, two)).collect();
    let grid: Vec<Vec<Lead>> = spaces().map(row).collect::<Result<_, _>>()?;
    if let Some(file) = &args.svg {
        fs::write(file, heat_map::draw(&grid).to_string())
            .with_context(|| format!("cannot write {}", file.display()))?;
    }

    let numbers = Vec::from_iter(spaces().map(|space| format!(">{space}")));
    let headings = Vec::from_iter([">"].into_iter().chain(numbers.iter().map(String::as_str)));
    let rows = spaces().zip(&grid).map(|(one, leads)| {
        let cells = leads.iter().map(|lead| format!("P{} {:.1}", lead.player, lead.percent));
        [one.to_string()].into_iter().chain(cells).collect()
    });
    output::print(format_args!(
        "Who wins more universes, and their share in percent.\n\
         Rows are player 1's start, and columns are player 2's.\n\n{}",
        output::table(&headings, rows)
    ))
}

fn lead(one: u32, two: u32) -> Result<Lead, GameError> {
    let [one, two] = Puzzle::new(one, two)?.wins();
    let percent = 100.0 * one.max(two) as f64 / (one + two) as f64;
    Ok(Lead { player: if one >= two { 1 } else { 2 }, percent })
}
