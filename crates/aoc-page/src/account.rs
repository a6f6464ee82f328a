//! Reads the pages about one player: their stars, their times, their boards and who they are.
//!
//! A signed-out page looks like that of a player with nothing, so ask
//! [`is_signed_out`](crate::reply::is_signed_out) first.

use std::collections::{BTreeMap, BTreeSet};

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::html::{Kind, Page, one_line};

/// A day of the calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Door {
    /// Not open yet.
    Locked,
    /// Open, with 0, 1 or 2 stars.
    Open(u8),
}

/// How long after the puzzle's unlock a star was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    /// Within a day.
    Seconds(u32),
    /// The site says no more than `>24h`.
    OverADay,
}

/// The days that `/YEAR` shows, or `None` if it is no whole calendar.
pub fn calendar(html: &str) -> Option<BTreeMap<u8, Door>> {
    let tokens = tokens(html);
    let opens = |it: &Token| matches!(it, Token::StartTag(tag) if has_class(tag, "calendar"));
    let closes = |it: &Token| matches!(it, Token::EndTag(tag) if *tag.name == b"pre");
    let inside = &tokens[tokens.iter().position(opens)?..];
    let mut days = BTreeMap::new();
    // The last `</pre>`, because 2018 has a second picture within the first.
    for token in &inside[..inside.iter().rposition(closes)?] {
        let Token::StartTag(tag) = token else { continue };
        let day = classes(tag).find_map(|it| it.strip_prefix("calendar-day")?.parse().ok());
        let Some(day) = day else { continue };
        if *tag.name == b"a" {
            let marks = [("calendar-verycomplete", 2), ("calendar-complete", 1)];
            let mark = marks.into_iter().find(|(class, _)| has_class(tag, class));
            days.insert(day, Door::Open(mark.map_or(0, |(_, stars)| stars)));
        } else {
            days.entry(day).or_insert(Door::Locked);
        }
    }
    (!days.is_empty()).then_some(days)
}

/// Each year's stars, from `/YEAR/events`. `None` if it is no such page.
pub fn events(html: &str) -> Option<BTreeMap<u16, u8>> {
    let tokens = tokens(html);
    let year = |event: &[Token]| {
        let year = text(event).split_once('[')?.1.split_once(']')?.0.parse().ok()?;
        let count = elements(event, "star-count").next();
        let stars = count.map_or(Ok(0), |it| text(it).trim_end_matches('*').parse());
        Some((year, stars.ok()?))
    };
    let years: BTreeMap<_, _> =
        elements(&tokens, "eventlist-event").map(year).collect::<Option<_>>()?;
    (!years.is_empty()).then_some(years)
}

/// Each day's time for each part, from `/YEAR/leaderboard/self`. `None` if a row cannot be read.
pub fn times(html: &str) -> Option<BTreeMap<u8, [Option<Time>; 2]>> {
    let page = Page::parse(html);
    let blocks = page.articles.iter().flat_map(|article| &page.blocks[article.blocks.clone()]);
    let table = String::from_iter(blocks.filter(|it| it.kind == Kind::Code).map(|it| it.text()));
    let mut days = BTreeMap::new();
    for line in table.lines() {
        let words = Vec::from_iter(line.split_whitespace());
        let Some(Ok(day)) = words.first().map(|day| day.parse()) else { continue };
        // Until 2024, a rank and a score follow each time.
        let ([_, first, second] | [_, first, _, _, second, _, _]) = words[..] else { return None };
        days.insert(day, [time(first)?, time(second)?]);
    }
    Some(days)
}

/// The ids of the boards that `/YEAR/leaderboard/private` links to, in its order.
pub fn boards(html: &str) -> Vec<u64> {
    let id = |token: &Token| {
        let Token::StartTag(tag) = token else { return None };
        leading_number(attribute(tag, "href").split_once("/leaderboard/private/view/")?.1)
    };
    let mut seen = BTreeSet::new();
    tokens(html).iter().filter_map(id).filter(|id| seen.insert(*id)).collect()
}

/// The player's id, from `/settings`. It shows in their proof of ownership and anonymous name.
pub fn own_id(html: &str) -> Option<u64> {
    let page = Page::parse(html);
    // The header has the player's name, which could be anything.
    let words = one_line(&page.blocks[page.main.unwrap_or(0..page.blocks.len())]);
    let after = |sign| leading_number(words.split_once(sign)?.1);
    ["ownerproof-", "(anonymous user #"].into_iter().find_map(after)
}

/// The player's name as boards show it, from the header of any page.
pub fn own_name(html: &str) -> Option<String> {
    let tokens = tokens(html);
    let user = elements(&tokens, "user").next()?;
    let before_badges = user.split(|it| matches!(it, Token::StartTag(_))).next()?;
    Some(crate::board::printable_name(&text(before_badges))).filter(|name| !name.is_empty())
}

/// `Some(None)` for a part that is unsolved.
fn time(word: &str) -> Option<Option<Time>> {
    let numbers = word.split(':').map(|it| it.parse::<u8>().ok().map(u32::from));
    match (word, &Vec::from_iter(numbers)[..]) {
        ("-", _) => Some(None),
        (">24h", _) => Some(Some(Time::OverADay)),
        (_, &[Some(hours), Some(minutes @ ..60), Some(seconds @ ..60)]) => {
            Some(Some(Time::Seconds(3600 * hours + 60 * minutes + seconds)))
        }
        _ => None,
    }
}

fn leading_number(text: &str) -> Option<u64> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn tokens(html: &str) -> Vec<Token> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let tokens = Tokenizer::new_with_emitter(html, emitter).flatten();
    tokens.filter(|it| !matches!(it, Token::Error(_))).collect()
}

/// What each element of `class` holds, up to the first end tag of its name or the next of its class.
fn elements<'a>(tokens: &'a [Token], class: &'a str) -> impl Iterator<Item = &'a [Token]> {
    let opens = move |it: &Token| matches!(it, Token::StartTag(tag) if has_class(tag, class));
    tokens.chunk_by(move |_, next| !opens(next)).filter_map(move |chunk| match chunk {
        [Token::StartTag(start), rest @ ..] if opens(&chunk[0]) => {
            rest.split(|it| matches!(it, Token::EndTag(end) if end.name == start.name)).next()
        }
        _ => None,
    })
}

fn text(tokens: &[Token]) -> String {
    let texts = tokens.iter().filter_map(|token| match token {
        Token::String(text) => Some(String::from_utf8_lossy(text)),
        _ => None,
    });
    String::from_iter(texts).trim().to_owned()
}

fn has_class(tag: &StartTag<()>, class: &str) -> bool {
    classes(tag).any(|it| it == class)
}

fn classes(tag: &StartTag<()>) -> impl Iterator<Item = &str> {
    attribute(tag, "class").split_ascii_whitespace()
}

fn attribute<'a>(tag: &'a StartTag<()>, name: &str) -> &'a str {
    tag.attributes.get(name.as_bytes()).and_then(|it| str::from_utf8(it).ok()).unwrap_or("")
}
