//! Whether to send an answer, ask the player first, or refuse. It is pure, and only it can approve.
//!
//! An answer that cannot be right is refused. Anything short of that is a doubt, which the player
//! may overrule.

use anyhow::{Result, bail, ensure};
use aoc_harness::examples::Example;
use aoc_records::{Judgement, Known, Status, excerpt, is_number};
use aoc_solve::{Date, Kind, Row, Selection, command, rows};
use itertools::Itertools;

/// No puzzle's answer comes near this many characters.
const LONGEST: usize = 256;

/// All that the decision goes by.
#[derive(Clone)]
pub struct Case {
    pub selection: Selection,
    pub part: u8,
    /// The `--solver` that gave the rows.
    pub solver: String,
    /// An answer to send in place of the solver's, which then counts for nothing.
    pub typed: Option<String>,
    /// The evaluation.
    pub rows: Vec<Row>,
    pub examples: Vec<Example>,
    pub has_misnamed_examples: bool,
    pub input: Vec<u8>,
    pub input_name: String,
    /// What the site has said of each part.
    pub known: [Known; 2],
    /// Whether the site has been found to give the token's account another input.
    pub is_anothers_input: bool,
    /// Earlier answers that got no verdict, on a puzzle that has been found still unsolved.
    pub unanswered: Vec<String>,
    /// The doubts that the player has seen and overruled.
    pub overruled: Vec<String>,
    /// Whether they have overruled every doubt beforehand.
    pub force: bool,
}

pub enum Decision {
    Send(Approved),
    Ask {
        answer: String,
        doubts: Vec<String>,
    },
    Refuse(String),
    /// The site has accepted this very answer, so there is nothing to send.
    Accepted(String),
}

/// What the site may be sent.
pub struct Approved {
    date: Date,
    part: u8,
    answer: String,
    /// The doubts that were overruled, and what else is worth knowing.
    pub warnings: Vec<String>,
}

impl Approved {
    pub fn content(&self) -> (Date, u8, &str) {
        (self.date, self.part, &self.answer)
    }
}

/// The claim of a year's last star, for a player who has all the others. The site's button sends a
/// form like any answer's, and the answer in it is ignored.
pub fn last_star(date: Date, stars: u32) -> Option<Approved> {
    let claim = Approved { date, part: 2, answer: "0".to_owned(), warnings: Vec::new() };
    (stars + 1 == 2 * u32::from(date.day())).then_some(claim)
}

impl Case {
    pub fn decide(&self) -> Decision {
        self.try_decide().unwrap_or_else(|why| Decision::Refuse(format!("not sent: {why}")))
    }

    /// The answer, whatever is thought of it. An error is a refusal.
    pub fn answer(&self) -> Result<&str> {
        self.solved(&mut Vec::new(), &mut Vec::new())
    }

    /// The command that would send this answer, with a further `flag`.
    pub fn command(&self, flag: &str) -> String {
        let what = match &self.typed {
            Some(typed) => format!(" {}", shell_words::quote(typed)),
            None if self.solver != "default" => format!(" --solver {}", self.solver),
            None => String::new(),
        };
        format!("`{} submit {} {}{what} {flag}`", command(), self.selection.spec(), self.part)
    }

    /// An error is a refusal.
    fn try_decide(&self) -> Result<Decision> {
        let (date, part) = (self.selection.date, self.part);
        let (mut doubts, mut warnings) = (Vec::new(), Vec::new());
        let answer = self.solved(&mut doubts, &mut warnings)?;
        let length = answer.chars().count();
        ensure!(length > 0, "the answer is empty");
        ensure!(length <= LONGEST, "expected at most {LONGEST} characters, found {length}");
        ensure!(!answer.contains(char::is_control), "the answer is not one line of text");

        match self.known[usize::from(part) - 1].judge(answer) {
            Judgement::Right => return Ok(Decision::Accepted(answer.to_owned())),
            Judgement::Wrong(why) => bail!(
                "{why}\nIf that verdict is mistaken, `{} forget {date} {part}` removes it.",
                command()
            ),
            Judgement::Possible => {}
        }
        if part == 2 && self.known[0].judge(answer) == Judgement::Right {
            doubts.push("that is the accepted answer of part 1.".to_owned());
        }
        let confirmed = self.examples.iter().filter(|example| !example.guessed);
        doubts.extend(odd_form(
            answer,
            &confirmed.filter_map(|it| it.answers.answer(part)).collect_vec(),
        ));
        doubts.extend(self.is_anothers_input.then(|| self.whose_input()).transpose()?);
        for lost in &self.unanswered {
            let why = format!(
                "{lost} was sent earlier, and no verdict came back. The puzzle is still unsolved, so \
                 it was wrong or never arrived."
            );
            if lost == answer { doubts.push(why) } else { warnings.push(why) }
        }

        let answer = answer.to_owned();
        if !self.force && doubts.iter().any(|doubt| !self.overruled.contains(doubt)) {
            return Ok(Decision::Ask { answer, doubts });
        }
        Ok(Decision::Send(Approved { date, part, answer, warnings: [doubts, warnings].concat() }))
    }

