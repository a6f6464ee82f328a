//! The `fetch` task.

use anyhow::{Context, Result, ensure};
use aoc_harness::{input, output};
use itertools::Itertools;

use crate::date::Date;
use crate::journal::Journal;
use crate::site::{self, Site, Visit};
use crate::workspace::Workspace;
use crate::{files, inputs};

#[derive(clap::Args, Default)]
pub struct Args {
    /// Such as 9, day09-marble, or a date like 2022/1 that has no crate yet [default: every day]
    #[arg(value_name = "DAY")]
    days: Vec<String>,
    /// Fetch again. The old file stays unless the new one arrives whole
    #[arg(long)]
    force: bool,
    /// Count down to a day that is still locked, then fetch it
    #[arg(long)]
    wait: bool,
    /// Also record the answers that the site has accepted from you, for `run` to check against
    #[arg(long)]
    answers: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let date = |spec: &String| -> Result<Date> {
        Ok(if spec.contains('/') { spec.parse()? } else { workspace.day(spec)?.date })
    };
    let mut dates: Vec<Date> = args.days.iter().map(date).try_collect()?;
    if dates.is_empty() {
        dates.extend(workspace.days.iter().map(|day| day.date));
    }
    Ok(fetch_each(workspace, dates.into_iter().sorted().dedup(), args, "error"))
}

/// For `run`: fetches whichever inputs are missing, if there is a token, and says why it could not.
pub fn missing(workspace: &Workspace, dates: impl Iterator<Item = Date>) {
    let is_missing = |&date: &Date| !files::exists(&inputs::personal_path(workspace, date));
    let dates = dates.filter(is_missing).collect_vec();
    if !dates.is_empty() && site::has_token() {
        fetch_each(workspace, dates.into_iter(), &Args::default(), "warning");
    }
}

fn fetch_each(
    workspace: &Workspace,
    dates: impl Iterator<Item = Date>,
    args: &Args,
    level: &str,
) -> bool {
    let mut succeeded = true;
    for date in dates {
        if let Err(error) = fetch(workspace, date, args) {
            output::note(format_args!("{level}: cannot fetch {date}: {error:#}"));
            succeeded = false;
            if error.is::<site::Unusable>() {
                break;
            }
        }
    }
    succeeded
}

fn fetch(workspace: &Workspace, date: Date, args: &Args) -> Result<()> {
    let path = inputs::personal_path(workspace, date);
    let shown = files::shown(&path);
    let is_wanted = || args.force || !files::exists(&path);
    if !is_wanted() {
        aoc_common::text::decode(&input::read(&path)?)
            .with_context(|| format!("{shown} exists but is no input (--force replaces it)"))?;
        output::note(format_args!("{date}: {shown} is there already"));
        if !args.answers {
            return Ok(());
        }
    }

    let site = Site::open(workspace, date, args.wait)?;
    let mut visit = site.visit()?;
    // Another fetch may have finished while we waited for our turn.
    if is_wanted() {
        let bytes = visit.input()?;
        ensure!(is_wanted(), "{shown} appeared during the download, and is left as it is");
        files::write(&path, bytes)?;
        output::note(format_args!("{date}: saved {shown}"));
    }
    if args.answers {
        let found = recover_answers(&mut visit, &mut Journal::open(&path, &input::read(&path)?)?)?;
        output::note(format_args!("{date}: recorded {found} of {} answers", date.parts().count()));
    }
    Ok(())
}

/// Records the accepted answers that the puzzle's page shows, and returns how many there are.
pub fn recover_answers(visit: &mut Visit, journal: &mut Journal) -> Result<usize> {
    let answers = visit.accepted_answers()?;
    for (part, answer) in (1..=2).zip(&answers) {
        journal.update(part, |part| part.accepted = Some(answer.clone()))?;
    }
    Ok(answers.len())
}
