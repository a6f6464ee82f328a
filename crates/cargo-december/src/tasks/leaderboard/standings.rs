//! A board's members in order, over a whole year or in one day's race.
//!
//! Names come last in a row, so that no script or emoji can push the other columns out of line.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use aoc_output::{Cell, Table};
use aoc_page::board::{Board, Member};
use aoc_solve::workspace::date::Date;
use itertools::{Itertools, chain};
use serde::Serialize;
use serde_json::json;

use super::cache::Player;
use crate::cli::{Leaderboard, Sort};
use crate::ui::view::{Format, View};
use crate::ui::words::{GOLD, PLAYER, QUIET, SILVER, stopwatch};

/// A member's results by day, for the days on which they have a star.
type Finishes = BTreeMap<u8, Finish>;

/// Seconds count from the unlock.
#[derive(Serialize)]
struct Finish {
    part1_seconds: u64,
    part2_seconds: Option<u64>,
    points: u64,
}

pub fn view(board: &Board, id: Option<u64>, player: &Player, args: &Leaderboard) -> Result<View> {
    let Board { year, members, .. } = board;
    let race = args.day.map(|day| Date::new(*year, day)).transpose()?;
    let dates = race.map_or(Date::all_of(*year).collect(), |date| vec![date]);
    // Members can share a name, which then marks neither.
    let named = members.iter().filter(|member| Some(member.label()) == player.name);
    let you = player.id.or(named.map(|member| member.id).exactly_one().ok());

    let hides_idle = args.active || race.is_some() && args.format == Format::Table;
    let mut shown = Vec::new();
    for member in members {
        let days: Finishes = dates.iter().filter_map(|&date| finish(member, date)).collect();
        let order = match (args.sort, args.day.map(|day| days.get(&day))) {
            // The more days with both stars, the further up, or else one quick day would win.
            (Sort::Delta, _) => (Reverse(deltas(&days).count() as u64), deltas(&days).sum(), 0),
            (Sort::Points, None) => (Reverse(member.score), 0, 0),
            (Sort::Points, Some(None)) => (Reverse(0), u64::MAX, u64::MAX),
            (Sort::Points, Some(Some(day))) => {
                (Reverse(day.points), day.part2_seconds.unwrap_or(u64::MAX), day.part1_seconds)
            }
        };
        if !(hides_idle && days.is_empty()) {
            shown.push((order, member, days));
        }
    }
    shown.sort_by_key(|(order, ..)| *order);

    let (mut rows, mut entries) = (Vec::new(), Vec::new());
    for (order, member, days) in &shown {
        let is_you = you == Some(member.id);
        let rank = 1 + shown.partition_point(|(other, ..)| other < order);
        let [rank, name] = match is_you {
            true => {
                [format!(">{rank:3}"), member.label()].map(|text| Cell::from(text).paint(PLAYER))
            }
            false => [rank.into(), member.label().into()],
        };
        let results = match args.day.and_then(|day| days.get(&day)) {
            Some(day) => {
                [day.points.into(), time(Some(day.part1_seconds)), time(day.part2_seconds)]
            }
            None => [member.score.into(), member.stars.len().into(), strip(days, &dates)],
        };
        let delta = deltas(days).sum1().filter(|_| race.is_some() || args.sort == Sort::Delta);
        rows.push(chain!([rank], results, [time(delta), name]));
        entries.push(json!({
            "id": member.id.to_string(),
            "name": member.name,
            "rank": member.rank,
            "score": member.score,
            "stars": member.stars.len(),
            "you": is_you,
            "days": days,
        }));
    }

    let headings = match dates.len() {
        1 => &[">Rank", ">Points", ">Part 1", ">Part 2", ">Delta", "~Name"],
        12 => &[">Rank", ">Score", ">Stars", "1     6     11", ">Delta", "~Name"],
        _ => &[">Rank", ">Score", ">Stars", "1     6     11    16    21", ">Delta", "~Name"],
    };
    let (event, note) = match race {
        Some(date) => (date.to_string(), ""),
        None => (year.to_string(), "* both stars  + one star"),
    };
    let id = id.map(|id| id.to_string());
    Ok(View {
        title: format!(
            "Board {}, {event}: {} of {} members",
            id.as_deref().unwrap_or("from a file"),
            shown.len(),
            members.len()
        ),
        table: Table::new(headings, rows),
        note: note.into(),
        fetched: None,
        json: json!({"year": year, "id": id, "members": entries}),
    })
}

fn finish(member: &Member, date: Date) -> Option<(u8, Finish)> {
    let day = date.day();
    let seconds = |part| member.stars.get(&(day, part))?.won.checked_sub(date.unlock().as_secs());
    Some((
        day,
        Finish {
            part1_seconds: seconds(1)?,
            part2_seconds: seconds(2),
            points: member.points(day) as u64,
        },
    ))
}

/// The seconds from part 1 to part 2, on each day that has both stars.
fn deltas(days: &Finishes) -> impl Iterator<Item = u64> {
    days.values().filter_map(|day| day.part2_seconds?.checked_sub(day.part1_seconds))
}

/// A mark for each day, in fives.
fn strip(days: &Finishes, dates: &[Date]) -> Cell {
    dates.iter().fold(Cell::default(), |strip, date| {
        let mark = match days.get(&date.day()).map(|day| day.part2_seconds) {
            None => Cell::from('.').paint(QUIET),
            Some(None) => Cell::from('+').paint(SILVER),
            Some(Some(_)) => Cell::from('*').paint(GOLD),
        };
        strip + mark + if matches!(date.day(), 5 | 10 | 15 | 20) { " " } else { "" }.into()
    })
}

fn time(seconds: Option<u64>) -> Cell {
    seconds.map(stopwatch).unwrap_or_default().into()
}
