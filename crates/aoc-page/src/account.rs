//! Reads the pages about one player: their stars, their times, their boards and their id.
//!
//! A signed-out page looks like that of a player with nothing, so ask
//! [`is_signed_out`](crate::reply::is_signed_out) first.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::html::{Node, find, parse, select, text, words};
use crate::text::{capture, regex};

/// The seconds that stand for any time that the site gives as `>24h`.
pub const OVER_A_DAY: u32 = 86_400;

/// The stars of each day that `/YEAR` shows, or `None` if it is no whole calendar.
pub fn calendar(html: &str) -> Option<BTreeMap<u8, u8>> {
    let page = parse(html);
    let calendar = select(&page, ".calendar").find(|calendar| !calendar.after.is_empty())?;
    let mut days = BTreeMap::new();
    for node in calendar.inside {
        let day = capture(regex!(r"\bcalendar-day(\d+)"), node.attribute("class"));
        let Some(Ok(day)) = day.map(str::parse) else { continue };
        if node.opens(".calendar-verycomplete") {
            days.insert(day, 2);
        } else if node.opens("a") {
            days.insert(day, node.opens(".calendar-complete").into());
        } else {
            days.entry(day).or_insert(0);
        }
    }
    (!days.is_empty()).then_some(days)
}

/// Each year's stars, from `/YEAR/events`. `None` if it is no such page.
pub fn events(html: &str) -> Option<BTreeMap<u16, u8>> {
    let mut years = BTreeMap::new();
    for event in select(&parse(html), ".eventlist-event") {
        let year = capture(regex!(r"\[(\d+)\]"), &words(event.inside))?.parse().ok()?;
        let stars = find(event.inside, ".star-count").map_or("0".to_owned(), words);
        years.insert(year, stars.trim_end_matches('*').parse().ok()?);
    }
    (!years.is_empty()).then_some(years)
}

/// Each day's seconds from the unlock to each star, from `/YEAR/leaderboard/self`. `None` if a row cannot be read.
pub fn times(html: &str) -> Option<BTreeMap<u8, [Option<u32>; 2]>> {
    let page = parse(html);
    let table = find(&page, "article").and_then(|article| find(article, "pre")).unwrap_or_default();
    let mut days = BTreeMap::new();
    for line in text(table).lines() {
        let cells = line.split_whitespace().collect_vec();
        let Some(Ok(day)) = cells.first().map(|day| day.parse()) else { continue };
        // Until 2024, a rank and a score follow each time.
        let ([_, first, second] | [_, first, _, _, second, _, _]) = cells[..] else { return None };
        days.insert(day, [time(first)?, time(second)?]);
    }
    Some(days)
}

/// The ids of the boards that `/YEAR/leaderboard/private` links to, in its order.
pub fn boards(html: &str) -> Vec<u64> {
    let id = |node: &Node| {
        capture(regex!(r"/leaderboard/private/view/(\d+)"), node.attribute("href"))?.parse().ok()
    };
    parse(html).iter().filter_map(id).unique().collect()
}

/// The player's id, from `/settings`. It shows in their proof of ownership and anonymous name.
pub fn own_id(html: &str) -> Option<u64> {
    let page = parse(html);
    // The header has the player's name, which could be anything.
    let shown = words(find(&page, "main").unwrap_or(&page));
    let proof = capture(regex!(r"ownerproof-(\d+)"), &shown);
    proof.or(capture(regex!(r"\(anonymous user #(\d+)"), &shown))?.parse().ok()
}

/// `Some(None)` for a part that is unsolved.
fn time(cell: &str) -> Option<Option<u32>> {
    match cell {
        "-" => Some(None),
        ">24h" => Some(Some(OVER_A_DAY)),
        _ => {
            let (_, clock) = regex!(r"^(\d\d?):([0-5]\d):([0-5]\d)$").captures(cell)?.extract();
            let [hours, minutes, seconds] = clock.map(|digits| digits.parse::<u32>().ok());
            Some(Some(3600 * hours? + 60 * minutes? + seconds?))
        }
    }
}
