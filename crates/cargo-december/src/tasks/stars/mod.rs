//! The `stars` task.

mod readme;
mod views;

use anyhow::{Context, Result};
use aoc_output::{note, or_warn};
use aoc_solve::{Date, Workspace};

use crate::cli;
use crate::site::{Site, SiteLock, freshness};
use crate::stars::cache::{self, Earned, Stars};

/// Fails if `--refresh` could not be done, even though the cached stars are shown.
pub fn run(workspace: &Workspace, args: &cli::Stars) -> Result<bool> {
    let site = Site::new(workspace)?;
    let updated = match args.year {
        Some(year) if site.is_locked(Date::new(year, 1)?)? => Ok(()),
        _ => update(workspace, &mut site.lock()?, args),
    };
    let has_succeeded = updated.is_ok() || !args.refresh;
    let stars = Stars::read(workspace)?;
    let has_copy = stars.years.keys().any(|&year| args.year.is_none_or(|wanted| wanted == year));
    freshness::or_cached(updated, has_copy)?;

    let now = site.clock.now()?;
    let view = match args.year {
        Some(year) => views::calendar(workspace, &stars, year, now),
        None => views::years(workspace, &stars),
    };
    view.print(args.format, now)?;
    if args.readme {
        readme::update(workspace, &stars)?;
    }
    Ok(has_succeeded)
}

/// Fetches what the command needs and does not have fresh.
fn update(workspace: &Workspace, lock: &mut SiteLock, args: &cli::Stars) -> Result<()> {
    let (stars, now) = (Stars::read(workspace)?, lock.site.clock.now()?.as_secs());
    let is_due = |fetched| args.refresh || freshness::is_due(fetched, now);
    let Some(year) = args.year else {
        if is_due(stars.listed) {
            cache::fetch_counts(workspace, lock)?;
        }
        for (year, earned) in Stars::read(workspace)?.years {
            if args.readme && earned.unplaced > 0 {
                note(format_args!("Fetching the calendar of {year}."));
                cache::fetch_calendar(workspace, lock, year)?;
            }
        }
        return Ok(());
    };

    let old = stars.year(year);
    if is_due(old.fetched) || old.unplaced > 0 {
        let lacks_time = |day: &Earned| day.seconds.iter().flatten().count() < day.stars.into();
        if cache::fetch_calendar(workspace, lock, year)?.days.values().any(lacks_time)
            || args.refresh
        {
            or_warn(
                cache::fetch_times(workspace, lock, year).context("your times were not fetched"),
            );
        }
    }
    Ok(())
}
