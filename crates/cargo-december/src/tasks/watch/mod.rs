//! The `watch` task. `cargo xtask` builds this program and hands the task over.

mod saves;
mod screen;

use anyhow::{Result, bail, ensure};
use aoc_output::UsageError;
use aoc_records::Status;
use saves::Saves;
use screen::Screen;

use crate::cli::Watch;
use crate::inputs::{self, Choice};
use crate::solving::build::{self, Mode};
use crate::solving::rows;
use crate::solving::solve::{self, Request};
use crate::system::files;
use crate::system::process::Supervision;
use crate::workspace::{Day, Workspace, select};

pub fn run(mut workspace: Workspace, args: &Watch) -> Result<bool> {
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
            fault.map_or_else(|| check(&workspace, &days, args, &saves, &mut screen), Err);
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
    let run = |screen: &mut Screen, input, part, name| -> Result<()> {
        let work = format!("running part {part} on {name}");
        screen.doing(&work, "")?;
        let show =
            |seconds, printed: &str| _ = screen.doing(&format!("{work}, for {seconds} s"), printed);
        let (stop, each_second) = (Some(saves.flag()), Some(&show as _));
        let supervision = Supervision { limits: args.limits, is_heard: false, stop, each_second };
        let request =
            Request { part: Some(part), solver: &args.solver, ..Request::new(input, supervision) };
        let rows = solve::solve(workspace, &built, request)?;
        screen.rows.extend(rows);
        Ok(())
    };

    let has_solver = |&part: &u8| {
        let mut binaries = built.iter().flat_map(|day| &day.binary);
        args.solver == "default"
            || binaries.any(|it| !it.listing.select(Some(part), &args.solver).is_empty())
    };
    let parts = date.parts().filter(|&part| args.part.is_none_or(|it| it == part));
    let parts = Vec::from_iter(parts.filter(has_solver));
    ensure!(!parts.is_empty(), "there is no solver `{}`", args.solver);
    for &part in &parts {
        run(screen, Choice::Examples, part, "its examples")?;
    }
    solve::check_params_across_parts(&mut screen.rows);

    let path = inputs::personal_path(workspace, *date);
    if !files::exists(&path) && inputs::sample_path(workspace, *date).is_none() {
        screen.notes.push(format!("No input yet: save it as {}", files::shown(&path)));
        return Ok(());
    }
    for part in parts {
        let examples = screen.rows.iter().filter(|row| row.record.part == part);
        let is_written = examples.clone().any(|row| row.record.status != Status::Unsolved);
        if is_written && rows::problems(examples).iter().all(|problem| !problem.fails) {
            run(screen, Choice::Best, part, "the input")?;
        }
    }
    Ok(())
}
