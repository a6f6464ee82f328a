//! The `watch` task. `cargo xtask` builds this program and hands the task over.

mod saves;
mod screen;

use std::process::ExitCode;

use anyhow::{Result, bail};
use aoc_output::UsageError;
use aoc_records::Status;
use clap::Parser;
use xtask::cli::{Cli, Task, Watch};
use xtask::support::build::{self, Mode};
use xtask::support::inputs::{self, Choice};
use xtask::support::process::Supervision;
use xtask::support::solve::{self, Request};
use xtask::support::workspace::{Day, Workspace};
use xtask::support::{files, rows, select};

use saves::Saves;
use screen::Screen;

fn main() -> ExitCode {
    aoc_output::exit_code(watch(Cli::parse()))
}

fn watch(Cli { task, inputs }: Cli) -> Result<bool> {
    let Task::Watch(args) = task else { bail!("that task is for `cargo xtask`") };
    let mut workspace = Workspace::current(inputs)?;
    let days = select::one_date(&workspace, args.day.as_deref())?;
    let (date, packages) =
        (days[0].date, Vec::from_iter(days.iter().map(|day| day.package.clone())));
    if args.part.is_some_and(|part| !date.parts().contains(&part)) {
        bail!(UsageError(format!("{date} is the year's last day, so it has no part 2")));
    }
    inputs::make_room(&workspace, date);
    let mut screen = Screen::new(format!("{date} ({})", packages.join(", ")));
    let (saves, mut fault) = (Saves::new()?, None);
    loop {
        let mut days = workspace.solving(date);
        days.retain(|day| packages.contains(&day.package));
        saves.watch(&workspace, &days, date)?;
        screen.start()?;
        let checked =
            fault.map_or_else(|| check(&workspace, &days, &args, &saves, &mut screen), Err);
        if !saves.is_pending() {
            screen.finish(checked.err())?;
            saves.wait()?;
        }
        // A save may have changed which crates the day uses, or broken a manifest.
        fault = workspace
            .reread(|name| packages.iter().any(|it| it == name))
            .map(|now| workspace = now)
            .err();
    }
}

/// Builds, runs the examples, and runs the parts that pass theirs on the real input.
fn check(
    workspace: &Workspace,
    days: &[&Day],
    args: &Watch,
    saves: &Saves,
    screen: &mut Screen,
) -> Result<()> {
    let Some(Day { date, .. }) = days.first() else { bail!("the crate no longer has this day") };
    let (mut built, errors) = build::quietly(workspace, days, Mode::Checked)?;
    screen.set_errors(&errors);
    // The errors say enough of a crate that did not compile.
    built.retain(|day| day.binary.is_ok() || errors.is_empty());
    if built.is_empty() || saves.is_pending() {
        return Ok(());
    }
    let supervision =
        Supervision { limits: args.limits, is_heard: false, stop: Some(saves.flag()) };
    let run = |input, part| {
        let request = Request { part, solver: &args.solver, ..Request::new(input, supervision) };
        solve::solve(workspace, &built, request)
    };

    screen.doing("running the examples")?;
    let examples = run(Choice::Examples, args.part)?;
    screen.rows.clone_from(&examples);
    let path = inputs::personal_path(workspace, *date);
    if !files::exists(&path) && inputs::sample_path(workspace, *date).is_none() {
        screen.notes.push(format!("No input yet: save it as {}", files::shown(&path)));
        return Ok(());
    }
    for part in date.parts() {
        let of_part = examples.iter().filter(|row| row.record.part == part);
        let is_written = of_part.clone().any(|row| row.record.status != Status::Unsolved);
        if is_written && rows::problems(of_part).iter().all(|problem| !problem.fails) {
            screen.doing(&format!("running part {part}"))?;
            screen.rows.extend(run(Choice::Best, Some(part))?);
        }
    }
    Ok(())
}
