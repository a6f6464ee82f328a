//! The player's stars, and what follows from them.

pub mod fetch;
pub mod kept;

use anyhow::{Context, Result, ensure};
use aoc_output::print;
use aoc_page::reply;
use itertools::Itertools;
use kept::Stars;

use crate::decide;
use crate::site::client::{Site, SiteLock};
use crate::ui::words::count;
use aoc_output::warn;
use aoc_solve::system::command;
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;

/// The day of `year` to play next. It asks the site, since stars may have been won in a browser.
pub fn next_day(workspace: &Workspace, site: &Site, year: u16) -> Result<Date> {
    let first = Date::new(year, 1)?;
    if site.is_locked(first)? {
        return Ok(first);
    }
    let fetched = fetch::calendar(workspace, &mut site.lock()?, year);
    let stars = Stars::read(workspace)?;
    let kept = stars.year(year);
    if let Err(error) = fetched {
        ensure!(
            kept.unplaced == 0 && stars.years.contains_key(&year),
            "the stars of {year} are not known, so name a day, as in `{} start {first}`: {error:#}",
            command()
        );
        warn(format_args!("going by the kept stars: {error:#}"));
    }
    kept.next(year).with_context(|| format!("you have every star of {year}; name a day to replay"))
}

/// Notes that the player has at least this many `stars` on `date`.
pub fn record(workspace: &Workspace, date: Date, stars: u8) -> Result<()> {
    Stars::change(workspace, |kept| kept.year_mut(date.year()).raise(date, stars, false))
}

/// Like [`record`], for a star that was won this moment, and that no kept count can have in it.
pub fn record_new(workspace: &Workspace, date: Date, part: u8) -> Result<()> {
    Stars::change(workspace, |kept| kept.year_mut(date.year()).raise(date, part, true))
}

/// Once part 1 of a year's last day is accepted: claims its other star, or says what that needs.
pub fn last_star(workspace: &Workspace, lock: &mut SiteLock, last: Date) -> Result<()> {
    let year = last.year();
    let again = format!("`{} submit {last}`", command());
    let unclaimed = || format!("the last star needs all the others, and then {again} claims it");
    // The kept stars may be another account's.
    fetch::calendar(workspace, lock, year).with_context(unclaimed)?;
    record(workspace, last, 1)?;
    let kept = Stars::read(workspace)?.year(year);
    let all = 2 * u32::from(last.day());

    let short = Date::all_of(year).filter(|&it| it != last && kept.day(it).stars < 2).collect_vec();
    if !short.is_empty() {
        let runs = short.chunk_by(|a, b| a.day() + 1 == b.day()).map(|run| match run {
            [first, .., last] => format!("{}-{}", first.day(), last.day()),
            _ => run[0].day().to_string(),
        });
        return print(format_args!(
            "The last star needs all the others: {} to go, on {} {}.\nThen {again} claims it.",
            count((all - 1).saturating_sub(kept.count()), "star"),
            if short.len() == 1 { "day" } else { "days" },
            runs.format(", ")
        ));
    }
    if let Some(claim) = decide::last_star(last, kept.count()) {
        if reply::words(&lock.post(&claim).with_context(unclaimed)?)
            .contains("finished every puzzle")
        {
            record_new(workspace, last, 2)?;
        } else {
            // Each year words its ending afresh, so the calendar decides.
            fetch::calendar(workspace, lock, year).with_context(unclaimed)?;
            let is_won = Stars::read(workspace)?.year(year).day(last).stars == 2;
            ensure!(is_won, "the site did not give the last star; {again} tries again");
        }
        print("Claimed the last star.")?;
    }
    print(format_args!("You have all {all} stars of {year}!"))
}
