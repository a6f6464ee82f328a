//! `cargo xtask`: the tasks of `cargo december`, and one that only this repository has.
//!
//! It links only `run` and `run-all`, so that a first answer waits for no TLS or HTML parser. For
//! anything else it builds the whole of `cargo-december`, and hands the command line over.

mod hand_over;
mod web;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use aoc_solve::run::Run;
use aoc_solve::run::RunAll;
use aoc_solve::{Workspace, run};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    #[command(subcommand)]
    task: Task,
    #[arg(long, global = true, hide = true)]
    inputs: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Task {
    Run(Run),
    RunAll(RunAll),
    /// Build the page that solves the two puzzles in a browser
    Web {
        /// The folder to write it to
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

fn main() -> ExitCode {
    aoc_solve::set_command("cargo xtask");
    aoc_output::exit_code(match Cli::try_parse() {
        Ok(cli) => carry_out(cli),
        Err(error) if env::args_os().nth(1).is_some_and(|task| task == "web") => error.exit(),
        Err(_) => hand_over::run().map(|()| true),
    })
}

fn carry_out(Cli { task, inputs }: Cli) -> Result<bool> {
    let workspace = Workspace::current(inputs)?;
    // Nothing has been done by then, so the whole tool can start afresh.
    let fetch = &|_: &[_]| hand_over::run();
    match task {
        Task::Run(args) => Ok(run::report_problems(&args.solve(&workspace, fetch, false)?)),
        Task::RunAll(args) => Ok(run::report_problems(&args.solve(&workspace, fetch)?)),
        Task::Web { out } => web::run(&workspace, &out).map(|()| true),
    }
}
