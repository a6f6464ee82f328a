//! `cargo xtask`. A task that needs the network or a file watcher is in a program of its own, which
//! is built when it is first asked for.

mod tasks;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xtask::cli::{Cli, Task};
use xtask::support::program::Program;
use xtask::support::workspace::Workspace;

use tasks::{bench, import, new, run};

fn main() -> ExitCode {
    aoc_output::exit_code(dispatch(Cli::parse()))
}

fn dispatch(Cli { task, inputs }: Cli) -> Result<bool> {
    let workspace = || Workspace::current(inputs);
    match task {
        Task::RunAll(options) => run::all(&workspace()?, &options),
        Task::Run(args) => run::one(&workspace()?, &args),
        Task::New(args) => new::run(&workspace()?, &args).map(|()| true),
        Task::Import(args) => import::run(&workspace()?, &args).map(|()| true),
        Task::Bench(args) => bench::run(&workspace()?, &args),
        Task::Site(_) => Program::SITE.take_over(),
        Task::Watch(_) => Program::WATCH.take_over(),
    }
}
