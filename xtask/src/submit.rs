//! The `submit` task.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use aoc_common::text::printable;
use aoc_harness::{UsageError, output};
use clap::value_parser;

use crate::inputs::{self, Choice};
use crate::journal::{Guess, Journal};
use crate::site::reply::{Hint, Verdict};
use crate::site::{self, Site, Visit};
use crate::solve::{self, Request, Timeout};
use crate::workspace::{DayCrate, Workspace};
use crate::{fetch, files};

#[derive(clap::Args)]
pub struct Args {
    /// Such as 9, 2018/9 or day09-marble
    day: String,
    /// 1 or 2
    #[arg(value_parser = value_parser!(u8).range(1..=2))]
    part: u8,
    #[command(flatten)]
    timeout: Timeout,
}

/// Succeeds only if the answer is right.
pub fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let (day, part) = (workspace.day(&args.day)?, args.part);
    let date = day.date;
    if !date.parts().contains(&part) {
        bail!(UsageError(format!("{date} is the year's last day, so it has no part 2 to send")));
    }
    let path = inputs::personal_path(workspace, date);
    ensure!(
        files::exists(&path),
        "{} is missing, and a sample's answer is never sent; run `cargo xtask fetch {date}`",
        files::shown(&path)
    );

    let (input, answer) = solve(workspace, day, &path, args)?;
    output::print_answer(format_args!("{date} part {part}"), &printable(&answer))?;
    let answer = answer.trim();
    ensure!(!answer.is_empty(), "not sent: the answer is empty");
    ensure!(
        !answer.contains(char::is_control),
        "not sent: the answer is not one line of text; read it, and enter it on the site"
    );

    // Once with no need of a token, and again when no other submission can be under way.
    if is_accepted(&Journal::open(&path, &input)?, part, answer)? {
        return Ok(true);
    }
    let site = Site::open(workspace, date, false)?;
    let mut visit = site.visit()?;
    let mut journal = Journal::open(&path, &input)?;
    Ok(is_accepted(&journal, part, answer)? || send(&mut visit, &mut journal, part, answer)?)
}

/// The bytes of the input, and the default solver's answer for them.
fn solve(
    workspace: &Workspace,
    day: &DayCrate,
    path: &Path,
    args: &Args,
) -> Result<(Vec<u8>, String)> {
    let request = Request {
        days: &[day],
        part: Some(args.part),
        solver: "default",
        input: Choice::File(path),
        timeout: args.timeout,
    };
    let mut solved = solve::solve(workspace, &request)?.pop().context("the day did not run")?;
    let record = solved.rows.pop().context("the part did not run")?.record;
    match (solved.input, &record.answer) {
        (Some(input), Some(answer)) => Ok((input.bytes, answer.clone())),
        _ if record.status.is_failure() => bail!("not sent: {}", record.explain()),
        _ => bail!("not sent: part {} is unsolved", args.part),
    }
}

/// Fails for an answer that is known to be wrong.
fn is_accepted(journal: &Journal, part: u8, answer: &str) -> Result<bool> {
    let known = journal.part(part);
    if let Some(why) = known.rules_out(answer) {
        bail!("not sent: {why} (see {})", files::shown(&journal.path));
    }
    if known.accepted.is_some() {
        output::print("Right: the site has accepted this answer already.")?;
    }
    Ok(known.accepted.is_some())
}

fn send(visit: &mut Visit, journal: &mut Journal, part: u8, answer: &str) -> Result<bool> {
    let (verdict, wait) = visit.answer(part, answer)?;
    let (line, saved) = match verdict {
        Verdict::Right => {
            ("Right!".to_owned(), journal.update(part, |part| part.accepted = Some(answer.into())))
        }
        Verdict::Wrong { hint, is_someone_elses } => {
            let guess = Guess { answer: answer.into(), hint };
            let saved = journal.update(part, |part| part.wrong.push(guess));
            (describe_wrong(hint, is_someone_elses, journal), saved)
        }
        Verdict::TooSoon => ("Not judged: your last answer was too recent.".to_owned(), Ok(())),
        Verdict::WrongLevel => {
            fetch::recover_answers(visit, journal)
                .context("not judged: the site is not asking for this part, and its page failed")?;
            let Some(accepted) = journal.part(part).accepted else {
                bail!("not judged: the site is not asking for part {part}; solve part 1 first");
            };
            let is_right = accepted == answer;
            let word = if is_right { "Right" } else { "Wrong" };
            output::print(format_args!("{word}: you solved this earlier, with {accepted}."))?;
            return Ok(is_right);
        }
    };
    // The verdict cannot be asked for again, so it is shown even if it could not be saved.
    let wait = wait.map(|wait| format!(" Wait {} before the next try.", site::spell(wait)));
    output::print(line + &wait.unwrap_or_default())?;
    saved.map(|()| verdict == Verdict::Right)
}

fn describe_wrong(hint: Option<Hint>, is_someone_elses: bool, journal: &Journal) -> String {
    let mut line = match hint {
        Some(Hint::TooHigh) => "Wrong: too high.".to_owned(),
        Some(Hint::TooLow) => "Wrong: too low.".to_owned(),
        None => "Wrong.".to_owned(),
    };
    if is_someone_elses {
        line += &format!(
            " It is right for someone else, so the input and the token may be from different \
             accounts. If the token was at fault, take this guess out of {}.",
            files::shown(&journal.path)
        );
    }
    line
}
