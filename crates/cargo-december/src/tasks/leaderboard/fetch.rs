//! Asks the site for a board, no more often than it allows, and for who the player is.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use aoc_page::board::Board;
use aoc_page::{account, reply};
use itertools::Itertools;

use super::memory::{self, Kept, Player};
use crate::site::client::SiteLock;
use crate::site::clock::spell;
use aoc_output::warn;
use aoc_solve::inputs::verdicts;
use aoc_solve::workspace::date::Date;

/// The least number of seconds between two requests for a board, by the site's own rule.
pub const INTERVAL: u64 = 15 * 60;

pub struct Request<'a> {
    pub year: u16,
    pub id: u64,
    /// With one, the token is not sent.
    pub view_key: Option<&'a str>,
}

pub struct Outcome {
    /// The latest copy that there is, and when it was fetched.
    pub board: Result<(Board, u64)>,
    pub is_new: bool,
    /// Whether the site turned down the request's key or token.
    pub is_refused: bool,
}

/// A request counts even if it fails. Only a refusal lets another key or token be tried at once.
pub fn board(lock: &mut SiteLock, request: &Request) -> Result<Outcome> {
    let name = format!("{}-{}.json", request.year, request.id);
    let mut kept: Kept = memory::read(lock, &name)?;
    let now = lock.site.clock.now()?.as_secs();
    // After a clock is set back, the wait starts again, so that it ends.
    kept.asked = kept.asked.min(now);
    let wait = INTERVAL.saturating_sub(now - kept.asked);
    let secret = match request.view_key {
        Some(key) => Ok(key.to_owned()),
        None => lock.site.token().map(|token| token.cookie()),
    };
    let secret = secret.map(|secret| verdicts::hash(secret.as_bytes()));

    let mut is_new = false;
    let failure = match &secret {
        Ok(hash) if wait == 0 || !kept.refused.is_empty() && !kept.refused.contains(hash) => {
            let refused = std::mem::take(&mut kept.refused);
            // Noted first, in case we are killed.
            (kept.asked, kept.failure) = (now, Some("the last request was cut short".to_owned()));
            memory::write(lock, &name, &kept)?;
            kept.failure = match ask(lock, request) {
                Ok(Some(json)) => {
                    (kept.json, kept.fetched, is_new) = (Some(json), now, true);
                    None
                }
                Ok(None) => {
                    kept.refused = if wait == 0 { Vec::new() } else { refused };
                    kept.refused.push(hash.clone());
                    Some(why_refused(lock, request)?)
                }
                Err(error) => Some(format!("{error:#}")),
            };
            kept.asked = lock.site.clock.now()?.as_secs();
            kept.failure.clone()
        }
        Ok(_) => kept.failure.as_ref().map(|failure| {
            let wait = spell(Duration::from_secs(wait));
            format!("{failure}\nA board is asked for once in 15 minutes, so try again in {wait}")
        }),
        Err(why) => (wait == 0 || kept.json.is_none()).then(|| why.to_string()),
    };
    memory::write(lock, &name, &kept)?;

    if let (Some(failure), Some(_)) = (&failure, &kept.json) {
        warn(format_args!("showing the kept board: {failure}"));
    }
    let json = kept.json.ok_or_else(|| anyhow!(failure.unwrap_or_default()));
    let board = json.and_then(|json| Ok((Board::parse(&json)?, kept.fetched)));
    Ok(Outcome { board, is_new, is_refused: secret.is_ok_and(|it| kept.refused.contains(&it)) })
}

/// Learns the player's boards, and their name.
pub fn boards(lock: &mut SiteLock, year: u16, player: &mut Player) -> Result<()> {
    let page = lock.page(&list_path(year))?;
    (player.boards, player.name) = (account::boards(&page), account::own_name(&page));
    Ok(())
}

/// Members can share a name, so the id is better to go by.
pub fn identity(lock: &mut SiteLock, year: u16, player: &mut Player) -> Result<()> {
    player.id = lock.page("/settings").ok().and_then(|page| account::own_id(&page));
    if player.id.is_none() && player.name.is_none() { boards(lock, year, player) } else { Ok(()) }
}

/// The board's JSON, or `None` if it is refused. A reply may repeat the key, so none is quoted.
fn ask(lock: &mut SiteLock, &Request { year, id, view_key }: &Request) -> Result<Option<String>> {
    let token = lock.site.token().ok().filter(|_| view_key.is_none());
    let redact = |text: &str| {
        let text = token.map_or_else(|| text.to_owned(), |token| token.redact(text));
        // As with a token, anything shorter would match ordinary words and numbers.
        view_key.iter().filter(|key| key.len() >= 8).fold(text, |it, key| it.replace(key, "(key)"))
    };
    let query = view_key.map(|key| format!("?view_key={key}")).unwrap_or_default();
    let reply = lock.get(&format!("{}/view/{id}.json{query}", list_path(year)), token)?;
    let reply = reply.map_err(|failure| anyhow!(redact(&failure.why)))?;
    let body = redact(&String::from_utf8_lossy(&reply.body));
    match reply.status {
        200 if !body.trim_start().starts_with('{') && reply::is_signed_out(&body) => Ok(None),
        200 => {
            let board =
                Board::parse(&body).context("the site sent something other than a board")?;
            ensure!(
                board.year == year,
                "expected the board of {year}, found that of {}",
                board.year
            );
            Ok(Some(body))
        }
        // That says nothing of the key, which a refusal would have us forget.
        300..=404 if lock.site.is_locked(Date::new(year, 1)?)? => bail!("{year} has not begun"),
        300..=404 => Ok(None),
        status => bail!("the site did not send the board (status {status})"),
    }
}

/// A dead token is refused just as a stranger is, but only the stranger gets the list of boards.
fn why_refused(lock: &mut SiteLock, &Request { year, id, view_key }: &Request) -> Result<String> {
    let no_access = format!("no access to board {id}");
    if view_key.is_some() {
        return Ok(format!("{no_access}: its view key is wrong or withdrawn, and is not kept"));
    }
    let token = lock.site.token()?;
    let list = lock.get(&list_path(year), Some(token))?.ok();
    let list = list.map(|it| (it.status, String::from_utf8_lossy(&it.body).into_owned()));
    let dead = format!("the site did not accept the token. {}", token.advice());
    Ok(match list {
        Some((status, page))
            if matches!(status, 300..=399 | 401) || reply::is_signed_out(&page) =>
        {
            dead
        }
        Some((200, page)) => {
            let boards = account::boards(&page);
            let yours =
                if boards.is_empty() { "none".to_owned() } else { boards.iter().join(", ") };
            format!("{no_access}: join it, or give a link with its view key. Your boards: {yours}")
        }
        _ => format!("either you have {no_access}, or {dead}"),
    })
}

fn list_path(year: u16) -> String {
    format!("/{year}/leaderboard/private")
}
