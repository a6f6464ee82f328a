//! `cargo xtask`: the tasks of `cargo december`, and one that only this repository has.
//!
//! It links only `run` and `run-all`, so that a first answer waits for no TLS or HTML parser.
//! For any other task it builds the whole of `cargo-december`, and hands the command line over.

mod hand_over;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use cargo_december::{Cli, NeedsFull};

#[derive(clap::Subcommand)]
enum Task {
    #[command(flatten)]
    Shared(Box<cargo_december::Task>),
    /// Build the page that solves the two puzzles in a browser
    Web {
        /// The folder to write it to
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

fn main() -> ExitCode {
    let Cli { task, inputs } = Cli::read("cargo xtask", std::env::args_os().skip(1));
    aoc_output::exit_code(match task {
        Task::Web { out } => web::run(&out).map(|()| true),
        Task::Shared(task) => match cargo_december::run(*task, inputs) {
            Err(error) if error.is::<NeedsFull>() => hand_over::run(),
            ended => ended,
        },
    })
}
