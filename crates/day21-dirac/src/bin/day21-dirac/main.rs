//! Solves Dirac Dice, and plays it under any rules.

mod heat_map;
mod play;
mod table;

use std::process::ExitCode;

use clap::Subcommand;

fn main() -> ExitCode {
    aoc_harness::main_with(aoc_harness::day!(), |command| match command {
        Command::Play(args) => play::run(&args),
        Command::Table(args) => table::run(&args),
    })
}

#[derive(Subcommand)]
enum Command {
    /// Count each player's winning universes exactly, under any rules
    Play(play::Play),
    /// Show who wins more universes from each pair of starting positions
    Table(table::Table),
}
