//! Which answer to send.

use anyhow::{Context, Result, bail, ensure};
use aoc_output::note;
use aoc_records::excerpt;
use itertools::Itertools;

use crate::show::command;
use crate::solving::rows::Row;

/// No puzzle's answer comes near this many characters.
const LONGEST: usize = 256;

/// What the player typed, or else what the solvers that have an answer agree on. Shows it too.
pub fn choose(rows: &[Row], typed: Option<&str>, label: &str) -> Result<String> {
    let answer = match typed {
        Some(typed) => {
            aoc_output::print_answer(label, &excerpt(typed))?;
            typed.trim()
        }
        None => agreed(rows, label)?,
    };
    let length = answer.chars().count();
    ensure!(length > 0, "not sent: the answer is empty");
    ensure!(length <= LONGEST, "not sent: expected at most {LONGEST} characters, found {length}");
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
    ensure!(!rows.is_empty(), "not sent: {label} has no answer yet");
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
