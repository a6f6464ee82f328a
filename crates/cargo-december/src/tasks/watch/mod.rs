//! The `watch` task.

mod results;
mod round;
mod saves;
mod screen;
mod session;

use std::cell::RefCell;

use anyhow::{Result, bail};
use aoc_output::UsageError;
pub use session::View;
use session::{Action, Session};

use super::submit;
use crate::cli::{Submit, Watch};
use crate::inputs;
use crate::show::terminal;
use crate::site::pages::Page;
use crate::workspace::date::Date;
use crate::workspace::{Workspace, select};

pub fn run(mut workspace: Workspace, args: &Watch, view: View) -> Result<bool> {
    let days = select::one_date(&workspace, args.day.as_deref())?;
    let (date, packages) =
        (days[0].date, Vec::from_iter(days.iter().map(|day| day.package.clone())));
    if args.part.is_some_and(|part| !date.parts().contains(&part)) {
        bail!(UsageError(format!("{date} is the year's last day, so it has no part 2")));
    }
    let has_rivals = args.day.is_none() && workspace.solving(date).len() > 1;
    inputs::make_room(&workspace, date);
    console::set_colors_enabled(terminal::has_colour());
    let title = format!("{date} ({})", packages.join(", "));
    let session = RefCell::new(Session::new(title, Page::kept(&workspace, date), view));
    let is_watched = |name: &str| packages.iter().any(|it| it == name);

    let (mut has_waited, mut needs_manifests) = (false, false);
    while session.borrow().action != Some(Action::Quit) {
        needs_manifests |= session.borrow_mut().saves.begin_round();
        // A save may have changed which crates the day uses, or which days the crate has.
        let read = match needs_manifests {
            true => workspace.reread(is_watched).map(|now| workspace = now),
            false => workspace.find_days(is_watched),
        };
        needs_manifests = read.is_err();
        let days = workspace.solving(date);
        session.borrow_mut().saves.watch_days(&workspace, &days);
        session.borrow_mut().begin_round(has_waited);
        let played = read.and_then(|()| round::play(&workspace, &days, args, &session));

        let mut session = session.borrow_mut();
        if session.action.is_none() && !session.saves.look() {
            session.results().notes.extend(played.err().map(|error| format!("error: {error:#}")));
            session.page = Page::kept(&workspace, date);
            session.wait()?;
            has_waited = true;
        }
        // What is on the screen is not sent if a save has outdated it.
        if session.action.take_if(|action| *action == Action::Submit).is_some()
            && !session.saves.look()
            && !days.is_empty()
        {
            session.step_aside(|results| {
                aoc_output::exit_code(match has_rivals {
                    true => submit_for_all(&workspace, date, args),
                    false => submit::shown(&workspace, &days, args.part, &results.rows),
                });
            })?;
        }
    }
    session.into_inner().end().map(|()| true)
}

/// A crate speaks alone only if it was named, so the others that solve `date` have to agree.
fn submit_for_all(workspace: &Workspace, date: Date, args: &Watch) -> Result<bool> {
    let (day, part, limits) = (Some(date.to_string()), args.part, args.limits);
    submit::run(&workspace.reread(|_| true)?, &Submit { day, part, limits, ..Submit::default() })
}
