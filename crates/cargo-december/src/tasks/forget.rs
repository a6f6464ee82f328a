//! The `forget` task.

use anyhow::{Result, ensure};
use aoc_common::text::printable;
use aoc_records::excerpt;

use crate::answers::Pending;
use crate::cli::Forget;
use aoc_solve::{Selection, Verdicts, Workspace, command};

pub fn run(workspace: &Workspace, Forget { day, part, answer }: &Forget) -> Result<()> {
    let date = Selection::or_date(workspace, Some(day))?.date;
    let mut verdicts = Verdicts::of_saved_input(workspace, date)?;
    let is_meant = |it: &String| answer.as_ref().is_none_or(|answer| answer.trim() == it);

    let mut known = verdicts.part(*part);
    let accepted = known.accepted.take_if(|it| is_meant(it));
    let mut forgotten = Vec::from_iter(accepted.map(|answer| format!("{answer} was accepted")));
    let wrong = known.wrong.extract_if(.., |it| is_meant(&it.answer));
    forgotten.extend(wrong.map(|it| format!("{} was wrong", it.answer)));
    if !forgotten.is_empty() {
        verdicts.update(*part, |part| *part = known)?;
    }
    let mut pending = Pending::open(workspace, date, &verdicts.input, *part)?;
    let (sent, others): (Vec<_>, _) = pending.answers().into_iter().partition(is_meant);
    pending.set(others)?;
    forgotten.extend(sent.iter().map(|answer| format!("{answer} was sent")));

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
