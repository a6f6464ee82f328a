//! The `play` command.

use anyhow::Result;
use aoc_harness::output;
use clap::Args;
use day09_marble::Standing;
use serde::Serialize;

use crate::settings::{self, Settings};

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    settings: Settings,
    /// Also list the best N players
    #[arg(long, value_name = "N", value_parser = settings::number::<usize>)]
    top: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    high_score: String,
    winner: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    top: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    player: usize,
    score: String,
}

pub fn run(args: &Play) -> Result<()> {
    let game = args.settings.game()?;
    let scores = output::with_progress(|| game.play());
    let winner = scores.winner();
    let top = scores.top(args.top.unwrap_or(0)).into_iter();
    let top =
        top.map(|standing| Row { player: standing.player, score: standing.score.to_string() });

    if args.json {
        let high_score = winner.score.to_string();
        let report = Report { format: 1, high_score, winner: winner.player, top: top.collect() };
        return output::print_json(&report);
    }
    output::print(announce(winner))?;
    if top.len() > 0 {
        let rows = (1_usize..).zip(top);
        let rows =
            rows.map(|(rank, row)| vec![rank.to_string(), row.player.to_string(), row.score]);
        output::print(format_args!("\n{}", output::table(&[">Rank", ">Player", ">Score"], rows)))?;
    }
    Ok(())
}

pub fn announce(winner: Standing) -> String {
    format!("High score: {}\nWinner: player {}", winner.score, winner.player)
}
