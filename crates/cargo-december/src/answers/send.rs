//! Sends an answer if that is the decision, and keeps what came of it.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use aoc_common::text::printable;
use aoc_output::{or_warn, warn};
use aoc_page::reply::Verdict;
use aoc_records::{Hint, Refused};
use aoc_solve::{Verdicts, Workspace, files, inputs};

use super::Pending;
use crate::crates::guesses;
use crate::decide::{Approved, Case, Decision};
use crate::site::{Lost, Page, Site, SiteLock, account, spell};
use crate::stars;

const UNRECORDABLE: &str = "not sent, as the verdict could not be recorded";

pub enum Outcome {
    /// The verdict, in a line for the player. A part may be solved and this answer wrong.
    Judged { line: String, is_right: bool, is_solved: bool },
    /// The site told of a lockout that we did not know, and judged nothing.
    TooSoon(String),
    /// Nothing was sent, since this much of a lockout is left.
    LockedOut(Duration),
    /// Nothing was sent, since the player has not overruled all of these.
    Doubts { answer: String, doubts: Vec<String> },
}

/// It decides once with no need of a token, and again with what only the site can tell, when no
/// other answer can be under way. A refusal is an error.
pub fn send(workspace: &Workspace, case: &mut Case) -> Result<Outcome> {
    if let Err(outcome) = approve(case)? {
        return Ok(outcome);
    }
    let (date, site) = (case.selection.date, Site::new(workspace)?);
    let mut lock = site.lock_for(date)?;
    if let Some(left) = site.lockout()? {
        return Ok(Outcome::LockedOut(left));
    }

    // The site judges an answer by the input that it gave to the token's account. So the verdict
    // belongs to that input, whatever is in the file.
    let Case { input_name: name, input, .. } = &*case;
    inputs::keep_out_of_git(workspace, date)?;
    files::rehearse_write(&Verdicts::open(workspace, date, input)?.paths[0])
        .context(UNRECORDABLE)?;
    let own = account::own_input(&mut lock, date, input)
        .with_context(|| format!("not sent, as it is not known whose input {name} is"))?;
    let verdicts = Verdicts::open(workspace, date, &own)?;
    let pending = Pending::open(workspace, date, &verdicts.input, case.part).context("not sent")?;
    case.is_anothers_input = verdicts.input != aoc_solve::sha256(input);
    case.known = verdicts.parts();
    case.unanswered = pending.answers();

    let mut sending = Sending { workspace, lock, verdicts, pending };
    if let Some(lost) = case.unanswered.last() {
        let lost = format!("not sent: {lost} was sent earlier, and no verdict came back");
        if let Some(outcome) = sending.look_up(case).context(lost)? {
            return Ok(outcome);
        }
    }
    match approve(case)? {
        Ok(approved) => sending.post(case, &approved),
        Err(outcome) => Ok(outcome),
    }
}

/// What may be sent, or else how the matter ends here.
fn approve(case: &Case) -> Result<Result<Approved, Outcome>> {
    Ok(match case.decide() {
        Decision::Send(approved) => Ok(approved),
        Decision::Ask { answer, doubts } => Err(Outcome::Doubts { answer, doubts }),
        Decision::Refuse(why) => bail!(why),
        Decision::Accepted(answer) => {
            or_warn(guesses::settle(&case.rows, case.part, &answer));
            let line = "Right: the site has accepted this answer already.".to_owned();
            Err(Outcome::Judged { line, is_right: true, is_solved: false })
        }
    })
}

struct Sending<'a> {
    workspace: &'a Workspace,
    lock: SiteLock<'a>,
    verdicts: Verdicts,
    pending: Pending,
}

impl Sending<'_> {
    fn post(&mut self, case: &Case, approved: &Approved) -> Result<Outcome> {
        let (date, part, answer) = approved.content();
        approved.warnings.iter().filter(|it| !case.overruled.contains(it)).for_each(warn);
        // One that an earlier try left pending stays so, unless this try gets a verdict.
        let earlier = || case.unanswered.iter().cloned();
        self.pending.set(earlier().chain([answer.to_owned()])).context(UNRECORDABLE)?;
        let (verdict, wait) = self.lock.answer(approved).inspect_err(|error| {
            if !error.is::<Lost>() {
                or_warn(self.pending.set(earlier()));
            }
        })?;
        let wait = wait.map(|wait| format!(" Wait {} before the next try.", spell(wait)));
        let wait = wait.unwrap_or_default();

        let (line, saved) = match verdict {
            Verdict::Right => {
                let rest = if part == 2 { " That completes the day." } else { "" };
                (
                    format!("Right!{rest}"),
                    self.verdicts.update(part, |it| it.accepted = Some(answer.into())),
                )
            }
            Verdict::Wrong { hint, is_someone_elses } => {
                let line = match hint {
                    Some(Hint::TooHigh) => "Wrong: too high.",
                    Some(Hint::TooLow) => "Wrong: too low.",
                    None => "Wrong.",
                };
                let other =
                    if is_someone_elses { " It is right for another account's input." } else { "" };
                let refused = Refused { answer: answer.into(), hint };
                (
                    format!("{line}{other}{wait}"),
                    self.verdicts.update(part, |it| it.wrong.push(refused)),
                )
            }
            Verdict::TooSoon | Verdict::WrongLevel => {
                or_warn(self.pending.set(earlier()));
                if verdict == Verdict::TooSoon {
                    return Ok(Outcome::TooSoon(format!(
                        "Not judged: your last answer was too recent.{wait}"
                    )));
                }
                let not_judged = format!("not judged: the site is not asking for part {part}");
                let solved = self.look_up(case).context(not_judged.clone())?;
                return solved.context(not_judged + "; solve part 1 first");
            }
        };
        // The verdict cannot be asked for again, so it is shown even if it could not be saved.
        saved.with_context(|| format!("{line} That could not be recorded"))?;
        let is_right = verdict == Verdict::Right;
        or_warn(self.pending.set(earlier().filter(|it| it != answer && !is_right)));
        if is_right {
            or_warn(stars::record(self.workspace, date, part, true));
            or_warn(guesses::settle(&case.rows, part, answer));
        }
        Ok(Outcome::Judged { line, is_right, is_solved: is_right })
    }

    /// `None` unless the puzzle's page shows an accepted answer for the part.
    fn look_up(&mut self, case: &Case) -> Result<Option<Outcome>> {
        let (date, part) = (case.selection.date, case.part);
        let page = self.lock.puzzle(date)?;
        let answers = account::accepted_answers(&self.lock, &page)?;
        account::file_answers(&mut self.verdicts, &answers)?;
        let Some(accepted) = answers.get(usize::from(part) - 1) else { return Ok(None) };
        or_warn(self.pending.set([]));
        or_warn(stars::record(self.workspace, date, part, false));
        or_warn(guesses::settle(&case.rows, part, accepted));
        // That saves asking for part 2.
        _ = Page::save(self.workspace, date, &page);
        let is_right = accepted == case.answer()?;
        let word = if is_right { "Right" } else { "Wrong" };
        let line = printable(&format!("{word}: you solved this earlier, with {accepted}."));
        Ok(Some(Outcome::Judged { line, is_right, is_solved: true }))
    }
}
