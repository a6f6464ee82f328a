//! Sends an answer, and keeps what came of it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use aoc_common::text::printable;
use aoc_output::print;
use aoc_page::reply::{self, Verdict};
use aoc_records::{Hint, Refused};
use shell_words::quote;

use super::guards::Guards;
use crate::inputs::pending::{Pending, Sent};
use crate::inputs::verdicts::{self, Verdicts};
use crate::show::{command, or_warn, warn};
use crate::site::client::{Lost, Site, Visit};
use crate::site::clock::spell;
use crate::site::{account, lockout};
use crate::system::files;
use crate::workspace::date::Date;

pub struct Sending<'a> {
    pub guards: Guards<'a>,
    /// Of the input.
    pub path: &'a Path,
    pub input: &'a [u8],
    pub answer: &'a str,
}

pub enum Outcome {
    Right,
    /// The part was solved before. The puzzle's page is here if it took that to tell.
    Earlier {
        is_same: bool,
        page: Option<String>,
    },
    NotAccepted,
}

impl Sending<'_> {
    /// With `wait`, it sits out a lockout.
    pub fn send<'a>(&self, site: &'a Site, date: Date, wait: bool) -> Result<(Visit<'a>, Outcome)> {
        // A reply of "too soon" tells of a lockout that we did not know, and judges nothing.
        let mut may_repeat = wait;
        loop {
            let mut visit = site.visit(date)?;
            if let Some(left) = lockout::left(&visit.turn)? {
                ensure!(
                    wait,
                    "not sent: the site asked for a wait, and {} of it is left; `{} submit {date} \
                     {}{} --wait` sends the answer when it is over",
                    spell(left),
                    command(),
                    self.guards.part,
                    if self.guards.is_typed {
                        format!(" {}", quote(self.answer))
                    } else {
                        String::new()
                    }
                );
                drop(visit);
                site.clock.count_down("Sending", site.clock.now()? + left)?;
                continue;
            }
            match self.send_now(&mut visit)? {
                None if may_repeat => may_repeat = false,
                outcome => return Ok((visit, outcome.unwrap_or(Outcome::NotAccepted))),
            }
        }
    }

    /// `None` if it was too soon.
    fn send_now(&self, visit: &mut Visit) -> Result<Option<Outcome>> {
        let (part, answer) = (self.guards.part, self.answer);
        let mut verdicts = self.verdicts_of_account(visit)?;
        if self.guards.is_accepted(&verdicts, answer)? {
            return Ok(Some(Outcome::Earlier { is_same: true, page: None }));
        }

        let sent = Sent { input: verdicts.key.clone(), part, answer: answer.to_owned() };
        let is_of_part = |it: &Sent| (&it.input, it.part) == (&sent.input, part);
        let mut pending = Pending::open(self.path).context("not sent")?;
        if let Some(lost) = pending.answers.iter().rfind(|it| is_of_part(it)) {
            let lost = if pending.answers.contains(&sent) { answer } else { &lost.answer };
            let lost = format!("{lost} was sent earlier, and no verdict came back");
            let earlier = self.ask_page(visit, &mut verdicts);
            if let Some(earlier) = earlier.with_context(|| format!("not sent: {lost}"))? {
                or_warn(pending.remove(is_of_part));
                return Ok(Some(earlier));
            }
            let why =
                format!("{lost}. The puzzle is still unsolved, so it was wrong or never arrived.");
            if pending.answers.contains(&sent) { self.guards.doubt(why)? } else { warn(why) }
        }

        pending.add(&sent).context("not sent, as the verdict could not be recorded")?;
        let (verdict, wait) = visit.answer(part, answer).inspect_err(|error| {
            if !error.is::<Lost>() {
                or_warn(pending.remove(|it| *it == sent));
            }
        })?;
        let wait = wait.map(|wait| {
            or_warn(lockout::begin(&visit.turn, wait));
            format!(" Wait {} before the next try.", spell(wait))
        });
        let (line, saved) = keep(verdict, &mut verdicts, &sent);
        // The verdict cannot be asked for again, so it is shown even if it could not be saved.
        line.map_or(Ok(()), |line| print(line + &wait.unwrap_or_default()))?;
        saved?;
        or_warn(pending.remove(|it| *it == sent || verdict == Verdict::Right && is_of_part(it)));

        Ok(match verdict {
            Verdict::Right => Some(Outcome::Right),
            Verdict::Wrong { .. } => Some(Outcome::NotAccepted),
            Verdict::TooSoon => None,
            Verdict::WrongLevel => {
                let not_judged = format!("not judged: the site is not asking for part {part}");
                let earlier = self.ask_page(visit, &mut verdicts).context(not_judged.clone())?;
                Some(earlier.context(not_judged + "; solve part 1 first")?)
            }
        })
    }

    /// The site judges an answer by the input that it gave to the token's account. So the verdict
    /// belongs to that input, whatever is in the file.
    fn verdicts_of_account(&self, visit: &mut Visit) -> Result<Verdicts> {
        files::rehearse_write(&Verdicts::open(self.path, self.input)?.path)
            .context("not sent, as the verdict could not be recorded")?;
        let name = files::shown(self.path);
        let own = account::own_input(visit, self.input)
            .with_context(|| format!("not sent, as it is not known whose input {name} is"))?;
        if verdicts::key(&own) != verdicts::key(self.input) {
            self.guards.of_another_input(&name, self.input)?;
        }
        Verdicts::open(self.path, &own)
    }

    /// `None` unless the puzzle's page shows an accepted answer for the part.
    fn ask_page(&self, visit: &mut Visit, verdicts: &mut Verdicts) -> Result<Option<Outcome>> {
        let page = visit.page()?;
        visit.require_signed_in(&page)?;
        let answers = account::accepted_answers(&page)?;
        account::file_answers(verdicts, &answers)?;
        let Some(accepted) = answers.get(usize::from(self.guards.part) - 1) else {
            return Ok(None);
        };
        let is_same = accepted == self.answer;
        let word = if is_same { "Right" } else { "Wrong" };
        print(printable(&format!("{word}: you solved this earlier, with {accepted}.")))?;
        Ok(Some(Outcome::Earlier { is_same, page: Some(page) }))
    }
}

/// Files a verdict. Gives what to tell the player, and whether it was saved.
fn keep(verdict: Verdict, verdicts: &mut Verdicts, sent: &Sent) -> (Option<String>, Result<()>) {
    let answer = sent.answer.clone();
    match verdict {
        Verdict::Right => {
            let rest = if sent.part == 2 { " That completes the day." } else { "" };
            let saved = verdicts.update(sent.part, |known| known.accepted = Some(answer));
            (Some(format!("Right!{rest}")), saved)
        }
        Verdict::Wrong { hint, is_someone_elses } => {
            let (hint, line) = match hint {
                Some(reply::Hint::TooHigh) => (Some(Hint::TooHigh), "Wrong: too high."),
                Some(reply::Hint::TooLow) => (Some(Hint::TooLow), "Wrong: too low."),
                None => (None, "Wrong."),
            };
            let other =
                if is_someone_elses { " It is right for another account's input." } else { "" };
            let saved =
                verdicts.update(sent.part, |known| known.wrong.push(Refused { answer, hint }));
            (Some(format!("{line}{other}")), saved)
        }
        Verdict::TooSoon => {
            (Some("Not judged: your last answer was too recent.".to_owned()), Ok(()))
        }
        Verdict::WrongLevel => (None, Ok(())),
    }
}
