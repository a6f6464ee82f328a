//! The `submit` task.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use aoc_output::{UsageError, note, or_warn, print, print_answer, warn};
use aoc_records::excerpt;
use aoc_solve::{Care, Choice, Limits, Plan, Selection, Workspace, command, select};

use crate::answers::{self, Outcome};
use crate::cli::Submit;
use crate::decide::Case;
use crate::site::{Site, spell};
use crate::ui::terminal;

/// Whoever typed an answer is not made to wait for the solver, except briefly once it is accepted.
const BRIEFLY: Duration = Duration::from_secs(2);

/// Succeeds only if the answer is right.
pub fn run(workspace: &Workspace, mut args: Submit) -> Result<bool> {
    let part = read_words(workspace, &mut args)?;
    let selection =
        Selection::new(workspace, args.day.as_deref()).context("`submit [DAY] [PART] [ANSWER]`")?;
    let date = selection.date;
    date.require_part(part)?;
    let Some(case) = answers::case(workspace, &selection, part, &args.solver)? else {
        print(format_args!("{date} has every answer accepted already."))?;
        answers::follow_up(workspace, &selection, *date.parts().end());
        return Ok(true);
    };

    let mut case = Case { typed: args.answer, force: args.force, ..case };
    if case.typed.is_none() {
        let solutions = selection.with_rivals(workspace);
        solutions.iter().flat_map(|solution| solution.example_warnings()).for_each(warn);
        let care = if args.force { Care::Forced } else { Care::ExamplesFirst };
        let plan = Plan { care, solver: &args.solver, ..Plan::new(Choice::Best, args.limits) };
        case.rows = answers::work_out(workspace, &solutions, case.part, plan)?;
    }
    let answer = case.answer().context("not sent")?.to_owned();
    let drawn = case.rows.iter().rfind(|row| row.record.letters.as_ref() == Some(&answer));
    let label = format!("{date} part {}", case.part);
    print_answer(label, &drawn.map_or(excerpt(&answer), |row| row.answer()))?;

    let (is_right, is_solved) = send(workspace, &mut case, args.wait)?;
    if is_right && case.typed.is_some() {
        let limits = Limits { timeout: BRIEFLY, ..args.limits };
        or_warn(answers::settle_guesses(workspace, &selection, case.part, &answer, limits));
    }
    if is_solved && let Some(page) = answers::follow_up(workspace, &selection, case.part) {
        print("")?;
        page.show(2)?;
        or_warn(page.give_examples(&selection.chosen(workspace), 2));
    }
    Ok(is_right)
}

/// Sees the answer through doubts and lockouts. Gives whether it is right, and its part newly solved.
fn send(workspace: &Workspace, case: &mut Case, wait: bool) -> Result<(bool, bool)> {
    let mut may_repeat = wait;
    loop {
        match answers::send(workspace, case)? {
            Outcome::Judged { line, is_right, is_solved } => {
                return print(line).map(|()| (is_right, is_solved));
            }
            Outcome::TooSoon(line) => {
                print(line)?;
                if !std::mem::take(&mut may_repeat) {
                    return Ok((false, false));
                }
            }
            Outcome::LockedOut(left) => {
                ensure!(
                    wait,
                    "not sent: the site asked for a wait, and {} of it is left; {} sends the answer \
                     when it is over",
                    spell(left),
                    case.command(if case.force { "--force --wait" } else { "--wait" })
                );
                let clock = Site::new(workspace)?.clock;
                clock.count_down("Sending", clock.now()? + left)?;
            }
            Outcome::Doubts { answer, doubts } => {
                let advice = case.command("--force");
                ensure!(
                    terminal::is_present(),
                    "not sent: {}\n{advice} sends it all the same.",
                    doubts.join("\n")
                );
                doubts.iter().filter(|doubt| !case.overruled.contains(doubt)).for_each(warn);
                note(format_args!("Send {answer} all the same? [y/N]"));
                ensure!(terminal::confirm()?, "not sent");
                case.overruled = doubts;
            }
        }
    }
}

/// Gives the part. The first word is a DAY, unless we are in a day's folder and the words can only
/// be `PART ANSWER`. A number that someone may have meant in two ways is refused.
fn read_words(workspace: &Workspace, args: &mut Submit) -> Result<Option<u8>> {
    let as_part =
        |word: &Option<String>| word.as_ref()?.parse().ok().filter(|part| (1..=2).contains(part));
    let number = args.day.as_ref().filter(|_| args.answer.is_none()).and_then(|it| it.parse().ok());
    if let (Some(number), Ok((current, is_here))) = (number, select::at_work(workspace)) {
        let (date, is_part) = (current.date, current.date.parts().contains(&number));
        let is_due = || {
            let case = answers::case(workspace, &Selection::of(current), Some(number), "default");
            case.is_ok_and(|case| {
                case.is_some_and(|it| it.known[usize::from(number) - 1].accepted.is_none())
            })
        };
        if is_part && is_here && args.part.is_some() && as_part(&args.part).is_none() {
            (args.day, args.answer) = (None, args.part.take());
            return Ok(Some(number));
        }
        let is_ambiguous =
            if args.part.is_some() { is_here && is_part } else { is_here || is_part && is_due() };
        if is_ambiguous && date.day() != number {
            let other =
                if is_part { format!("part {number} of") } else { "an answer to".to_owned() };
            bail!(UsageError(format!(
                "not sent: `{number}` may mean day {number}, or {other} {date}. Write the day as `day{number}` or `{date}`, in `{} submit DAY [PART] [ANSWER]`.",
                command()
            )));
        }
    }
    if let (Some(word), None) = (&args.part, as_part(&args.part)) {
        let rule = "an answer comes after it, as in `submit DAY PART ANSWER`";
        bail!(UsageError(format!("expected 1 or 2 for the part, found `{word}`; {rule}")));
    }
    Ok(as_part(&args.part))
}
