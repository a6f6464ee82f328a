//! A board's members in order, over a whole year or in one day's race.
//!
//! Names come last in a row, so that no script or emoji can push the other columns out of line.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use aoc_output::{Cell, Table};
use aoc_page::board::{Board, Member};
use aoc_solve::Date;
use itertools::{Itertools, chain};
use serde::Serialize;
use serde_json::json;

use crate::cli::{Leaderboard, Sort};
use crate::ui::{GOLD, PLAYER, QUIET, SILVER, View, stopwatch};

/// A member's result on a day on which they have a star. Seconds count from the unlock.
#[derive(Serialize)]
struct Finish {
    part1_seconds: u64,
    part2_seconds: Option<u64>,
    points: u64,
}

/// `id` is the board's, and `you` is the player's.
pub fn view(board: &Board, id: Option<u64>, you: Option<u64>, args: &Leaderboard) -> Result<View> {
    let Board { year, members, .. } = board;
    let dates = match args.day {
        Some(day) => vec![Date::new(*year, day)?],
        None => Date::all_of(*year).collect(),
    };

    let mut lines = Vec::new();
    for member in members {
        let days = BTreeMap::from_iter(dates.iter().filter_map(|&date| finish(member, date)));
        let (mut order, results) = match args.day.map(|day| days.get(&day)) {
            Some(Some(&Finish { part1_seconds: first, part2_seconds: second, points })) => (
                (Reverse(points), second.unwrap_or(u64::MAX), first),
                [points.into(), time(Some(first)), time(second)],
            ),
            None if !(args.active && days.is_empty()) => (
                (Reverse(member.score), 0, 0),
                [member.score.into(), member.stars.len().into(), strip(&days, &dates)],
            ),
            _ => continue,
        };
        let deltas =
            days.values().filter_map(|day| day.part2_seconds?.checked_sub(day.part1_seconds));
        if args.sort == Sort::Delta {
            // The more days with both stars, the further up, or else one quick day would win.
            order = (Reverse(deltas.clone().count() as u64), deltas.clone().sum(), 0);
        }
        let delta = deltas.sum1().filter(|_| args.day.is_some() || args.sort == Sort::Delta);
        let is_you = you == Some(member.id);
        let name = Cell::from(member.label());
        let (mark, name) = if is_you { ("> ", name.paint(PLAYER)) } else { ("", name) };
        let entry = json!({
            "id": member.id.to_string(),
            "name": member.name,
            "rank": member.rank,
            "score": member.score,
            "stars": member.stars.len(),
            "you": is_you,
            "days": days,
        });
        lines.push((order, mark, chain!(results, [time(delta), name]), entry));
    }
    lines.sort_by_key(|(order, ..)| *order);
    let rows = lines.iter().map(|(order, mark, cells, _)| {
        let rank = 1 + lines.partition_point(|(other, ..)| other < order);
        chain!([format!("{mark}{rank}").into()], cells.clone())
    });

    let headings = match dates.len() {
        1 => &[">Rank", ">Points", ">Part 1", ">Part 2", ">Delta", "~Name"],
        12 => &[">Rank", ">Score", ">Stars", "1    6    11", ">Delta", "~Name"],
        _ => &[">Rank", ">Score", ">Stars", "1    6    11   16   21", ">Delta", "~Name"],
    };
    let id = id.map(|id| id.to_string());
    let day = args.day.map(|day| format!(", day {day}")).unwrap_or_default();
    Ok(View {
        title: format!(
            "Board {}, {year}{day}: {} of {} members",
            id.as_deref().unwrap_or("from a file"),
            lines.len(),
            members.len()
        ),
        table: Table::new(headings, rows),
        note: if args.day.is_none() { "* both stars  + one star" } else { "" }.into(),
        fetched: None,
        json: json!({"year": year, "id": id, "members": lines.iter().map(|(.., entry)| entry).collect_vec()}),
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

/// A mark for each day.
fn strip(days: &BTreeMap<u8, Finish>, dates: &[Date]) -> Cell {
    let mark = |date: &Date| match days.get(&date.day()) {
        None => Cell::from('.').paint(QUIET),
        Some(day) if day.part2_seconds.is_none() => Cell::from('+').paint(SILVER),
        Some(_) => Cell::from('*').paint(GOLD),
    };
    dates.iter().map(mark).fold(Cell::default(), |strip, mark| strip + mark)
}

fn time(seconds: Option<u64>) -> Cell {
    seconds.map(stopwatch).unwrap_or_default().into()
}