    /// What was typed, or else what the solvers that have an answer agree on.
    fn solved(&self, doubts: &mut Vec<String>, warnings: &mut Vec<String>) -> Result<&str> {
        if let Some(typed) = &self.typed {
            return Ok(typed.trim());
        }
        let (date, part) = (self.selection.date, self.part);
        let of_part =
            |kind| self.rows.iter().filter(move |row| (row.input, row.record.part) == (kind, part));
        let examples =
            of_part(Kind::Example).filter(|row| row.record.status != Status::BuildFailed);
        let has_checked = examples.clone().any(|row| row.run.is_some());
        if let Some(failures) = rows::failures(examples.clone().filter(|row| !row.is_guess())) {
            let what = if has_checked { "an example fails" } else { "the examples cannot be read" };
            let is_shared = examples.clone().any(|row| row.shares_date);
            let others = if is_shared { "\nName a crate as DAY to ask it alone." } else { "" };
            doubts.push(format!("{what}.\n{failures}{others}"));
            // A crate that was stopped there has not had its say on the input.
            let is_run = examples
                .clone()
                .all(|example| of_part(Kind::Personal).any(|row| row.solution == example.solution));
            ensure!(is_run, "{}\n{} sends it all the same.", doubts[0], self.command("--force"));
        }
        let guesses = rows::failures(examples.clone().filter(|row| row.is_guess()));
        doubts.extend(guesses.map(|failures| format!("a guessed example fails.\n{failures}")));
        if !has_checked {
            let unchecked = format!("no example of part {part} was checked.");
            if self.has_misnamed_examples {
                doubts.push(unchecked)
            } else {
                warnings.push(unchecked)
            }
        }

        let rows = of_part(Kind::Personal).collect_vec();
        ensure!(!rows.is_empty(), "{date} part {part} has no answer yet");
        let mut runs = rows.iter().flat_map(|row| &row.run);
        ensure!(runs.all(|run| run.input.bytes == self.input), "the input has changed");
        let (answered, silent): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| row.record.answer.is_some());
        let excuse = |row: &Row| match row.record.status.is_failure() {
            true => format!("{}: {}", row.day_label(), row.record.explain()),
            false => format!("{}: part {part} is unsolved", row.day_label()),
        };
        ensure!(!answered.is_empty(), silent.into_iter().map(excuse).join("\n"));
        let is_mute = |example: &Row| {
            example.run.is_some()
                && !example.checked
                && !example.record.status.is_failure()
                && answered.iter().any(|row| row.solution == example.solution)
        };
        let mute = examples.filter(|example| is_mute(example));
        doubts.extend(mute.map(|row| format!("{} gave no answer to check.", row.input_label())));
        for row in silent {
            // A slow solver that declines has nothing against the answer.
            let objects = row.record.status.is_failure() && row.record.status != Status::Declined;
            if objects { doubts.push(excuse(row)) } else { warnings.push(excuse(row)) }
        }

        match answered.iter().filter_map(|row| row.record.plain_answer()).all_equal_value() {
            Ok(answer) => Ok(answer),
            Err(_) if answered.iter().all(|row| row.record.plain_answer().is_none()) => bail!(
                "the drawing cannot be read in full; read it, and run `{} submit {date} {part} LETTERS`\n{}",
                command(),
                answered[0].answer().trim_matches('\n')
            ),
            Err(_) => {
                let claim = |row: &&Row| format!("{} says {}", row.solver_label(), row.answer());
                let (claims, package) =
                    (answered.iter().map(claim).join(", "), &answered[0].solution.package);
                bail!(
                    "{claims}; name the crate to trust, as in {package}/{}, or the --solver",
                    date.day()
                )
            }
        }
    }

    /// The doubt about an input that is not the one that the site gave to the token's account.
    fn whose_input(&self) -> Result<String> {
        let Self { input_name: name, input, .. } = self;
        let fetch = format!("`{} fetch {} --force`", command(), self.selection.date);
        let example = self
            .examples
            .iter()
            .find(|it| aoc_solve::sha256(&it.input) == aoc_solve::sha256(input));
        if let Some(example) = example.filter(|_| self.typed.is_none()) {
            bail!("{name} holds example {}; {fetch} fetches your input", example.number);
        }
        Ok(format!(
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
