//! The reasons not to send an answer. One that is known to be wrong is refused. Anything short of
//! that is a doubt, which `--force` turns into a warning.

use anyhow::{Result, bail};
use aoc_output::{note, print};
use aoc_records::{Judgement, excerpt, is_number};

use crate::inputs::verdicts::{self, Verdicts};
use crate::show::keyboard::{self, Key};
use crate::show::{command, warn};
use crate::solving::attempt::{self, Attempt};
use crate::system::files;
use crate::workspace::Day;

#[derive(Clone, Copy)]
pub struct Guards<'a> {
    pub days: &'a [&'a Day],
    pub part: u8,
    pub force: bool,
    /// Whether the player typed the answer, in place of taking the solver's.
    pub is_typed: bool,
}

impl Guards<'_> {
    pub fn doubt(&self, why: impl std::fmt::Display) -> Result<()> {
        if !self.force {
            let task =
                format!("`{} submit {} {} --force`", command(), self.days[0].date, self.part);
            let how = if self.is_typed { "--force" } else { &task };
            bail!("not sent: {why}\n{how} sends it all the same.");
        }
        warn(why);
        Ok(())
    }

    /// Whether the solver can be trusted.
    pub fn of_the_runs(&self, attempt: &Attempt) -> Result<()> {
        if let Some(failures) = attempt::failures(&attempt.examples, false) {
            let has_run = attempt.examples.iter().any(|row| row.run.is_some());
            let what = if has_run { "an example fails" } else { "the examples cannot be read" };
            let is_shared = attempt.examples.iter().any(|row| row.shares_date);
            let others = if is_shared { "\nName a crate as DAY to ask it alone." } else { "" };
            self.doubt(format_args!("{what}.\n{failures}{others}"))?;
        }
        match &attempt.overflow {
            Some(why) => self.doubt(format_args!("the solver overflows: {why}")),
            None => Ok(()),
        }
    }

    /// Whether the site has accepted `answer` already. Fails if its verdicts rule the answer out.
    pub fn is_accepted(&self, verdicts: &Verdicts, answer: &str) -> Result<bool> {
        match verdicts.part(self.part).judge(answer) {
            Judgement::Right => {
                print("Right: the site has accepted this answer already.").map(|()| true)
            }
            Judgement::Wrong(why) => bail!(
                "not sent: {why}\nThat goes by {}. If a verdict there is mistaken, `{} forget {} {}` removes it.",
                files::shown(&verdicts.path),
                command(),
                self.days[0].date,
                self.part
            ),
            // Under `--force` this is asked twice, and once is enough to warn.
            Judgement::Possible => {
                if !self.force
                    && self.part == 2
                    && verdicts.part(1).judge(answer) == Judgement::Right
                {
                    self.doubt("that is the accepted answer of part 1.")?;
                }
                Ok(false)
            }
        }
    }

    /// Whether `answer` looks like one, and what the examples leave unchecked.
    pub fn of_the_answer(&self, attempt: &Attempt, answer: &str) -> Result<()> {
        let examples = self.days.iter().flat_map(|day| day.examples()).flatten();
        let examples = Vec::from_iter(examples.filter(|it| !it.guessed));
        let models = examples.iter().filter_map(|example| example.answers.answer(self.part));
        if let Some(why) = odd_form(answer, &Vec::from_iter(models)) {
            self.doubt(why)?;
        }

        self.days.iter().flat_map(|day| day.example_warnings()).for_each(warn);
        if !self.is_typed && attempt.examples.iter().all(|row| row.run.is_none()) {
            let unchecked = format!("no example of part {} was checked.", self.part);
            match self.days.iter().any(|day| day.misnamed_examples().is_some()) {
                true => self.doubt(unchecked)?,
                false => warn(unchecked),
            }
        }
        attempt::failures(&attempt.examples, true).map_or(Ok(()), |it| self.of_guesses(&it, answer))
    }

    /// A guessed example is a hint, so it takes little to pass over one.
    fn of_guesses(&self, failures: &str, answer: &str) -> Result<()> {
        let why = format!("a guessed example fails.\n{failures}");
        if self.force || self.is_typed {
            warn(why);
        } else if keyboard::is_present() {
            warn(why);
            note(format_args!("Send {} all the same? [y/N]", aoc_common::text::printable(answer)));
            if keyboard::ask()? != Key::Letter('y') {
                bail!("not sent");
            }
        } else {
            self.doubt(why)?;
        }
        Ok(())
    }

    /// For an input that is not the one that the site gave to the token's account.
    pub fn of_another_input(&self, name: &str, input: &[u8]) -> Result<()> {
        let fetch = format!("`{} fetch {} --force`", command(), self.days[0].date);
        let mut examples = self.days.iter().flat_map(|day| day.examples()).flatten();
        let example =
            examples.find(|example| verdicts::key(&example.input) == verdicts::key(input));
        if let Some(example) = example.filter(|_| !self.is_typed) {
            bail!("not sent: {name} holds example {}; {fetch} fetches your input", example.number);
        }
        self.doubt(format_args!(
            "{name} is not the input of the token's account. It may be an example, an edited copy \
             or another account's; {fetch} fetches this account's."
        ))
    }
}

/// Why `answer` looks like a slip in printing it, beside the examples' answers.
fn odd_form(answer: &str, models: &[&str]) -> Option<String> {
    let is_debug_form =
        ["Some(", "Ok(", "Err(", "\""].iter().any(|start| answer.starts_with(start));
    let has_plus = answer.strip_prefix('+').is_some_and(is_number);
    match models.first() {
        Some(model) if models.iter().all(|it| is_number(it)) && !is_number(answer) => {
            Some(format!("expected a number like the example's {}, found {answer}", excerpt(model)))
        }
        _ if is_debug_form || has_plus || answer == "None" => {
            Some(format!("expected the answer on its own, found {answer}"))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_has_the_form_of_the_examples_and_nothing_around_it() {
        for (answer, models) in
            [("Some(60)", &[][..]), ("+60", &[]), ("None", &[]), ("1,234", &["7"])]
        {
            assert!(odd_form(answer, models).is_some(), "{answer}");
        }
        for (answer, models) in
            [("-60", &["7"][..]), ("1,234", &[]), ("5DB3", &["1985", "A1"]), ("+a", &[])]
        {
            assert_eq!(odd_form(answer, models), None);
        }
    }
}
