//! The stars as a table and as JSON.

use std::time::Duration;

use aoc_output::{Cell, Table};
use aoc_page::account::OVER_A_DAY;
use aoc_solve::{Date, Workspace, command};
use itertools::{Itertools, chain};
use serde_json::json;

use crate::site::Page;
use crate::stars::cache::{Earned, Stars, Year, possible};
use crate::ui::{GOLD, PLAYER, QUIET, SILVER, View, count, stopwatch};

/// Every year's count, the latest first.
pub fn years(workspace: &Workspace, stars: &Stars) -> View {
    let (mut rows, mut years) = (Vec::new(), Vec::new());
    for (&year, earned) in stars.years.iter().rev() {
        let (won, all) = (earned.count(), possible(year));
        let days = Date::all_of(year).filter(|&date| !workspace.solving(date).is_empty()).count();
        let next_day = earned.next(year).map(Date::day);
        let [gold, dots] = [won.min(all), all.saturating_sub(won)].map(|count| count as usize);
        rows.push([
            year.into(),
            format!("{won}/{all}").into(),
            Cell::from("*".repeat(gold)).paint(GOLD) + Cell::from(".".repeat(dots)).paint(QUIET),
            next_day.map_or(Cell::default(), Cell::from),
            days.into(),
        ]);
        years.push(json!({
            "year": year,
            "stars": won,
            "out_of": all,
            "days_with_crates": days,
            "next_day": next_day,
        }));
    }

    let total: u32 = stars.years.values().map(Year::count).sum();
    View {
        title: format!("{} in all", count(total, "star")),
        table: Table::new(&["Year", ">Stars", "~", ">Next day", ">Crates"], rows),
        note: format!("`{} start YEAR` takes a year's next day.", command()),
        fetched: stars.listed.or(stars.years.values().filter_map(|year| year.fetched).min()),
        json: json!({"stars": total, "years": years}),
    }
}

/// One year, day by day.
pub fn calendar(workspace: &Workspace, stars: &Stars, year: u16, now: Duration) -> View {
    let earned = stars.year(year);
    let next = earned.next(year);
    let (mut rows, mut days) = (Vec::new(), Vec::new());
    for date in Date::all_of(year) {
        let Earned { stars, seconds } = earned.day(date);
        let (title, is_locked) = (title(workspace, date), now < date.unlock());
        let crates = workspace.solving(date).iter().map(|day| &day.package).collect_vec();
        let exact = seconds.map(|time| time.filter(|time| *time < OVER_A_DAY));
        // As the site shows them.
        let clock =
            |time| if time < OVER_A_DAY { stopwatch(u64::from(time)) } else { ">24h".into() };
        let times = seconds.map(|time| time.map(clock));
        days.push(json!({
            "day": date.day(),
            "stars": stars,
            "locked": is_locked,
            "title": title,
            "part1_seconds": exact[0],
            "part2_seconds": exact[1],
            "times": times,
            "crates": crates,
        }));

        let marks = match stars {
            0 => Cell::from(if is_locked { "locked" } else { ".." }).paint(QUIET),
            1 => Cell::from("*.").paint(SILVER),
            _ => Cell::from("**").paint(GOLD),
        };
        let arrow = Cell::from(if next == Some(date) { " <" } else { "" }).paint(PLAYER);
        let texts = chain!([title], times, [Some(crates.iter().join(", "))]);
        let cells = chain!([marks + arrow], texts.map(|text| text.unwrap_or_default().into()));
        rows.push((date.day(), cells.collect_vec()));
    }
    // Days that look alike share a row.
    let rows = rows.chunk_by(|a, b| a.1 == b.1).map(|run| {
        let number = match run {
            [(first, _), .., (last, _)] => format!("{first}-{last}"),
            _ => run[0].0.to_string(),
        };
        chain!([number.into()], run[0].1.clone())
    });

    View {
        title: format!("{year}: {} of {} stars", earned.count(), possible(year)),
        table: Table::new(&[">Day", "Stars", "~Puzzle", ">Part 1", ">Part 2", "~Crate"], rows),
        note: advice(&earned, year),
        fetched: earned.fetched.max(stars.listed),
        json: json!({
            "year": year,
            "stars": earned.count(),
            "unplaced": earned.unplaced,
            "next_day": next.map(Date::day),
            "days": days,
        }),
    }
}

/// It is known once the puzzle's page has been fetched.
pub fn title(workspace: &Workspace, date: Date) -> Option<String> {
    Some(Page::saved(workspace, date)?.puzzle.title()?.to_owned())
}

fn advice(earned: &Year, year: u16) -> String {
    let Some(date) = earned.next(year) else {
        return match earned.unplaced {
            0 => "You have every star.".to_owned(),
            stars => format!("The days of {} are not known yet.", count(stars, "star")),
        };
    };
    let (part, command) = (earned.day(date).stars + 1, command());
    if date.parts().contains(&part) {
        format!("Next: day {}, part {part}, with `{command} start {year}`", date.day())
    } else {
        format!("Next: the last star, which `{command} submit {date}` claims.")
    }
}
