//! Boards from the site, which is asked no more often than it allows.
//!
//! What is remembered has view keys and people's names in it, so it lies with the user's caches and
//! never with the inputs, which some players commit. Only the holder of the site's lock writes it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use aoc_page::board::Board;
use aoc_page::{account, reply};
use aoc_solve::{Date, Stored, files, sha256, store};
use serde::{Deserialize, Serialize};

use crate::site::{Site, SiteLock, freshness};

const FOLDER: &str = "boards";
const CHOICES: &str = "choices.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Choices {
    /// The board that was shown last.
    pub board: Option<u64>,
    pub view_keys: BTreeMap<u64, String>,
    pub player: Player,
}

/// What is known of the account behind a token.
#[derive(Default, Serialize, Deserialize)]
pub struct Player {
    token_hash: String,
    pub id: Option<u64>,
}

/// One year of one board. Moments are in seconds since the Unix epoch.
#[derive(Default, Serialize, Deserialize)]
pub struct Cache {
    /// When it was last asked for, whatever came of that.
    asked: u64,
    failure: Option<String>,
    /// The hash of the token or key with which that failed.
    refused: Vec<String>,
    pub fetched: u64,
    pub json: Option<String>,
}

impl Stored for Choices {}
impl Stored for Cache {}

impl Choices {
    /// What is remembered, less what belongs to another token than today's.
    pub fn read(site: &Site) -> Result<Self> {
        let mut choices: Self = read(site, CHOICES)?;
        if let Ok(token_hash) = site.token().map(|token| sha256(token.cookie().as_bytes()))
            && token_hash != choices.player.token_hash
        {
            choices.player = Player { token_hash, id: None };
        }
        Ok(choices)
    }
}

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
        let mut cache: Cache = read(self.lock.site, &name)?;
        let updated = self.update(&name, &mut cache);
        if let (Ok(()), Some(key)) = (&updated, self.view_key) {
            self.choices.view_keys.insert(self.id, key);
        }
        if cache.json.is_some() {
            self.choices.board = Some(self.id);
        }
        write(&self.lock, &name, &cache)?;
        write(&self.lock, CHOICES, self.choices)?;
        freshness::or_cached(updated, cache.json.is_some())?;
        Ok(cache)
    }

    /// A request counts even if it fails, but another key or token may then be tried at once.
    fn update(&mut self, name: &str, cache: &mut Cache) -> Result<()> {
        let site = self.lock.site;
        let secret = match &self.view_key {
            Some(key) => sha256(key.as_bytes()),
            None => sha256(site.token()?.cookie().as_bytes()),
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
        write(&self.lock, name, cache)?;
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
        let reply = self.lock.request(
            &format!("/{year}/leaderboard/private/view/{id}.json{query}"),
            token,
            None,
        )?;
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

fn read<T: Stored>(site: &Site, name: &str) -> Result<T> {
    store::read(&site.cache.join(FOLDER).join(name))
}

fn write(lock: &SiteLock, name: &str, content: &impl Stored) -> Result<()> {
    let folder = lock.site.cache.join(FOLDER);
    // A home folder can be a repository too.
    files::write(&folder.join(".gitignore"), "*\n")?;
    #[cfg(unix)]
    std::fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    store::write(&folder.join(name), content)
}
