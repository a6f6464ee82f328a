//! The `read` task.

use anyhow::{Context, Result};

use crate::cli::Read;
use crate::inputs::{self, Input};
use crate::show::or_warn;
use crate::site::account;
use crate::site::attempt::{Attempt, Question};
use crate::site::client::Site;
use crate::site::pages::Page;
use crate::system::process::Limits;
use crate::system::{files, token};
use crate::workspace::{Day, Workspace, select};

pub fn run(workspace: &Workspace, args: &Read) -> Result<()> {
    let (date, days) = match args.day.as_deref().map(select::date).transpose()?.flatten() {
        Some(date) => (date, workspace.solving(date)),
        None => {
            select::one_date(workspace, args.day.as_deref()).map(|days| (days[0].date, days))?
        }
    };
    if let Some(page) = Page::kept(workspace, date).filter(|_| !args.refresh) {
        return page.show(1);
    }

    let site = Site::new(workspace)?;
    let mut visit = site.visit(date).with_context(|| format!("cannot read {date}"))?;
    let html = visit.page().with_context(|| format!("cannot read {date}"))?;
    let page = Page::fetched(workspace, date, &html)?;
    page.show(1)?;
    // Only looking at a puzzle changes no crate.
    if args.refresh {
        page.give_examples(&days, 1)?;
    }

    let is_signed_in =
        (args.refresh || token::has_token()) && or_warn(visit.require_signed_in(&html)).is_some();
    let path = inputs::personal_path(workspace, date);
    if args.refresh && is_signed_in && files::exists(&path) {
        let accepted =
            or_warn(account::record_answers(&mut visit, &path, &html)).unwrap_or_default();
        drop(visit);
        let input = Input::personal(workspace, date, &path)?;
        for (part, accepted) in (1..).zip(accepted) {
            or_warn(confirm_guesses(workspace, &days, part, &input, &accepted));
        }
    }
    Ok(())
}

/// An answer that was given in a browser confirms guesses as well as one that `submit` sent.
fn confirm_guesses(
    workspace: &Workspace,
    days: &[&Day],
    part: u8,
    input: &Input,
    accepted: &str,
) -> Result<()> {
    let has_guess = |day: &&Day| {
        day.examples().is_ok_and(|all| all.iter().any(|it| it.guessed && it.is_for(part)))
    };
    let days = Vec::from_iter(days.iter().copied().filter(has_guess));
    let question = Question { days: &days, part, input, limits: Limits::default(), force: false };
    Attempt::make(workspace, &question)?.confirm_guesses(accepted)
}
