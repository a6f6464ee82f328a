//! The `read` task.

use anyhow::{Context, Result};

use crate::cli::Read;
use crate::inputs::verdicts::Verdicts;
use crate::inputs::{self, Input};
use crate::show::or_warn;
use crate::site::account;
use crate::site::client::Site;
use crate::site::pages::Page;
use crate::solving::attempt::{Attempt, Question};
use crate::stars::kept::Stars;
use crate::system::process::Limits;
use crate::system::{files, token};
use crate::workspace::date::Date;
use crate::workspace::{Day, Workspace, select};

pub fn run(workspace: &Workspace, args: &Read) -> Result<()> {
    let (date, days) = match args.day.as_deref().map(select::date).transpose()?.flatten() {
        Some(date) => (date, workspace.solving(date)),
        None => {
            select::one_date(workspace, args.day.as_deref()).map(|days| (days[0].date, days))?
        }
    };
    if let Some(kept) = Page::kept(workspace, date).filter(|_| !args.refresh) {
        let fuller = || -> Result<Page> {
            Page::fetched(workspace, date, &Site::new(workspace)?.visit(date)?.page()?)
        };
        let lacks_part_2 = kept.puzzle.parts() == 1 && has_part_2(workspace, date);
        let fuller = lacks_part_2.then(|| or_warn(fuller().context("cannot fetch part 2")));
        return fuller.flatten().unwrap_or(kept).show(1);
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
            or_warn(settle_guesses(workspace, &days, part, &input, &accepted));
        }
    }
    Ok(())
}

/// Whether an accepted answer or a star shows that the site would now send part 2.
fn has_part_2(workspace: &Workspace, date: Date) -> bool {
    let path = inputs::personal_path(workspace, date);
    let verdicts = files::read(&path).and_then(|bytes| Verdicts::open(&path, &bytes));
    let has_answer = verdicts.is_ok_and(|it| (1..=2).any(|part| it.part(part).accepted.is_some()));
    let has_star =
        || Stars::read(workspace).is_ok_and(|it| it.year(date.year()).day(date).stars > 0);
    date.parts().contains(&2) && token::has_token() && (has_answer || has_star())
}

/// An answer that was given in a browser settles guesses as well as one that `submit` sent.
fn settle_guesses(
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
    Attempt::make(workspace, &question)?.settle_guesses(accepted)
}
