//! One year's stars, day by day.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use crate::site::clock::spell;
use crate::site::pages::Page;
use crate::stars::kept::{OVER_A_DAY, Stars};
use crate::ui::words::{self, GOLD, PLAYER, QUIET, SILVER, count, paint, stopwatch};
use aoc_solve::system::command;
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;

/// Serialised, this is `stars YEAR --format json`.
#[derive(Serialize)]
pub struct Calendar {
    format: u32,
    year: u16,
    pub stars: u32,
    /// How many of them are on days that are not known.
    unplaced: u8,
    next_day: Option<u8>,
    fetched: Option<u64>,
    pub days: Vec<Day>,
    #[serde(skip)]
    now: Duration,
}

#[derive(Serialize)]
pub struct Day {
    #[serde(skip)]
    pub date: Date,
    day: u8,
    pub stars: u8,
    locked: bool,
    pub title: Option<String>,
    part1_seconds: Option<u32>,
    part2_seconds: Option<u32>,
    /// As the site shows them, so `>24h` is here too.
    times: [Option<String>; 2],
    pub crates: Vec<String>,
}

impl Calendar {
    pub fn new(workspace: &Workspace, stars: &Stars, year: u16, now: Duration) -> Self {
        let kept = stars.year(year);
        let days = Date::all_of(year).map(|date| {
            let day = kept.day(date);
            let exact = day.seconds.map(|time| time.filter(|it| *it < OVER_A_DAY));
            let time = |it| if it < OVER_A_DAY { stopwatch(u64::from(it)) } else { ">24h".into() };
            let page = Page::kept(workspace, date);
            Day {
                date,
                day: date.day(),
                stars: day.stars,
                locked: day.stars == 0 && (day.is_late || now < date.unlock()),
                title: page.and_then(|page| page.puzzle.title().map(str::to_owned)),
                part1_seconds: exact[0],
                part2_seconds: exact[1],
                times: day.seconds.map(|it| it.map(time)),
                crates: workspace.solving(date).iter().map(|it| it.package.clone()).collect(),
            }
        });
        Self {
            format: 1,
            year,
            stars: kept.count(),
            unplaced: kept.unplaced,
            next_day: kept.next_day(year),
            fetched: kept.fetched.max(stars.listed),
            days: days.collect(),
            now,
        }
    }

    pub fn print(&self) -> Result<()> {
        let is_next = |day: &Day| Some(day.day) == self.next_day;
        let is_blank =
            |it: &Day| it.stars == 0 && it.title.is_none() && it.crates.is_empty() && !is_next(it);
        let runs = self.days.chunk_by(|a, b| is_blank(a) && is_blank(b) && a.locked == b.locked);
        let rows = runs.map(|run| {
            let day = &run[0];
            let number = match run {
                [_, .., last] => format!("{}-{}", day.day, last.day),
                _ if is_next(day) => paint(&PLAYER, format_args!("> {:2}", day.day)),
                _ => day.day.to_string(),
            };
            let marks = match day.stars {
                0 => paint(&QUIET, if day.locked { "locked" } else { ".." }),
                1 => paint(&SILVER, "*") + &paint(&QUIET, "."),
                _ => paint(&GOLD, "**"),
            };
            let [first, second] = day.times.clone().map(Option::unwrap_or_default);
            let title = day.title.clone().unwrap_or_default();
            vec![number, marks, title, first, second, day.crates.join(", ")]
        });
        let headings = [">Day", "Stars", "~Puzzle", ">Part 1", ">Part 2", "~Crate"];
        let table = words::table(&headings, &rows.collect_vec());

        let (year, all) = (self.year, 2 * self.days.len());
        let title = format!("{year}: {} of {all} stars", paint(&GOLD, self.stars));
        let advice = self.advice(self.days.iter().find(|day| is_next(day)));
        let age = (!self.days[0].locked).then(|| super::age(self.fetched, self.now));
        let notes = [advice].into_iter().chain(age).join("\n");
        aoc_output::print(format_args!("{title}\n\n{table}\n\n{notes}"))
    }

    fn advice(&self, next: Option<&Day>) -> String {
        let start = format!("`{} start {}`", command(), self.year);
        match next {
            None if self.unplaced > 0 => {
                format!("The days of {} are not known yet.", count(self.unplaced, "star"))
            }
            None => "You have every star.".to_owned(),
            Some(Day { date, stars: 1, .. }) if !date.parts().contains(&2) => {
                format!("Next: the last star, which `{} submit {date}` claims.", command())
            }
            Some(Day { date, day, .. }) if self.now < date.unlock() => {
                format!("Next: day {day} in {}, with {start}", spell(date.unlock() - self.now))
            }
            Some(Day { day, stars, .. }) => {
                format!("Next: day {day}, part {}, with {start}", stars + 1)
            }
        }
    }
}
