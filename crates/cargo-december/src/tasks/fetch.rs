//! The `fetch` task.

use anyhow::{Context, Result};
use aoc_common::text::{decode, printable};
use aoc_harness::input;
use aoc_output::note;
use itertools::Itertools;

use crate::cli::Fetch;
use crate::inputs;
use crate::site::account;
use crate::site::client::{Site, Unusable};
use crate::system::files;
use crate::workspace::date::Date;
use crate::workspace::{Workspace, select};

pub fn run(workspace: &Workspace, args: &Fetch) -> Result<bool> {
    let mut dates = Vec::new();
    for spec in &args.days {
        match select::date(spec)? {
            Some(date) => dates.push(date),
            None => dates.extend(select::named(workspace, spec)?.iter().map(|day| day.date)),
        }
    }
    if args.days.is_empty() {
        dates.extend(workspace.days.iter().map(|day| day.date));
    }

    let mut succeeded = true;
    for date in dates.into_iter().sorted().dedup() {
        if let Err(error) = fetch(workspace, date, args) {
            let level = if args.optional { "warning" } else { "error" };
            note(printable(&format!("{level}: cannot fetch {date}: {error:#}")));
            succeeded = false;
            if error.is::<Unusable>() {
                break;
            }
        }
    }
    Ok(succeeded)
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
    let mut visit = site.visit(date)?;
    site.token()?;
    account::save_input(&mut visit, &path, args.force)?;
    if args.answers {
        let page = visit.page()?;
        visit.require_signed_in(&page)?;
        let found = account::record_answers(&mut visit, &path, &page)?.len();
        note(format_args!("{date}: recorded {found} of {} answers", date.parts().count()));
    }
    Ok(())
}
