//! The `stars` task.

mod calendar;
mod readme;
mod years;

use std::time::Duration;

use anyhow::{Result, bail};
use aoc_output::note;
use calendar::Calendar;
use years::Years;

use crate::cli::{self, TableOrJson};
use crate::site::client::{Site, SiteLock};
use crate::stars::fetch;
use crate::stars::kept::{Day, Stars};
use crate::ui::words::{QUIET, ago, paint};
use aoc_output::warn;
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;

/// What was fetched less than this many seconds ago is shown without asking again.
const FRESH: u64 = 15 * 60;

/// Fails if `--refresh` could not be done, even though the kept stars are shown.
pub fn run(workspace: &Workspace, args: &cli::Stars) -> Result<bool> {
    let first = args.year.map(|year| Date::new(year, 1)).transpose()?;
    let section = args.readme.then(|| readme::section(workspace)).transpose()?;
    let site = Site::new(workspace)?;
    let has_begun = !first.map_or(Ok(false), |first| site.is_locked(first))?;
    // A damaged file is reported before the site is troubled.
    Stars::read(workspace)?;
    let wants_site = has_begun && (args.refresh || site.token().is_ok());
    let fetched = if wants_site { update(workspace, &mut site.lock()?, args) } else { Ok(()) };

    let stars = Stars::read(workspace)?;
    let is_known = args.year.map_or(!stars.years.is_empty(), |it| stars.years.contains_key(&it));
    match (&fetched, site.token()) {
        (Err(error), _) if is_known => warn(format_args!("showing the kept stars: {error:#}")),
        (Err(_), _) => return fetched.map(|()| false),
        (_, Err(why)) if has_begun && !is_known => bail!("no stars are kept yet, and {why}"),
        _ => {}
    }

    let now = site.clock.now()?;
    match (args.year, args.format) {
        (Some(year), TableOrJson::Table) => Calendar::new(workspace, &stars, year, now).print()?,
        (Some(year), TableOrJson::Json) => {
            aoc_output::print_json(&Calendar::new(workspace, &stars, year, now))?;
        }
        (None, TableOrJson::Table) => Years::new(workspace, &stars, now).print()?,
        (None, TableOrJson::Json) => aoc_output::print_json(&Years::new(workspace, &stars, now))?,
    }
    if let Some(section) = section {
        readme::update(workspace, section, &stars, now)?;
    }
    Ok(fetched.is_ok() || !args.refresh)
}

/// Fetches what the command needs and does not have fresh.
fn update(workspace: &Workspace, lock: &mut SiteLock, args: &cli::Stars) -> Result<()> {
    let now = lock.site.clock.now()?.as_secs();
    let is_due = |fetched: Option<u64>| {
        args.refresh
            || fetched.is_none_or(|then| !(then..then.saturating_add(FRESH)).contains(&now))
    };
    let kept = || Stars::read(workspace);
    let Some(year) = args.year else {
        if is_due(kept()?.listed) {
            fetch::counts(workspace, lock)?;
        }
        for (year, _) in kept()?.years.iter().filter(|(_, it)| args.readme && it.unplaced > 0) {
            note(format_args!("Fetching the calendar of {year}."));
            fetch::calendar(workspace, lock, *year)?;
        }
        return Ok(());
    };

    let old = kept()?.year(year);
    if is_due(old.fetched) || old.unplaced > 0 {
        fetch::calendar(workspace, lock, year)?;
        let lacks_time = |day: &Day| day.seconds.iter().flatten().count() < day.stars.into();
        let wants_times = args.refresh || kept()?.year(year).days.values().any(lacks_time);
        if wants_times && let Err(error) = fetch::times(workspace, lock, year) {
            warn(format_args!("your times were not fetched: {error:#}"));
        }
    }
    Ok(())
}

/// The line that says how old the stars are.
fn age(fetched: Option<u64>, now: Duration) -> String {
    let line = match fetched {
        Some(then) => format!("Fetched {}.", ago(now.as_secs().saturating_sub(then))),
        None => "Never fetched, so only the stars that were won here are counted.".to_owned(),
    };
    paint(&QUIET, line)
}
