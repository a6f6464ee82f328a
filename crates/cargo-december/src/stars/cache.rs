//! The stars as inputs/stars.json has them, and how they come there from the site.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use aoc_page::account;
use aoc_solve::{Date, Stored, Workspace, files, store};
use serde::{Deserialize, Serialize};

use crate::site::SiteLock;

const FILE: &str = "stars.json";

/// Moments are in seconds since the Unix epoch.
#[derive(Default, Serialize, Deserialize)]
pub struct Stars {
    /// When the list of events, with each year's count, was fetched.
    pub listed: Option<u64>,
    pub years: BTreeMap<u16, Year>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Year {
    /// When its calendar was fetched.
    pub fetched: Option<u64>,
    /// Stars that the list of events counts, but whose days are not known.
    pub unplaced: u32,
    pub days: BTreeMap<u8, Earned>,
}

/// What the player has won on one day.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Earned {
    pub stars: u8,
    /// From the unlock to each star.
    pub seconds: [Option<u32>; 2],
}

impl Stored for Stars {}

impl Stars {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        store::read(&workspace.inputs.join(FILE))
    }

    /// Reads, changes and writes them while no other command does.
    pub fn change(workspace: &Workspace, change: impl FnOnce(&mut Self)) -> Result<()> {
        let _lock = files::lock(&workspace.own_folder().join("stars.lock"), None)?;
        let mut stars = Self::read(workspace)?;
        change(&mut stars);
        store::write(&workspace.inputs.join(FILE), &stars)
    }

    pub fn year(&self, year: u16) -> Year {
        self.years.get(&year).cloned().unwrap_or_default()
    }

    pub fn year_mut(&mut self, year: u16) -> &mut Year {
        self.years.entry(year).or_default()
    }
}

impl Year {
    pub fn day(&self, date: Date) -> Earned {
        self.days.get(&date.day()).copied().unwrap_or_default()
    }

    pub fn count(&self) -> u32 {
        self.days.values().fold(self.unplaced, |sum, day| sum.saturating_add(day.stars.into()))
    }

    /// Takes in the site's count for `year`, which may leave no doubt about its days.
    fn set_count(&mut self, year: u16, count: u32) {
        self.unplaced = 0;
        if count < self.count() {
            // Nobody loses a star, so these were another account's.
            *self = Self::default();
        }
        if count == possible(year) {
            Date::all_of(year).for_each(|date| self.raise(date, 2, false));
        }
        self.unplaced = count.saturating_sub(self.count());
    }

    /// Gives the day at least `stars`. Unless the last is new, the site has counted them already.
    pub fn raise(&mut self, date: Date, stars: u8, is_new: bool) {
        let day = self.days.entry(date.day()).or_default();
        let counted = stars.saturating_sub(day.stars).saturating_sub(is_new.into());
        day.stars = day.stars.max(stars);
        self.unplaced = self.unplaced.saturating_sub(counted.into());
    }

    /// The first day of `year` that lacks a star, if that is known. It may still be locked.
    pub fn next(&self, year: u16) -> Option<Date> {
        Date::all_of(year).find(|&date| self.unplaced == 0 && self.day(date).stars < 2)
    }
}

/// How many stars `year` has to give.
pub fn possible(year: u16) -> u32 {
    Date::all_of(year).map(|_| 2).sum()
}

/// Every year's count, in one request.
pub fn fetch_counts(workspace: &Workspace, lock: &mut SiteLock) -> Result<()> {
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
pub fn fetch_calendar(workspace: &Workspace, lock: &mut SiteLock, year: u16) -> Result<Year> {
    let page = lock.page(&format!("/{year}"))?;
    let doors =
        account::calendar(&page).context("the site sent something other than a calendar")?;
    let old = Stars::read(workspace)?.year(year);
    let mut new = Year { fetched: Some(lock.site.clock.now()?.as_secs()), ..Year::default() };
    for date in Date::all_of(year) {
        if let Some(&stars) = doors.get(&date.day()) {
            let mut seconds = old.day(date).seconds;
            seconds[usize::from(stars)..].fill(None);
            new.days.insert(date.day(), Earned { stars, seconds });
        }
    }
    Stars::change(workspace, |stars| *stars.year_mut(year) = new.clone())?;
    Ok(new)
}

/// How long each star took.
pub fn fetch_times(workspace: &Workspace, lock: &mut SiteLock, year: u16) -> Result<()> {
    let page = lock.page(&format!("/{year}/leaderboard/self"))?;
    let times = account::times(&page).context("the site's table of times has an unknown form")?;
    Stars::change(workspace, |stars| {
        for (day, earned) in &mut stars.year_mut(year).days {
            earned.seconds = times.get(day).copied().unwrap_or_default();
        }
    })
}
