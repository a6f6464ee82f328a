//! The `submit` task.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use aoc_output::{UsageError, note, print};
use aoc_page::reply::{self, Verdict};
use aoc_records::excerpt;
use itertools::Itertools;

use crate::cli::Submit;
use crate::inputs::verdicts::{Guess, Hint, Verdicts};
use crate::inputs::{self, Input};
use crate::show::{command, or_warn};
use crate::site::account;
use crate::site::attempt::{Attempt, Question};
use crate::site::client::{Site, Visit};
use crate::site::clock::spell;
use crate::site::pages::Page;
use crate::solving::rows::Row;
use crate::stars;
use crate::system::files;
use crate::workspace::{Day, Workspace, select};

/// Succeeds only if the answer is right.
pub fn run(workspace: &Workspace, args: &Submit) -> Result<bool> {
    let days = select::one_date(workspace, args.day.as_deref())
        .context("`submit [DAY] [PART] [ANSWER]`")?;
    let date = days[0].date;
    if args.part.is_some_and(|part| !date.parts().contains(&part)) {
        bail!(UsageError(format!("{date} is the year's last day, so it has no part 2 to send")));
    }
    let path = inputs::personal_path(workspace, date);
    ensure!(
        files::exists(&path),
        "{} is missing, and a sample's answer is never sent; run `{} fetch {date}`",
        files::shown(&path),
        command()
    );
    let input = Input::personal(workspace, date, &path)?;
    let verdicts = || Verdicts::open(&path, &input.bytes).context("not sent");
    let known = verdicts()?;
    let Some(part) = args.part.or(date.parts().find(|&part| known.part(part).accepted.is_none()))
    else {
        print(format_args!("{date} has every answer accepted already."))?;
        if !date.parts().contains(&2) {
            or_warn(stars::last_star(workspace, &mut Site::new(workspace)?.visit(date)?));
        }
        return Ok(true);
    };

    // A crate speaks alone only if it was named.
    let asked = if args.day.is_some() { days.clone() } else { workspace.solving(date) };
    let question =
        Question { days: &asked, part, input: &input, limits: args.limits, force: args.force };
    let attempt = Attempt::make(workspace, &question)?;
    if let Some(why) = &attempt.objection {
        let others = if asked.len() > 1 { "Name a crate as DAY to ask it alone; " } else { "" };
        bail!("not sent: {why}\n{others}--force sends it all the same.");
    }
    let answer = answer(&attempt.rows, args.answer.as_deref(), &format!("{date} part {part}"))?;

    // Once with no need of a token, and again when no other submission can be under way.
    if is_accepted(&known, part, &answer, args.force)? {
        or_warn(attempt.confirm_guesses(&answer));
        return Ok(true);
    }
    let site = Site::new(workspace)?;
    let mut visit = site.visit(date)?;
    site.token()?;
    let mut verdicts = verdicts()?;
    if is_accepted(&verdicts, part, &answer, args.force)? {
        return Ok(true);
    }
    files::rehearse_write(&verdicts.path)
        .context("not sent, as the verdict could not be recorded")?;

    let (is_right, page) = send(&mut visit, &mut verdicts, &path, part, &answer)?;
    if is_right {
        or_warn(attempt.confirm_guesses(&answer));
        let record = if page.is_some() { stars::record } else { stars::record_new };
        or_warn(record(workspace, date, part));
        if !date.parts().contains(&2) {
            or_warn(stars::last_star(workspace, &mut visit));
        }
    }
    if part == 1 && date.parts().contains(&2) && (is_right || page.is_some()) {
        let shown = show_part_2(workspace, &mut visit, &days, page);
        or_warn(shown.context(format!("`{} read` tries again for part 2", command())));
    }
    Ok(is_right)
}

/// What the player typed, or else what the crates that have an answer agree on. Shows it too.
fn answer(rows: &[Row], typed: Option<&str>, label: &str) -> Result<String> {
    let answer = match typed {
        Some(typed) => {
            aoc_output::print_answer(label, &excerpt(typed))?;
            typed.trim()
        }
        None => agreed(rows, label)?,
    };
    ensure!(!answer.is_empty(), "not sent: the answer is empty");
    ensure!(!answer.contains(char::is_control), "not sent: the answer is not one line of text");
    Ok(answer.to_owned())
}

