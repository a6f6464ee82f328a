//! A module for each task. No task knows of another, except that `start` goes on to `watch`, which
//! submits, and that `run` fetches.

#[cfg(feature = "full")]
mod bench;
#[cfg(feature = "full")]
mod fetch;
#[cfg(feature = "full")]
mod forget;
#[cfg(feature = "full")]
mod import;
#[cfg(feature = "full")]
mod init;
#[cfg(feature = "full")]
mod leaderboard;
#[cfg(feature = "full")]
mod new;
#[cfg(feature = "full")]
mod read;
mod run;
#[cfg(feature = "full")]
mod stars;
#[cfg(feature = "full")]
mod start;
#[cfg(feature = "full")]
mod submit;
#[cfg(feature = "full")]
mod watch;

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::{FullTask, Task};
use crate::workspace::Workspace;

/// Carries out `task`. `Ok(false)` is a failure that has been reported already.
pub fn run(task: Task, inputs: Option<PathBuf>) -> Result<bool> {
    match task {
        Task::RunAll(args) => run::all(&Workspace::current(inputs)?, &args),
        Task::Run(args) => run::one(&Workspace::current(inputs)?, &args),
        Task::Full(task) => run_full(task, inputs),
    }
}

#[cfg(feature = "full")]
fn run_full(task: FullTask, inputs: Option<PathBuf>) -> Result<bool> {
    let workspace = || Workspace::current(inputs);
    match task {
        FullTask::Init(args) => init::run(&args).map(|()| true),
        FullTask::New(args) => new::run(&workspace()?, &args).map(|()| true),
        FullTask::Bench(args) => bench::run(&workspace()?, &args),
        FullTask::Start(args) => start::run(workspace()?, &args),
        FullTask::Watch(args) => watch::run(workspace()?, &args, watch::View::Results),
        FullTask::Submit(args) => submit::run(&workspace()?, &args),
        FullTask::Forget(args) => forget::run(&workspace()?, &args).map(|()| true),
        FullTask::Read(args) => read::run(&workspace()?, &args).map(|()| true),
        FullTask::Stars(args) => stars::run(&workspace()?, &args),
        FullTask::Leaderboard(args) => leaderboard::run(workspace(), &args).map(|()| true),
        FullTask::Fetch(args) => fetch::run(&workspace()?, &args),
        FullTask::Import(args) => import::run(&workspace()?, &args).map(|()| true),
    }
}

#[cfg(not(feature = "full"))]
fn run_full(_: FullTask, _: Option<PathBuf>) -> Result<bool> {
    Err(NeedsFull.into())
}

/// The command needs the `full` feature. It has done nothing yet, so a full build can start afresh.
#[derive(Debug)]
pub struct NeedsFull;

impl fmt::Display for NeedsFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this build can only `run` and `run-all`, offline")
    }
}

impl std::error::Error for NeedsFull {}
