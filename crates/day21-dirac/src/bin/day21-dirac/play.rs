//! The `play` command.

use anyhow::Result;
use aoc_common::progress;
use aoc_harness::output;
use clap::Args;
use day21_dirac::{Game, Outcome, Turn};
use serde::Serialize;

use crate::settings::{self, RuleFlags, Starts};

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    starts: Starts,
    #[command(flatten)]
    rules: RuleFlags,
    /// Also show the universes won and still playing after each turn
    #[arg(long)]
    by_turn: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    wins: Vec<String>,
    turns: usize,
    shares: Vec<f64>,
    chances: Vec<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    by_turn: Vec<TurnRow>,
}

#[derive(Serialize)]
struct TurnRow {
    turn: usize,
    player: usize,
    won: String,
    playing: String,
    scenarios: String,
}

pub fn run(args: &Play) -> Result<()> {
    let game = Game::new(&args.starts.read()?, args.rules.rules()).map_err(settings::refused)?;
    let report = output::with_progress(|| {
        let outcome = game.play();
        Report::new(&outcome, &if args.by_turn { outcome.by_turn() } else { Vec::new() })
    });
    if args.json { output::print_json(&report) } else { report.print(game.starts()) }
}

impl Report {
    fn new(outcome: &Outcome, turns: &[Turn]) -> Self {
        let row = |(number, turn): (usize, &Turn)| {
            // Writing huge numbers in decimal takes longer than finding them.
            progress::report(number as u64, turns.len() as u64);
            TurnRow {
                turn: number,
                player: turn.player,
                won: turn.won.to_string(),
                playing: turn.playing.to_string(),
                scenarios: turn.scenarios.to_string(),
            }
        };
        Self {
            format: 1,
            wins: outcome.wins().iter().map(ToString::to_string).collect(),
            turns: outcome.turns(),
            shares: outcome.shares(),
            chances: outcome.chances(),
            by_turn: (1..).zip(turns).map(row).collect(),
        }
    }

    fn print(self, starts: &[u32]) -> Result<()> {
        if !self.by_turn.is_empty() {
            let rows = self.by_turn.into_iter().map(|row| {
                vec![
                    row.turn.to_string(),
                    row.player.to_string(),
                    row.won,
                    row.playing,
                    row.scenarios,
                ]
            });
            let headings = [">Turn", ">Player", ">Won", ">Still playing", ">Scenarios"];
            output::print(format_args!("{}\n", layout(&headings, rows.collect())))?;
        }

        let percent = |fraction: f64| format!("{:.2}%", 100.0 * fraction);
        let rows = self.wins.into_iter().enumerate().map(|(player, wins)| {
            let (share, chance) = (percent(self.shares[player]), percent(self.chances[player]));
            vec![(player + 1).to_string(), starts[player].to_string(), share, chance, wins]
        });
        let headings = [">Player", ">Start", ">Share", ">Chance", ">Universes won"];
        output::print(format_args!(
            "{}\n\nThe last universe ends on turn {}.\n\
             The chance with fair dice differs from the share, because long games split more often.",
            layout(&headings, rows.collect()),
            self.turns
        ))
    }
}

/// A table while the counts fit a screen, and otherwise a labelled line for each cell.
fn layout(headings: &[&str], rows: Vec<Vec<String>>) -> String {
    const LONGEST_IN_A_TABLE: usize = 40;
    if rows.iter().flatten().all(|cell| cell.len() <= LONGEST_IN_A_TABLE) {
        return output::table(headings, rows);
    }
    let labelled = |(heading, cell): (&&str, &String)| format!("{}: {cell}", &heading[1..]);
    let lines = |row| Vec::from_iter(headings.iter().zip(row).map(labelled)).join("\n");
    Vec::from_iter(rows.iter().map(lines)).join("\n\n")
}
