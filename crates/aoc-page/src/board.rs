//! Reads a private leaderboard's JSON, and works out the points that each star gave.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::html::{UNPRINTABLE, is_printable};

/// The site was down when these days unlocked, so they give no points.
const UNSCORED: [(u16, u8); 2] = [(2018, 6), (2020, 1)];

/// One year of a private leaderboard.
#[derive(Clone, Debug)]
pub struct Board {
    /// The event's year.
    pub year: u16,
    /// The id of the member who owns it, which is the board's id too.
    pub owner: Option<u64>,
    /// The highest score first, and among equals whoever got there first.
    pub members: Vec<Member>,
}

/// Someone on a board.
#[derive(Clone, Debug)]
pub struct Member {
    /// The site's number for them.
    pub id: u64,
    /// Exactly as the file has it. Show [`label`](Self::label) in its place.
    pub name: Option<String>,
    /// From 1. Equal scores share one.
    pub rank: usize,
    /// The site's `local_score`.
    pub score: u64,
    /// By day and part.
    pub stars: BTreeMap<(u8, u8), Star>,
}

/// A star that a member has won.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Star {
    /// When, in seconds since the Unix epoch.
    #[serde(rename = "get_star_ts", deserialize_with = "moment")]
    pub won: u64,
    /// Of N members, the first to a star gets N points, the next N - 1, and so on.
    #[serde(skip)]
    pub points: usize,
    /// Orders the stars of one second.
    star_index: Option<Number>,
}

impl Board {
    /// Reads any form that the site has sent. An error gives the line and the column.
    pub fn parse(json: &str) -> Result<Self, serde_json::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "an object with `event` and `members`")]
        struct File {
            event: Number,
            owner_id: Option<Number>,
            members: BTreeMap<u64, Entry>,
        }
        #[derive(Deserialize)]
        #[serde(expecting = "a member")]
        struct Entry {
            name: Option<String>,
            local_score: Number,
            completion_day_level: BTreeMap<u8, BTreeMap<u8, Star>>,
        }

        let File { event: Number(year), owner_id, members } = serde_json::from_str(json)?;
        let expected_year = |_| Error::custom(format_args!("expected a year, found {year}"));
        let year = u16::try_from(year).map_err(expected_year)?;
        let mut members = Vec::from_iter(members.into_iter().map(|(id, entry)| {
            let stars = entry.completion_day_level.into_iter().flat_map(|(day, parts)| {
                parts.into_iter().map(move |(part, star)| ((day, part), star))
            });
            let (name, Number(score)) = (entry.name, entry.local_score);
            Member { id, name, rank: 0, score, stars: stars.collect() }
        }));
        let mut places = members.iter().flat_map(|member| member.stars.keys());
        if let Some((day, part)) = places.find(|place| !matches!(place, (1..=25, 1..=2))) {
            let found = format!("a star for day {day}, part {part}");
            return Err(Error::custom(format!(
                "expected days 1 to 25 of two parts, found {found}"
            )));
        }
        award_points(year, &mut members);
        rank(&mut members);
        Ok(Self { year, owner: owner_id.map(|Number(id)| id), members })
    }
}

impl Member {
    /// What the site calls them, as one line of printable text.
    pub fn label(&self) -> String {
        let name = self.name.as_deref().map(printable_name).filter(|name| !name.is_empty());
        name.unwrap_or_else(|| format!("(anonymous user #{})", self.id))
    }

    /// The points of one day's stars.
    pub fn points(&self, day: u8) -> usize {
        self.stars.range((day, 1)..=(day, 2)).map(|(_, star)| star.points).sum()
    }
}

pub(crate) fn printable_name(name: &str) -> String {
    Vec::from_iter(name.split_whitespace())
        .join(" ")
        .replace(|it| !is_printable(it), UNPRINTABLE.encode_utf8(&mut [0; 4]))
}

