//! Keeps tables of stars in README.md, one for each year. They never hold an answer.

use std::collections::BTreeMap;

use anyhow::Result;
use aoc_output::{Cell, Table};
use aoc_solve::{Date, Workspace};
use itertools::{Itertools, chain};

use super::views::title;
use crate::stars::cache::{Stars, Year, possible};
use crate::ui::readme;

/// A year whose days the site has not told of stays as it is, as on a fresh clone.
pub fn update(workspace: &Workspace, stars: &Stars) -> Result<()> {
    let is_known =
        |earned: &Year| earned.unplaced == 0 && earned.fetched.or(stars.listed).is_some();
    let known = stars.years.iter().filter(|(_, earned)| is_known(earned));
    let new = known.map(|(&year, earned)| (year, table(workspace, year, earned))).collect_vec();
    readme::update(workspace, "Stars", |section| {
        let old = section
            .split("### [")
            .filter_map(|text| Some((text.get(..4)?.parse().ok()?, format!("### [{text}"))));
        BTreeMap::from_iter(old.chain(new)).into_values().rev().collect()
    })
}

/// It is empty if no day has a star or a crate.
fn table(workspace: &Workspace, year: u16, earned: &Year) -> String {
    let mut rows = Vec::new();
    for date in Date::all_of(year) {
        let crates = workspace.solving(date).into_iter();
        let crates = crates.map(|day| readme::crate_link(workspace, day).markdown).join(", ");
        let stars = "⭐".repeat(earned.day(date).stars.into());
        if !stars.is_empty() || !crates.is_empty() {
            let name = chain!([format!("Day {}", date.day())], title(workspace, date)).join(": ");
            rows.push([
                Cell::from(name).link(&date.address()),
                stars.into(),
                readme::markup(crates),
            ]);
        }
    }
    if rows.is_empty() {
        return String::new();
    }
    let summary = format!("{} of {} stars", earned.count(), possible(year));
    readme::year(year, &summary, Table::new(&["Puzzle", "Stars", "Crate"], rows))
}
