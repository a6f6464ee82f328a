//! Reads a private leaderboard's JSON, and works out the points that each star gave.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::UNIX_EPOCH;

use itertools::Itertools;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::text::one_line;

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
#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "a member")]
pub struct Member {
    /// The site's number for them.
    #[serde(skip)]
    pub id: u64,
    /// Exactly as the file has it. Show [`label`](Self::label) in its place.
    pub name: Option<String>,
    /// From 1. Equal scores share one.
    #[serde(skip)]
    pub rank: usize,
    /// The site's `local_score`.
    #[serde(rename = "local_score", deserialize_with = "number")]
    pub score: u64,
    /// By day and part.
    #[serde(rename = "completion_day_level", deserialize_with = "stars")]
    pub stars: Stars,
}

type Stars = BTreeMap<(u8, u8), Star>;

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
    pub fn parse(json: &str) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        #[serde(expecting = "an object with `event` and `members`")]
        struct File {
            event: Number,
            owner_id: Option<Number>,
            members: BTreeMap<u64, Member>,
        }

        let File { event: Number(year), owner_id, members } = serde_json::from_str(json)?;
        let expected_year = |_| Error::custom(format!("expected a year, found {year}"));
        let year = year.try_into().map_err(expected_year)?;
        let mut members = members.into_iter().map(|(id, it)| Member { id, ..it }).collect_vec();
        award_points(year, &mut members);
        rank(&mut members);
        Ok(Self { year, owner: owner_id.map(|id| id.0), members })
    }
}

impl Member {
    /// What the site calls them, as one line of printable text.
    pub fn label(&self) -> String {
        let name = self.name.as_deref().map(one_line).filter(|name| !name.is_empty());
        name.unwrap_or_else(|| format!("(anonymous user #{})", self.id))
    }

    /// The points of one day's stars.
    pub fn points(&self, day: u8) -> usize {
        self.stars.range((day, 1)..=(day, 2)).map(|(_, star)| star.points).sum()
    }
}

fn award_points(year: u16, members: &mut [Member]) {
    let most = members.len();
    // What each member's points fall short of their score by.
    let mut owed = members.iter().map(|member| i128::from(member.score)).collect_vec();
    let mut races = BTreeMap::<_, Vec<_>>::new();
    for (who, member) in members.iter_mut().enumerate() {
        for (place, star) in &mut member.stars {
            races.entry(place).or_default().push((who, star));
        }
    }
    races.retain(|(day, _), _| !UNSCORED.contains(&(year, *day)));
    // Files from before 2023 have no `star_index`, so a tie goes to whoever is owed more without
    // that star. This is known only in the second pass, once the other stars have their points.
    for _pass in 0..2 {
        for race in races.values_mut() {
            race.sort_by_key(|(who, star)| {
                (star.won, star.star_index, Reverse(owed[*who] + star.points as i128))
            });
            for (ahead, (who, star)) in race.iter_mut().enumerate() {
                owed[*who] += star.points as i128;
                star.points = most - ahead;
                owed[*who] -= star.points as i128;
            }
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
    scalar(json, "a whole number", |text| text.parse().ok())
}

fn moment<'de, D: Deserializer<'de>>(json: D) -> Result<u64, D::Error> {
    scalar(json, "a time in seconds since 1970", |text| {
        // Past the year 2286, a script has turned it into milliseconds.
        text.parse().ok().or_else(|| dated(text)).filter(|&seconds| seconds < 10_000_000_000)
    })
}

/// Reads a value from its text, whether or not that is in quotes.
fn scalar<'de, D: Deserializer<'de>>(
    json: D,
    expected: &str,
    parse: fn(&str) -> Option<u64>,
) -> Result<u64, D::Error> {
    let found = serde_json::Value::deserialize(json)?.to_string();
    parse(found.trim_matches('"')).ok_or_else(|| {
        Error::custom(format!("expected {expected}, found {:.40}", one_line(&found)))
    })
}

/// From `2017-12-05T14:58:54-0500`, as files saved before 2018 have it.
fn dated(text: &str) -> Option<u64> {
    let (local, behind_utc) = text.rsplit_once('-')?;
    let local = humantime::parse_rfc3339_weak(local).ok()?.duration_since(UNIX_EPOCH).ok()?;
    let behind_utc = u64::from(behind_utc.parse::<u16>().ok()?);
    Some(local.as_secs() + behind_utc / 100 * 3600 + behind_utc % 100 * 60)
}

fn stars<'de, D: Deserializer<'de>>(json: D) -> Result<Stars, D::Error> {
    let mut stars = Stars::new();
    for (day, parts) in BTreeMap::<u8, BTreeMap<u8, Star>>::deserialize(json)? {
        for (part, star) in parts {
            if !matches!((day, part), (1..=25, 1..=2)) {
                return Err(Error::custom(format!(
                    "expected days 1 to 25 of two parts, found a star for day {day}, part {part}"
                )));
            }
            stars.insert((day, part), star);
        }
    }
    Ok(stars)
}