fn agreed<'a>(rows: &'a [Row], label: &str) -> Result<&'a str> {
    let (answered, silent): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| row.record.answer.is_some());
    let excuse = |row: &&Row| match row.record.status.is_failure() {
        true => format!("{}: {}", row.day_label(), row.record.explain()),
        false => format!("{}: part {} is unsolved", row.day_label(), row.record.part),
    };
    let excuses = silent.iter().map(excuse).join("\n");
    let Some(first) = answered.iter().max_by_key(|row| row.record.plain_answer().is_some()) else {
        bail!("not sent: {excuses}");
    };
    if !excuses.is_empty() {
        note(aoc_common::text::printable(&excuses));
    }
    if !answered.iter().filter_map(|row| row.record.plain_answer()).all_equal() {
        let claims =
            answered.iter().map(|row| format!("{} says {}", row.day.package, row.answer()));
        let (package, day) = (&first.day.package, first.day.date.day());
        bail!("not sent: {}; name the crate to trust, as in {package}/{day}", claims.format(", "));
    }
    aoc_output::print_answer(label, &first.answer())?;
    first.record.plain_answer().with_context(|| {
        let command =
            format!("{} submit {} {} LETTERS", command(), first.day.date, first.record.part);
        format!("not sent: the drawing cannot be read in full; read it, and run `{command}`")
    })
}

/// Fails for an answer that is known, or all but known, to be wrong.
fn is_accepted(verdicts: &Verdicts, part: u8, answer: &str, force: bool) -> Result<bool> {
    let known = verdicts.part(part);
    if let Some(why) = known.rules_out(answer) {
        bail!("not sent: {why} (see {})", files::shown(&verdicts.path));
    }
    if known.accepted.is_some() {
        return print("Right: the site has accepted this answer already.").map(|()| true);
    }
    ensure!(
        force || part == 1 || verdicts.part(1).accepted.as_deref() != Some(answer),
        "not sent: that is the accepted answer of part 1.\n--force sends it all the same."
    );
    Ok(false)
}

/// Gives whether the answer is right, and the puzzle's page if it took that to tell.
fn send(
    visit: &mut Visit,
    verdicts: &mut Verdicts,
    input_path: &Path,
    part: u8,
    answer: &str,
) -> Result<(bool, Option<String>)> {
    let (verdict, wait) = visit.answer(part, answer)?;
    let (line, saved) = match verdict {
        Verdict::Right => {
            let rest = if part == 2 { " That completes the day." } else { "" };
            (
                format!("Right!{rest}"),
                verdicts.update(part, |part| part.accepted = Some(answer.into())),
            )
        }
        Verdict::Wrong { hint, is_someone_elses } => {
            let hint = hint.map(|hint| match hint {
                reply::Hint::TooHigh => Hint::TooHigh,
                reply::Hint::TooLow => Hint::TooLow,
            });
            let guess = Guess { answer: answer.into(), hint };
            let saved = verdicts.update(part, |part| part.wrong.push(guess));
            (describe_wrong(hint, is_someone_elses, verdicts), saved)
        }
        Verdict::TooSoon => ("Not judged: your last answer was too recent.".to_owned(), Ok(())),
        Verdict::WrongLevel => {
            let not_judged = format!("not judged: the site is not asking for part {part}");
            let page = visit.page().context(not_judged.clone())?;
            visit.require_signed_in(&page).context(not_judged.clone())?;
            let answers =
                account::record_answers(visit, input_path, &page).context(not_judged.clone())?;
            let accepted = answers.get(usize::from(part) - 1);
            let accepted = accepted.with_context(|| format!("{not_judged}; solve part 1 first"))?;
            let word = if accepted == answer { "Right" } else { "Wrong" };
            print(format_args!("{word}: you solved this earlier, with {accepted}."))?;
            return Ok((accepted == answer, Some(page)));
        }
    };
    // The verdict cannot be asked for again, so it is shown even if it could not be saved.
    let wait = wait.map(|wait| format!(" Wait {} before the next try.", spell(wait)));
    print(line + &wait.unwrap_or_default())?;
    saved.map(|()| (verdict == Verdict::Right, None))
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

fn describe_wrong(hint: Option<Hint>, is_someone_elses: bool, verdicts: &Verdicts) -> String {
    let mut line = match hint {
        Some(Hint::TooHigh) => "Wrong: too high.".to_owned(),
        Some(Hint::TooLow) => "Wrong: too low.".to_owned(),
        None => "Wrong.".to_owned(),
    };
    if is_someone_elses {
        line += &format!(
            " It is right for someone else, so the input and the token may be from different \
             accounts. If the token was at fault, take this guess out of {}.",
            files::shown(&verdicts.path)
        );
    }
    line
}
