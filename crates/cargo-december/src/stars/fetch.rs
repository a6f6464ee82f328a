//! Brings the cached stars up to date from the site.

use anyhow::{Context, Result};
use aoc_page::account::{self, Door, Time};
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;

use super::cache::{Earned, OVER_A_DAY, Stars, Year};
use crate::site::client::SiteLock;

/// Every year's count, in one request.
pub fn counts(workspace: &Workspace, lock: &mut SiteLock) -> Result<()> {
    let now = lock.site.clock.now()?;
    let page = lock.page(&format!("/{}/events", Date::latest(now).year()))?;
    let counts = account::events(&page).context("the site sent something other than its events")?;
    Stars::change(workspace, |stars| {
        stars.listed = Some(now.as_secs());
        for (year, count) in counts {
            stars.year_mut(year).set_count(year, count.into());
        }
    })
}

/// Each day's stars.
pub fn calendar(workspace: &Workspace, lock: &mut SiteLock, year: u16) -> Result<Year> {
    let page = lock.page(&format!("/{year}"))?;
    let doors =
        account::calendar(&page).context("the site sent something other than a calendar")?;
    let old = Stars::read(workspace)?.year(year);
    let mut new = Year { fetched: Some(lock.site.clock.now()?.as_secs()), ..Year::default() };
    for date in Date::all_of(year) {
        if let Some(&Door::Open(stars)) = doors.get(&date.day()) {
            let mut seconds = old.day(date).seconds;
            seconds[usize::from(stars)..].fill(None);
            new.days.insert(date.day(), Earned { stars, seconds });
        }
    }
    Stars::change(workspace, |stars| *stars.year_mut(year) = new.clone())?;
    Ok(new)
}

/// How long each star took.
pub fn times(workspace: &Workspace, lock: &mut SiteLock, year: u16) -> Result<()> {
    let page = lock.page(&format!("/{year}/leaderboard/self"))?;
    let times = account::times(&page).context("the site's table of times has an unknown form")?;
    let seconds = |time| match time {
        Time::Seconds(seconds) => seconds,
        Time::OverADay => OVER_A_DAY,
    };
    Stars::change(workspace, |stars| {
        for (day, earned) in &mut stars.year_mut(year).days {
            earned.seconds = times.get(day).unwrap_or(&[None; 2]).map(|time| time.map(seconds));
        }
    })
}
