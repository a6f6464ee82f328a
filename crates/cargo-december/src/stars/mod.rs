//! The player's stars, and what follows from them.

pub mod cache;

use anyhow::{Context, Result, ensure};
use aoc_output::print;
use aoc_solve::{Date, Workspace, command};
use cache::{Stars, possible};
use itertools::Itertools;

use crate::decide;
use crate::site::{Site, freshness};

/// The day of `year` to play next. It asks the site, since stars may have been won in a browser.
pub fn next_day(workspace: &Workspace, site: &Site, year: u16) -> Result<Date> {
    let first = Date::new(year, 1)?;
    if site.is_locked(first)? {
        return Ok(first);
    }
    let update = cache::fetch_calendar(workspace, &mut site.lock()?, year).map(drop);
    let stars = Stars::read(workspace)?;
    let is_known = stars.years.get(&year).is_some_and(|earned| earned.unplaced == 0);
    freshness::or_cached(update, is_known).context(format!(
        "the stars of {year} are not known, so name a day, as in `{} start {first}`",
        command()
    ))?;
    stars
        .year(year)
        .next(year)
        .context(format!("you have every star of {year}; name a day to replay"))
}

/// Notes that the player has at least this many `stars` on `date`. A star that `is_new` was won this
/// moment, so no cached count has it.
pub fn record(workspace: &Workspace, date: Date, stars: u8, is_new: bool) -> Result<()> {
    Stars::change(workspace, |all| all.year_mut(date.year()).raise(date, stars, is_new))
}

/// Once part 1 of a year's last day is accepted: claims its other star, or says what that needs.
pub fn last_star(workspace: &Workspace, last: Date) -> Result<()> {
    let site = Site::new(workspace)?;
    let lock = &mut site.lock_for(last)?;
    let year = last.year();
    let again =
        format!("`{} submit {last}` claims the last star once you have all the others", command());
    // The cached stars may be another account's.
    let mut earned = cache::fetch_calendar(workspace, lock, year).context(again.clone())?;
    earned.raise(last, 1, true);
    let missing = Date::all_of(year).filter(|&date| date != last && earned.day(date).stars < 2);
    let missing = missing.map(Date::day).join(", ");
    if !missing.is_empty() {
        return print(format_args!("{again}. Days that lack one: {missing}."));
    }
    if let Some(claim) = decide::last_star(last, earned.count()) {
        // Each year words its ending afresh, so the calendar decides.
        let claimed = lock.post(&claim).and_then(|_| cache::fetch_calendar(workspace, lock, year));
        let stars = claimed.context(again.clone())?.day(last).stars;
        ensure!(stars == 2, "the site did not give the last star; {again}");
    }
    print(format_args!("You have all {} stars of {year}!", possible(year)))
}
