//! Every year's stars.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use crate::stars::kept::Stars;
use crate::ui::words::{self, GOLD, QUIET, count, paint};
use aoc_solve::system::command;
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;

/// Serialised, this is `stars --format json`.
#[derive(Serialize)]
pub struct Years {
    format: u32,
    stars: u32,
    fetched: Option<u64>,
    /// The latest first.
    years: Vec<Year>,
    #[serde(skip)]
    now: Duration,
}

#[derive(Serialize)]
struct Year {
    year: u16,
    stars: u32,
    out_of: u32,
    days_with_crates: usize,
    next_day: Option<u8>,
}

impl Years {
    pub fn new(workspace: &Workspace, kept: &Stars, now: Duration) -> Self {
        let years = Vec::from_iter(kept.years.iter().rev().map(|(&year, kept)| {
            let solved = Date::all_of(year).filter(|&date| !workspace.solving(date).is_empty());
            let out_of = Date::all_of(year).map(|_| 2).sum();
            let next_day = kept.next_day(year);
            Year { year, stars: kept.count(), out_of, days_with_crates: solved.count(), next_day }
        }));
        let calendars = kept.years.values().filter_map(|year| year.fetched);
        let fetched = kept.listed.or(calendars.min());
        Self { format: 1, stars: years.iter().map(|it| it.stars).sum(), fetched, years, now }
    }

    pub fn print(&self) -> Result<()> {
        let rows = self.years.iter().map(
            |&Year { year, stars, out_of, days_with_crates: days, .. }| {
                let [won, left] = [stars, out_of.saturating_sub(stars)].map(|it| it as usize);
                vec![
                    year.to_string(),
                    format!("{stars}{}", paint(&QUIET, format_args!("/{out_of}"))),
                    paint(&GOLD, "*".repeat(won)) + &paint(&QUIET, ".".repeat(left)),
                    if days == 0 { String::new() } else { count(days as u64, "day") },
                ]
            },
        );
        let table = words::table(&["Year", ">Stars", "~", ">Here"], &rows.collect_vec());

        let mut lines = vec![format!("{} in all.", paint(&GOLD, count(self.stars, "star")))];
        // The event that is on, or else the latest that the player has begun, or else the latest.
        let is_over = |year| Date::all_of(year).all(|date| date.unlock() <= self.now);
        let unfinished = self.years.iter().filter(|it| it.stars < it.out_of);
        let next = unfinished.min_by_key(|it| it.stars == 0 && is_over(it.year));
        if let Some(Year { year, next_day, .. }) = next {
            let day = next_day.map(|day| format!("day {day} of ")).unwrap_or_default();
            lines.push(format!("Next: {day}{year}, with `{} start {year}`", command()));
        }
        lines.push(super::age(self.fetched, self.now));
        aoc_output::print(format_args!("{table}\n\n{}", lines.join("\n")))
    }
}
