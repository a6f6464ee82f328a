//! A board as a table, as one day's race, and as JSON.
//!
//! Names come last in a row, so that no script or emoji can push the other columns out of line.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use aoc_page::board::{Board, Member};
use itertools::Itertools;
use serde_json::json;

use crate::ui::words::{self, GOLD, PLAYER, QUIET, SILVER, count, paint, stopwatch};
use aoc_solve::workspace::date::Date;

pub struct View {
    pub board: Board,
    pub id: Option<u64>,
    /// The player's id.
    pub you: Option<u64>,
    /// In seconds since the Unix epoch.
    pub fetched: Option<u64>,
    pub notes: Vec<String>,
}

impl View {
    pub fn standings(&self) -> String {
        let members = &self.board.members;
        let days = Date::all_of(self.board.year).collect_vec();
        let mark = |member: &Member, date: Date| match stars(member, date) {
            0 if self.fetched.is_some_and(|then| then < date.unlock().as_secs()) => " ".to_owned(),
            0 => paint(&QUIET, '.'),
            1 => paint(&SILVER, '+'),
            _ => paint(&GOLD, '*'),
        };
        let rows = members.iter().map(|member| {
            let mut fives = days.chunks(5).map(|it| it.iter().map(|&it| mark(member, it)).join(""));
            let cells = [member.score.to_string(), member.stars.len().to_string(), fives.join(" ")];
            self.row(member.rank, cells, member)
        });
        let ruler = days.chunks(5).map(|five| format!("{:<5}", five[0].day())).join(" ");
        let headings = [">Rank", ">Score", ">Stars", ruler.trim_end(), "~Name"];

        let key = format!("{} both stars  {} one star", paint(&GOLD, '*'), paint(&SILVER, '+'));
        let place = members.iter().find(|member| self.is_you(member)).map(|you| {
            let ahead = members.iter().rfind(|member| member.score > you.score);
            let gap = ahead.map(|it| {
                format!(", {} behind number {}", count(it.score - you.score, "point"), it.rank)
            });
            format!("You are number {} of {}{}.", you.rank, members.len(), gap.unwrap_or_default())
        });
        let title = format!("{}: {}", self.board.year, count(members.len() as u64, "member"));
        self.page(&title, &headings, rows, [key].into_iter().chain(place))
    }

    /// Those with a star on `date`, by that day's points and then by their times.
    pub fn race(&self, date: Date) -> String {
        let points = |member: &Member| member.points(date.day());
        let result = |member: &&Member| {
            let [first, second] = seconds(member, date);
            (Reverse(points(member)), Reverse(stars(member, date)), second, first)
        };
        let (mut racers, absent): (Vec<_>, Vec<_>) =
            self.board.members.iter().partition(|member| stars(member, date) > 0);
        racers.sort_by_key(result);
        let rows = racers.iter().map(|member| {
            let rank = 1 + racers.partition_point(|other| result(other) < result(member));
            let [first, second] = seconds(member, date);
            let between = first.zip(second).and_then(|(first, second)| second.checked_sub(first));
            let time = |it: Option<u64>| it.map_or_else(|| paint(&QUIET, '-'), stopwatch);
            let cells = [points(member).to_string(), time(first), time(second), time(between)];
            self.row(rank, cells, member)
        });
        let headings = [">Rank", ">Points", ">Part 1", ">Part 2", ">Between", "~Name"];

        let unscored = racers.first().filter(|best| points(best) == 0);
        let unscored = unscored.map(|_| "The site gave no points for this day.".to_owned());
        let absent = (!absent.is_empty())
            .then(|| format!("No star on this day: {}.", count(absent.len() as u64, "member")));
        let title = format!("{}, day {}", date.year(), date.day());
        self.page(&title, &headings, rows, unscored.into_iter().chain(absent))
    }

    /// The members by rank, each with the days on which they have a star, or `only` that day.
    pub fn json(&self, only: Option<Date>) -> Result<String> {
        let dates = Date::all_of(self.board.year).filter(|&it| only.is_none_or(|only| only == it));
        let dates = dates.collect_vec();
        let members = self.board.members.iter().map(|member| {
            let days = dates.iter().filter(|&&date| stars(member, date) > 0).map(|&date| {
                let ([first, second], points) = (seconds(member, date), member.points(date.day()));
                (
                    date.day(),
                    json!({"part1_seconds": first, "part2_seconds": second, "points": points}),
                )
            });
            json!({
                "id": member.id.to_string(),
                "name": member.name,
                "rank": member.rank,
                "score": member.score,
                "stars": member.stars.len(),
                "you": self.is_you(member),
                "days": BTreeMap::from_iter(days),
            })
        });
        let json = serde_json::to_string_pretty(&json!({
            "format": 1,
            "year": self.board.year,
            "id": self.id.map(|id| id.to_string()),
            "fetched": self.fetched,
            "members": members.collect_vec(),
        }))?;
        // Names stay exact for a script, and with escapes they cannot drive a terminal.
        let escape = |unit| match u8::try_from(unit) {
            Ok(byte @ ..0x7f) => char::from(byte).to_string(),
            _ => format!("\\u{unit:04x}"),
        };
        Ok(json.encode_utf16().map(escape).collect())
    }

    fn is_you(&self, member: &Member) -> bool {
        self.you == Some(member.id)
    }

    fn row<const N: usize>(&self, rank: usize, cells: [String; N], member: &Member) -> Vec<String> {
        let [rank, name] = match self.is_you(member) {
            true => [format!(">{rank:3}"), member.label()].map(|it| paint(&PLAYER, it)),
            false => [rank.to_string(), member.label()],
        };
        [rank].into_iter().chain(cells).chain([name]).collect()
    }

    fn page(
        &self,
        title: &str,
        headings: &[&str],
        rows: impl Iterator<Item = Vec<String>>,
        remarks: impl Iterator<Item = String>,
    ) -> String {
        let id = self.id.map(|id| format!(" {id}")).unwrap_or_default();
        let table = words::table(headings, &rows.collect_vec());
        let notes = remarks.chain(self.notes.iter().map(|note| paint(&QUIET, note))).join("\n");
        let parts = [format!("Board{id}, {title}"), table, notes];
        parts.iter().filter(|part| !part.is_empty()).join("\n\n")
    }
}

fn stars(member: &Member, date: Date) -> usize {
    member.stars.range((date.day(), 1)..=(date.day(), 2)).count()
}

/// From the unlock to each star.
fn seconds(member: &Member, date: Date) -> [Option<u64>; 2] {
    let star = |part| member.stars.get(&(date.day(), part));
    [1, 2].map(|part| star(part)?.won.checked_sub(date.unlock().as_secs()))
}
