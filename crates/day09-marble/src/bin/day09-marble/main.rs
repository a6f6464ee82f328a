//! Solves Marble Mania, and plays or shows any game of it.

mod play;
mod settings;
mod trace;

use std::process::ExitCode;

use clap::Subcommand;

fn main() -> ExitCode {
    aoc_harness::main_with(aoc_harness::day!(), |command| match command {
        Command::Play(args) => play::run(&args),
        Command::Trace(settings) => trace::run(&settings.game()?),
    })
}

#[derive(Subcommand)]
enum Command {
    /// Play any game, up to 10^15 marbles, and print who wins
    Play(play::Play),
    /// Print a game of up to 200 marbles, turn by turn
    Trace(settings::Settings),
}
