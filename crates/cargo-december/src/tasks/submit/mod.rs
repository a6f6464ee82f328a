//! The `submit` task.

mod answer;
mod guards;
mod send;

use anyhow::{Context, Result, bail, ensure};
use aoc_output::{UsageError, print};
use guards::Guards;
use send::Outcome;

use crate::cli::Submit;
use crate::inputs::verdicts::Verdicts;
use crate::inputs::{self, Input};
use crate::show::{command, or_warn};
use crate::site::client::{Site, Visit};
use crate::site::pages::Page;
use crate::solving::attempt::{Attempt, Question};
use crate::solving::rows::Row;
use crate::stars;
use crate::system::files;
use crate::workspace::date::Date;
use crate::workspace::{Day, Workspace, select};

/// Succeeds only if the answer is right.
pub fn run(workspace: &Workspace, args: &Submit) -> Result<bool> {
    refuse_ambiguous_day(workspace, args)?;
    let days = select::one_date(workspace, args.day.as_deref())
        .context("`submit [DAY] [PART] [ANSWER]`")?;
    // A crate speaks alone only if it was named.
    let asked = if args.day.is_some() { days.clone() } else { workspace.solving(days[0].date) };
    submit(workspace, &days, args, |part, input| {
        let (limits, force) = (args.limits, args.force);
        Attempt::make(workspace, &Question { days: &asked, part, input, limits, force })
    })
}

/// Submits the answer among `rows`, which `watch` is showing.
pub fn shown(workspace: &Workspace, days: &[&Day], part: Option<u8>, rows: &[Row]) -> Result<bool> {
    submit(workspace, days, &Submit { part, ..Submit::default() }, |part, input| {
        let rows = rows.iter().filter(|row| row.record.part == part);
        let attempt = Attempt::of(rows.cloned().collect());
        let mut runs = attempt.rows.iter().flat_map(|row| &row.run);
        ensure!(runs.all(|run| run.input.bytes == input.bytes), "not sent: the input has changed");
        Ok(attempt)
    })
}

fn submit(
    workspace: &Workspace,
    days: &[&Day],
    args: &Submit,
    attempt: impl FnOnce(u8, &Input) -> Result<Attempt>,
) -> Result<bool> {
    let date = days[0].date;
    let is_last_day = !date.parts().contains(&2);
    if is_last_day && args.part == Some(2) {
        bail!(UsageError(format!("{date} is the year's last day, so it has no part 2 to send")));
    }
    let (input, verdicts) = open(workspace, date)?;
    let next = || date.parts().find(|&part| verdicts.part(part).accepted.is_none());
    let Some(part) = args.part.or_else(next) else {
        print(format_args!("{date} has every answer accepted already."))?;
        if is_last_day {
            or_warn(stars::last_star(workspace, &mut Site::new(workspace)?.visit(date)?));
        }
        return Ok(true);
    };

    let attempt = attempt(part, &input)?;
    let guards = Guards { days, part, force: args.force, is_typed: args.answer.is_some() };
    guards.of_the_runs(&attempt)?;
    let label = format!("{date} part {part}");
    let answer = answer::choose(&attempt.rows, args.answer.as_deref(), &label)?;
    // Once with no need of a token, and again when no other submission can be under way.
    if guards.is_accepted(&verdicts, &answer)? {
        or_warn(attempt.settle_guesses(&answer));
        return Ok(true);
    }
    guards.of_the_answer(&attempt, &answer)?;

    let site = Site::new(workspace)?;
    let path = inputs::personal_path(workspace, date);
    let sending = send::Sending { guards, path: &path, input: &input.bytes, answer: &answer };
    let (mut visit, outcome) = sending.send(&site, date, args.wait)?;
    let (is_right, page) = match outcome {
        Outcome::Right => {
            or_warn(stars::record_new(workspace, date, part));
            (true, None)
        }
        Outcome::Earlier { is_same, page } => {
            or_warn(stars::record(workspace, date, part));
            (is_same, page)
        }
        Outcome::NotAccepted => return Ok(false),
    };
    if is_right {
        or_warn(attempt.settle_guesses(&answer));
    }
    if is_last_day {
        or_warn(stars::last_star(workspace, &mut visit));
    } else if part == 1 {
        let shown = show_part_2(workspace, &mut visit, days, page);
        or_warn(shown.context(format!("`{} read` tries again for part 2", command())));
    }
    Ok(is_right)
}

fn open(workspace: &Workspace, date: Date) -> Result<(Input, Verdicts)> {
    let path = inputs::personal_path(workspace, date);
    ensure!(
        files::exists(&path),
        "{} is missing, and a sample's answer is never sent; run `{} fetch {date}`",
        files::shown(&path),
        command()
    );
    let input = Input::personal(workspace, date, &path)?;
    let verdicts = Verdicts::open(&path, &input.bytes).context("not sent")?;
    Ok((input, verdicts))
}

/// A number on its own is a day. But someone at work on another day may mean a part or an answer.
fn refuse_ambiguous_day(workspace: &Workspace, args: &Submit) -> Result<()> {
    let number = args.day.as_ref().filter(|_| args.part.is_none()).and_then(|it| it.parse().ok());
    let (Some(number), Ok((current, is_here))) = (number, select::at_work(workspace)) else {
        return Ok(());
    };
    let date = current.date;
    let is_part = date.parts().contains(&number);
    let is_due = || open(workspace, date).is_ok_and(|(_, it)| it.part(number).accepted.is_none());
    if date.day() == number || !(is_here || is_part && is_due()) {
        return Ok(());
    }
    let submit = format!("{} submit", command());
    let (other, words) = match is_part {
        true => (format!("part {number} of {date}"), format!("{date} {number}")),
        false => (format!("an answer to {date}"), format!("{date} PART {number}")),
    };
    bail!(UsageError(format!(
        "not sent: `{number}` may mean day {number}, or {other}. Type `{submit} day{number}` or \
         `{submit} {words}`."
    )))
}

fn show_part_2(
    workspace: &Workspace,
    visit: &mut Visit,
    days: &[&Day],
    html: Option<String>,
) -> Result<()> {
    let html = html.map_or_else(|| visit.page(), Ok)?;
    let page = Page::fetched(workspace, visit.date, &html)?;
    ensure!(page.puzzle.parts() == 2, "the page has no part 2 yet");
    print("")?;
    page.show(2)?;
    page.give_examples(days, 2)
}
