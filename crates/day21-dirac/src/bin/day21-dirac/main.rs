//! Solves Dirac Dice, and plays it under any rules.

mod heat_map;
mod play;
mod settings;
mod table;
mod trace;

use std::process::ExitCode;

use clap::Subcommand;

fn main() -> ExitCode {
    aoc_harness::main_with(aoc_harness::day!(), |command| match command {
        Command::Play(args) => play::run(&args),
        Command::Trace(starts) => trace::run(&starts.read()?),
        Command::Table(args) => table::run(&args),
    })
}

#[derive(Subcommand)]
enum Command {
    /// Count each player's winning universes exactly, for 2 to 8 players under any rules
    Play(play::Play),
    /// Print the practice game of part 1, turn by turn
    Trace(settings::Starts),
    /// Show who wins more universes from each pair of starting positions
    Table(table::Table),
}
