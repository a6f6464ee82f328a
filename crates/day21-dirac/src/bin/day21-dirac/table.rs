//! The `table` command.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use aoc_harness::output;
use clap::Args;
use day21_dirac::BigUint;
use serde::Serialize;

use crate::heat_map::{self, Lead};
use crate::settings::{self, RuleFlags};

#[derive(Args)]
pub struct Table {
    #[command(flatten)]
    rules: RuleFlags,
    /// Also draw the table as a heat map, in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    /// By player 1's start, then by player 2's, and then by player.
    wins: Vec<Vec<Vec<String>>>,
}

pub fn run(args: &Table) -> Result<()> {
    let rules = args.rules.rules();
    let wins = output::with_progress(|| rules.wins_by_start()).map_err(settings::refused)?;
    let grid = Vec::from_iter(wins.iter().map(|row| Vec::from_iter(row.iter().map(lead))));
    if let Some(file) = &args.svg {
        fs::write(file, heat_map::draw(&grid).to_string())
            .with_context(|| format!("cannot write {}", file.display()))?;
    }

    if args.json {
        let strings = |[one, two]: &[BigUint; 2]| vec![one.to_string(), two.to_string()];
        let wins = wins.iter().map(|row| row.iter().map(strings).collect()).collect();
        return output::print_json(&Report { format: 1, wins });
    }

    let spaces = || 1..=rules.board;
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

fn lead([one, two]: &[BigUint; 2]) -> Lead {
    // The counts may be far beyond a float, and their top 63 bits are plenty.
    let excess_bits = one.max(two).bits().saturating_sub(63);
    let top =
        |count: &BigUint| u64::try_from(count >> excess_bits).map_or(f64::NAN, |top| top as f64);
    let percent = 100.0 * top(one.max(two)) / (top(one) + top(two));
    Lead { player: if one >= two { 1 } else { 2 }, percent }
}
