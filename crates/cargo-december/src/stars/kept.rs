//! The stars as they are kept in inputs/stars.json.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use aoc_solve::system::files;
use aoc_solve::system::store::{self, Stored};
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;

/// Stands for any time that the site gives as `>24h`.
pub const OVER_A_DAY: u32 = 86_400;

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
    pub unplaced: u8,
    pub days: BTreeMap<u8, Day>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Day {
    pub stars: u8,
    /// From the unlock to each star.
    pub seconds: [Option<u32>; 2],
    /// The site had it locked when this machine's clock said that it was open.
    pub is_late: bool,
}

impl Stored for Stars {}

impl Stars {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        store::read(&path(workspace))
    }

    /// Reads, changes and writes them while no other command does.
    pub fn change(workspace: &Workspace, change: impl FnOnce(&mut Self)) -> Result<()> {
        let _turn = files::lock(&workspace.own_folder().join("stars.lock"), None)?;
        let mut stars = Self::read(workspace)?;
        change(&mut stars);
        store::write(&path(workspace), &stars)
    }

    pub fn year(&self, year: u16) -> Year {
        self.years.get(&year).cloned().unwrap_or_default()
    }

    pub fn year_mut(&mut self, year: u16) -> &mut Year {
        self.years.entry(year).or_default()
    }
}

impl Year {
    pub fn day(&self, date: Date) -> Day {
        self.days.get(&date.day()).copied().unwrap_or_default()
    }

    pub fn count(&self) -> u32 {
        self.days.values().map(|day| u32::from(day.stars)).sum::<u32>() + u32::from(self.unplaced)
    }

    /// Takes in the site's count for `year`, which may leave no doubt about its days.
    pub fn set_count(&mut self, year: u16, count: u8) {
        self.unplaced = 0;
        if u32::from(count) < self.count() {
            // Nobody loses a star, so these were another account's.
            *self = Self::default();
        }
        if usize::from(count) == 2 * Date::all_of(year).count() {
            Date::all_of(year).for_each(|date| self.days.entry(date.day()).or_default().stars = 2);
        }
        self.unplaced = count.saturating_sub(u8::try_from(self.count()).unwrap_or(u8::MAX));
    }

    /// Gives the day at least `stars`. Unless they are new, the site has counted them already.
    pub fn raise(&mut self, date: Date, stars: u8, is_new: bool) {
        let day = self.days.entry(date.day()).or_default();
        let gained = stars.saturating_sub(day.stars);
        *day = Day { stars: day.stars + gained, is_late: false, ..*day };
        self.unplaced = self.unplaced.saturating_sub(gained.saturating_sub(is_new.into()));
    }

    /// The first day of `year` that lacks a star. It may still be locked.
    pub fn next(&self, year: u16) -> Option<Date> {
        Date::all_of(year).find(|&date| self.day(date).stars < 2)
    }

    /// The number of that day, if the days of all the stars are known.
    pub fn next_day(&self, year: u16) -> Option<u8> {
        self.next(year).filter(|_| self.unplaced == 0).map(Date::day)
    }
}

fn path(workspace: &Workspace) -> PathBuf {
    workspace.inputs.join("stars.json")
}
