//! A module for each task. No task knows of another, except that `start` makes a crate as `new`
//! does and goes on to `watch`, that `new` may offer `init`, that `watch` runs tests as `test` does, and that `run` fetches.

mod bench;
mod fetch;
mod forget;
mod import;
mod init;
mod leaderboard;
mod new;
mod read;
mod stars;
mod start;
mod submit;
mod test;
mod watch;

use anyhow::Result;
use aoc_solve::run::report_problems;
use aoc_solve::{Selection, Workspace};
use clap::CommandFactory;

use crate::cli::{Cli, Task};
use crate::ui::gif;

/// Carries out the task. `Ok(false)` is a failure that has been reported already.
pub fn run(Cli { task, inputs }: Cli) -> Result<bool> {
    let workspace = || Workspace::current(inputs.clone());
    let fetch = &|dates: &[_]| fetch::missing(&workspace()?, dates);
    match task {
        Task::Init(args) => init::run(&args)?,
        Task::Import(args) => import::run(&workspace()?, &args)?,
        Task::Start(args) => start::run(workspace()?, args)?,
        Task::New(args) => new::run(workspace()?, &args)?,
        Task::Watch(args) => {
            let workspace = workspace()?;
            let selection = Selection::new(&workspace, args.day.as_deref())?;
            watch::run(workspace, selection, args.options, watch::View::Results)?;
        }
        Task::Submit(args) => return submit::run(&workspace()?, args),
        Task::Run { args, gif } => {
            let rows = args.solve(&workspace()?, fetch, gif.is_some())?;
            let has_succeeded = report_problems(&rows);
            return gif.map_or(Ok(()), |file| gif::write(&rows, &file)).map(|()| has_succeeded);
        }
        Task::RunAll(args) => return Ok(report_problems(&args.solve(&workspace()?, fetch)?)),
        Task::Test(args) => return test::run(&workspace()?, &args),
        Task::Read(args) => read::run(&workspace()?, &args)?,
        Task::Fetch(args) => return fetch::run(&workspace()?, &args),
        Task::Forget(args) => forget::run(&workspace()?, &args)?,
        Task::Stars(args) => return stars::run(&workspace()?, &args),
        Task::Leaderboard(args) => leaderboard::run(workspace(), &args)?,
        Task::Bench(args) => return bench::run(&workspace()?, &args),
        Task::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cargo-december", &mut script);
            aoc_output::print(String::from_utf8(script)?.trim_end())?;
        }
    }
    Ok(true)
}
