//! Asks the site for a board, no more often than it allows, and for who the player is.

use anyhow::{Context, Result, anyhow, bail, ensure};
use aoc_page::board::Board;
use aoc_page::{account, reply};
use aoc_solve::inputs::verdicts::hash;
use aoc_solve::workspace::date::Date;

use super::cache::{self, Cache, Choices};
use crate::site::client::SiteLock;
use crate::site::freshness;

pub struct Request<'a> {
    pub lock: SiteLock<'a>,
    pub choices: &'a mut Choices,
    pub year: u16,
    pub id: u64,
    /// With one, the token is not sent.
    pub view_key: Option<String>,
}

impl Request<'_> {
    /// The latest copy of the board that there is.
    pub fn board(mut self) -> Result<Cache> {
        let name = format!("{}-{}.json", self.year, self.id);
        let mut cache: Cache = cache::read(self.lock.site, &name)?;
        let updated = self.update(&name, &mut cache);
        if let (Ok(()), Some(key)) = (&updated, self.view_key) {
            self.choices.view_keys.insert(self.id, key);
        }
        if cache.json.is_some() {
            self.choices.board = Some(self.id);
        }
        cache::write(&self.lock, &name, &cache)?;
        cache::write(&self.lock, cache::CHOICES, self.choices)?;
        freshness::or_cached(updated, cache.json.is_some())?;
        Ok(cache)
    }

    /// A request counts even if it fails, but another key or token may then be tried at once.
    fn update(&mut self, name: &str, cache: &mut Cache) -> Result<()> {
        let site = self.lock.site;
        let secret = match &self.view_key {
            Some(key) => hash(key.as_bytes()),
            None => hash(site.token()?.cookie().as_bytes()),
        };
        let now = site.clock.now()?.as_secs();
        if !freshness::is_due(Some(cache.asked), now)
            && cache.refused.iter().all(|refused| *refused == secret)
        {
            let Some(failure) = &cache.failure else { return Ok(()) };
            bail!("{failure}\nThat was the last reply, as a board is asked for once in 15 minutes");
        }

        // Noted first, in case we are killed.
        (cache.asked, cache.refused) = (now, vec![secret]);
        cache.failure = Some("the request was cut short".into());
        cache::write(&self.lock, name, cache)?;
        let reply = self.ask();
        cache.asked = site.clock.now()?.as_secs();
        cache.failure = reply.as_ref().err().map(|error| format!("{error:#}"));
        (cache.json, cache.fetched, cache.refused) = (Some(reply?), now, Vec::new());

        let player = &mut self.choices.player;
        if player.id.is_none() && site.token().is_ok() {
            let page = self.lock.page("/settings").context("your own row is not marked");
            player.id = aoc_output::or_warn(page).and_then(|page| account::own_id(&page));
        }
        Ok(())
    }

    /// The board's JSON.
    fn ask(&mut self) -> Result<String> {
        let (site, year, id) = (self.lock.site, self.year, self.id);
        let token = site.token().ok().filter(|_| self.view_key.is_none());
        // A reply may repeat the secret. One of under 8 characters would match ordinary words.
        let redact = |text: &str| match (token, &self.view_key) {
            (Some(token), _) => token.redact(text),
            (_, Some(key)) if key.len() >= 8 => text.replace(key, "(key)"),
            _ => text.into(),
        };
        let query =
            self.view_key.as_ref().map(|key| format!("?view_key={key}")).unwrap_or_default();
        let reply =
            self.lock.get(&format!("/{year}/leaderboard/private/view/{id}.json{query}"), token)?;
        let reply = reply.map_err(|failure| anyhow!(redact(&failure.why)))?;
        let (status, body) = (reply.status, redact(&String::from_utf8_lossy(&reply.body)));
        let board = Board::parse(&body);
        if status == 200 && (board.is_ok() || !reply::is_signed_out(&body)) {
            return board.map(|_| body).context("the site sent something other than a board");
        }

        // Neither of these says anything of the key, which a refusal would have us forget.
        ensure!(status <= 404, "the site did not send the board (status {status})");
        ensure!(!site.is_locked(Date::new(year, 1)?)?, "{year} has not begun");
        if let Some(refused) = &self.view_key {
            self.choices.view_keys.retain(|_, key| key != refused);
            bail!("no access to board {id}: its view key is wrong or withdrawn, and is forgotten");
        }
        // A dead token is refused just as a stranger is, but only the stranger gets their boards.
        let boards = boards(&mut self.lock, year)
            .context(format!("board {id} was refused, as it is with no access or a dead token"))?;
        bail!(
            "no access to board {id}: join it, or give a link with its view key. Your boards: {boards:?}\nFor another year, give --year"
        )
    }
}

/// The ids of the boards that the player is on.
pub fn boards(lock: &mut SiteLock, year: u16) -> Result<Vec<u64>> {
    Ok(account::boards(&lock.page(&format!("/{year}/leaderboard/private"))?))
}
