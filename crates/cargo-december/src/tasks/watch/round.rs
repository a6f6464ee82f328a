//! One round of `watch`: build, run the examples, and run the real input.

use std::cell::RefCell;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::session::Session;
use crate::cli::Watch;
use crate::inputs::{self, Choice};
use crate::solving::attempt;
use crate::solving::build::{self, Mode};
use crate::solving::compile::Progress;
use crate::solving::solve::{self, Request};
use crate::system::files;
use crate::system::process::Supervision;
use crate::workspace::{Day, Workspace};

/// The session hears of each step, and may cut the round short.
pub fn play(
    workspace: &Workspace,
    days: &[&Day],
    args: &Watch,
    session: &RefCell<Session>,
) -> Result<()> {
    ensure!(!days.is_empty(), "the crate no longer has this day");
    let date = days[0].date;
    let tick = |_: &str| session.borrow_mut().while_building();
    let (mut built, compiled) =
        build::build(workspace, days, Mode::Checked, Progress::Hidden(Some(&tick)))?;
    session.borrow_mut().saves.watch_build(workspace, &built, &compiled);
    // The errors say enough of a crate that did not compile.
    built.retain(|day| day.binary.is_ok() || compiled.errors.is_empty());
    session.borrow_mut().results().compiled = compiled;
    if built.is_empty() {
        return Ok(());
    }

    let run = |input, part, name| -> Result<()> {
        session.borrow_mut().begin(format!("running part {part} on {name}"))?;
        let tick = |printed: &str| session.borrow_mut().while_running(printed);
        let supervision = Supervision { tick: Some(&tick), ..Supervision::quiet(args.limits) };
        let request = Request::new(input, supervision);
        let request =
            Request { part: Some(part), solver: &args.solver, hurries_guesses: true, ..request };
        let rows = solve::solve(workspace, &built, request)?;
        session.borrow_mut().results().add(rows);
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
        run(Choice::Examples, part, "its examples")?;
    }

    let path = inputs::personal_path(workspace, date);
    let has_input = files::exists(&path) || inputs::sample_path(workspace, date).is_some();
    let examples = {
        let mut session = session.borrow_mut();
        let results = session.results();
        solve::check_params_across_parts(&mut results.rows);
        results.notes.extend(days.iter().flat_map(|day| day.example_warnings()));
        results.notes.extend(
            (!has_input).then(|| format!("No input yet: save it as {}", files::shown(&path))),
        );
        results.rows.iter().cloned().into_group_map_by(|row| row.record.part)
    };
    for part in parts.into_iter().filter(|_| has_input) {
        // A guess that fails is no reason to keep the real answer back.
        if examples.get(&part).is_none_or(|rows| attempt::failures(rows, false).is_none()) {
            run(Choice::Best, part, "the input")?;
        }
    }
    Ok(())
}
