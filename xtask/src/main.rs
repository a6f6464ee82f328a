//! The workspace's tasks. It links no day, so it works while a day does not compile.

mod bench;
mod cargo;
mod child;
mod date;
mod fetch;
mod files;
mod inputs;
mod journal;
mod markdown;
mod new;
mod run;
mod site;
mod solve;
mod submit;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use workspace::Workspace;

/// Runs, times, fetches and adds the days of this workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = "A DAY is written 9, 2018/9 or day09-marble.")]
struct Cli {
    #[command(subcommand)]
    task: Task,
    /// Keep inputs here, in place of the workspace's inputs/
    #[arg(long, global = true, value_name = "DIR")]
    inputs: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Task {
    /// Solve every day, and show the answers and timings
    RunAll(run::Options),
    /// Solve one day
    Run(run::OneDay),
    /// Download your inputs
    Fetch(fetch::Args),
    /// Send the answer for your input to the site
    Submit(submit::Args),
    /// Start a new day
    New(new::Args),
    /// Time every solver with care, and compare with another revision
    Bench(bench::Args),
}

fn main() -> ExitCode {
    aoc_harness::exit_code(dispatch(Cli::parse()))
}

fn dispatch(cli: Cli) -> Result<bool> {
    let workspace = Workspace::current(cli.inputs)?;
    match cli.task {
        Task::RunAll(options) => run::all(&workspace, &options),
        Task::Run(args) => run::one(&workspace, &args),
        Task::Fetch(args) => fetch::run(&workspace, &args),
        Task::Submit(args) => submit::run(&workspace, &args),
        Task::New(args) => new::run(&workspace, &args).map(|()| true),
        Task::Bench(args) => bench::run(&workspace, &args),
    }
}
