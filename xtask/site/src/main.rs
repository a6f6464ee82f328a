//! The tasks that use the site. `cargo xtask` builds this program and hands them over.

mod support;
mod tasks;

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;
use xtask::cli::{Cli, SiteTask, Task};
use xtask::support::workspace::Workspace;

use tasks::{fetch, read, start, submit};

fn main() -> ExitCode {
    aoc_output::exit_code(dispatch(Cli::parse()))
}

fn dispatch(Cli { task, inputs }: Cli) -> Result<bool> {
    let Task::Site(task) = task else { bail!("that task is for `cargo xtask`") };
    let workspace = Workspace::current(inputs)?;
    match task {
        SiteTask::Start(args) => start::run(&workspace, &args),
        SiteTask::Read(args) => read::run(&workspace, &args).map(|()| true),
        SiteTask::Submit(args) => submit::run(&workspace, &args),
        SiteTask::Fetch(args) => fetch::run(&workspace, &args),
    }
}
