//! Brings the kept stars up to date from the site.

use anyhow::{Context, Result};
use aoc_page::account::{self, Door, Time};

use super::kept::{Day, OVER_A_DAY, Stars};
use crate::site::client::SiteLock;
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;

/// Every year's count, in one request.
pub fn counts(workspace: &Workspace, lock: &mut SiteLock) -> Result<()> {
    let now = lock.site.clock.now()?;
    let page = lock.page(&format!("/{}/events", Date::latest(now).year()))?;
    let counts = account::events(&page).context("the site sent something other than its events")?;
    Stars::change(workspace, |stars| {
        stars.listed = Some(now.as_secs());
        counts.into_iter().for_each(|(year, count)| stars.year_mut(year).set_count(year, count));
    })
}

/// Each day's stars.
pub fn calendar(workspace: &Workspace, lock: &mut SiteLock, year: u16) -> Result<()> {
    let page = lock.page(&format!("/{year}"))?;
    let doors =
        account::calendar(&page).context("the site sent something other than a calendar")?;
    let now = lock.site.clock.now()?;
    Stars::change(workspace, |stars| {
        let kept = stars.year_mut(year);
        (kept.fetched, kept.unplaced) = (Some(now.as_secs()), 0);
        for date in Date::all_of(year) {
            let (stars, is_late) = match doors.get(&date.day()) {
                Some(&Door::Open(stars)) => (stars, false),
                door => (0, door.is_some() && date.unlock() <= now),
            };
            let mut seconds = kept.day(date).seconds;
            seconds[usize::from(stars)..].fill(None);
            kept.days.insert(date.day(), Day { stars, seconds, is_late });
        }
    })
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
        for (number, day) in &mut stars.year_mut(year).days {
            day.seconds = times.get(number).unwrap_or(&[None; 2]).map(|time| time.map(seconds));
        }
    })
}