fn award_points(year: u16, members: &mut [Member]) {
    let most = members.len();
    // What each member's points fall short of their score by.
    let mut owed = Vec::from_iter(members.iter().map(|member| i128::from(member.score)));
    let mut races: BTreeMap<(u8, u8), Vec<(usize, &mut Star)>> = BTreeMap::new();
    for (who, member) in members.iter_mut().enumerate() {
        for (place, star) in &mut member.stars {
            races.entry(*place).or_default().push((who, star));
        }
    }
    races.retain(|(day, _), _| !UNSCORED.contains(&(year, *day)));
    let order = |(_, star): &(usize, &mut Star)| (star.won, star.star_index);
    for race in races.values_mut() {
        race.sort_by_key(order);
        for (ahead, (who, star)) in race.iter_mut().enumerate() {
            star.points = most - ahead;
            owed[*who] -= star.points as i128;
        }
    }
    // Files from before 2023 have no `star_index`, so only the scores tell who won a tie.
    for tie in races.values_mut().flat_map(|race| race.chunk_by_mut(|a, b| order(a) == order(b))) {
        let best = tie[0].1.points;
        tie.iter().for_each(|(who, star)| owed[*who] += star.points as i128);
        tie.sort_by_key(|(who, _)| Reverse(owed[*who]));
        for (ahead, (who, star)) in tie.iter_mut().enumerate() {
            star.points = best - ahead;
            owed[*who] -= star.points as i128;
        }
    }
}

fn rank(members: &mut [Member]) {
    members.sort_by_cached_key(|member| {
        let latest = member.stars.values().map(|star| star.won).max();
        (Reverse(member.score), latest.unwrap_or(u64::MAX))
    });
    let mut rank = 1;
    for equals in members.chunk_by_mut(|a, b| a.score == b.score) {
        equals.iter_mut().for_each(|member| member.rank = rank);
        rank += equals.len();
    }
}

/// A whole number, which older files put in a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
struct Number(#[serde(deserialize_with = "number")] u64);

fn number<'de, D: Deserializer<'de>>(json: D) -> Result<u64, D::Error> {
    number_or(json, "a whole number", |_| None)
}

fn moment<'de, D: Deserializer<'de>>(json: D) -> Result<u64, D::Error> {
    const EXPECTED: &str = "a time in seconds since 1970";
    match number_or(json, EXPECTED, dated)? {
        // Later than the year 2286, so a script has turned it into milliseconds.
        found @ 10_000_000_000.. => {
            Err(Error::custom(format_args!("expected {EXPECTED}, found {found}")))
        }
        seconds => Ok(seconds),
    }
}

fn number_or<'de, D: Deserializer<'de>>(
    json: D,
    expected: &str,
    other_form: fn(&str) -> Option<u64>,
) -> Result<u64, D::Error> {
    let value = Value::deserialize(json)?;
    let from_text = value.as_str().and_then(|text| text.parse().ok().or_else(|| other_form(text)));
    value.as_u64().or(from_text).ok_or_else(|| {
        let found = printable_name(&value.to_string());
        Error::custom(format_args!("expected {expected}, found {found:.40}"))
    })
}

/// From `2017-12-05T14:58:54-0500`, as files saved before 2018 have it.
fn dated(text: &str) -> Option<u64> {
    let numbers = text.split(['-', 'T', ':']).map(|it| it.parse::<u16>().ok().map(u64::from));
    let [year @ 2015..2100, month @ 1..=12, day @ 1..=31, hour, minute, second, behind_utc] =
        numbers.collect::<Option<Vec<_>>>()?[..]
    else {
        return None;
    };
    // Years that start in March have their leap day last, and 153 days in every five months.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let days = 1461 * (year - 1968) / 4 + (153 * month + 2) / 5 + day - 672;
    Some(((24 * days + hour + behind_utc / 100) * 60 + minute + behind_utc % 100) * 60 + second)
}
