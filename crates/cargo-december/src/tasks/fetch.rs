//! The `fetch` task.

use anyhow::{Context, Result};
use aoc_common::text::decode;
use aoc_harness::input;
use aoc_output::note;
use itertools::Itertools;

use crate::cli::Fetch;
use crate::site::{Site, Unusable, account};
use aoc_solve::{Date, Workspace, files, inputs, select};

pub fn run(workspace: &Workspace, args: &Fetch) -> Result<bool> {
    let mut dates = Vec::new();
    for spec in &args.days {
        match select::date(spec)? {
            Some(date) => dates.push(date),
            None => dates.extend(select::named(workspace, spec)?.iter().map(|day| day.date)),
        }
    }
    if args.days.is_empty() {
        dates.extend(workspace.solutions.iter().map(|day| day.date));
    }

    Ok(fetch_each(workspace, &dates, args, "error"))
}

/// For `run`, which goes on without an input that cannot be had.
pub fn missing(workspace: &Workspace, dates: &[Date]) -> Result<()> {
    fetch_each(workspace, dates, &Fetch::default(), "warning");
    Ok(())
}

/// Returns whether all went well. `level` is what to call a failure.
fn fetch_each(workspace: &Workspace, dates: &[Date], args: &Fetch, level: &str) -> bool {
    let mut succeeded = true;
    for &date in dates.iter().sorted().dedup() {
        if let Err(error) = fetch(workspace, date, args) {
            note(format_args!("{level}: cannot fetch {date}: {error:#}"));
            succeeded = false;
            if error.is::<Unusable>() {
                break;
            }
        }
    }
    succeeded
}

fn fetch(workspace: &Workspace, date: Date, args: &Fetch) -> Result<()> {
    let path = inputs::personal_path(workspace, date);
    if !args.force && files::exists(&path) {
        let shown = files::shown(&path);
        decode(&input::read(&path)?)
            .with_context(|| format!("{shown} exists but is no input (--force replaces it)"))?;
        note(format_args!("{date}: {shown} is there already"));
        if !args.answers {
            return Ok(());
        }
    }

    let site = Site::new(workspace)?;
    if args.wait {
        site.token()?;
        site.wait_for(date)?;
    }
    let mut lock = site.lock_for(date)?;
    site.token()?;
    account::save_input(workspace, &mut lock, date, args.force)?;
    if args.answers {
        let page = lock.puzzle(date)?;
        let found = account::record_answers(workspace, &mut lock, date, &page)?.len();
        note(format_args!("{date}: recorded {found} of {} answers", date.parts().count()));
    }
    Ok(())
}
