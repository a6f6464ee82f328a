//! The stars as inputs/stars.json has them.

use std::collections::BTreeMap;

use anyhow::Result;
use aoc_solve::system::files;
use aoc_solve::system::store::{self, Stored};
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;
use serde::{Deserialize, Serialize};

const FILE: &str = "stars.json";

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
    pub fn set_count(&mut self, year: u16, count: u32) {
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
