//! The `forget` task.

use anyhow::{Result, ensure};
use aoc_common::text::printable;
use aoc_harness::input;
use aoc_records::excerpt;

use crate::cli::Forget;
use crate::inputs;
use crate::inputs::pending::Pending;
use crate::inputs::verdicts::Verdicts;
use crate::show::command;
use crate::workspace::{Workspace, select};

pub fn run(workspace: &Workspace, Forget { day, part, answer }: &Forget) -> Result<()> {
    let date = match select::date(day)? {
        Some(date) => date,
        None => select::one_date(workspace, Some(day))?[0].date,
    };
    let path = inputs::personal_path(workspace, date);
    let mut verdicts = Verdicts::open(&path, &input::read(&path)?)?;
    let is_meant = |it: &String| answer.as_ref().is_none_or(|answer| answer.trim() == it);

    let mut known = verdicts.part(*part);
    let accepted = known.accepted.take_if(|it| is_meant(it));
    let mut forgotten = Vec::from_iter(accepted.map(|answer| format!("{answer} was accepted")));
    let wrong = known.wrong.extract_if(.., |it| is_meant(&it.answer));
    forgotten.extend(wrong.map(|it| format!("{} was wrong", it.answer)));
    if !forgotten.is_empty() {
        verdicts.update(*part, |part| *part = known)?;
    }
    let sent = Pending::open(&path)?
        .remove(|it| (&it.input, it.part) == (&verdicts.key, *part) && is_meant(&it.answer))?;
    forgotten.extend(sent.iter().map(|it| format!("{} was sent", it.answer)));

    let on = answer.as_ref().map(|it| format!(" on {}", excerpt(it))).unwrap_or_default();
    ensure!(
        !forgotten.is_empty(),
        "{date} part {part} has no verdict{on} for this input. Verdicts go by the input as the \
         site gave it, which `{} fetch {date} --force` brings back.",
        command()
    );
    let tell = |it| aoc_output::print(printable(&format!("{date} part {part}: forgot that {it}.")));
    forgotten.iter().try_for_each(tell)
}
