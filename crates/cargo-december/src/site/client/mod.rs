//! The client of the Advent of Code site.

mod http;
mod refusal;

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};
use aoc_output::note;
use aoc_page::reply::{self, NoVerdict, Verdict};
use http::{Address, Client};
pub use http::{Failure, Response};
use itertools::Itertools;
use refusal::StillLocked;
pub use refusal::{Lost, Unusable};

use super::clock::{Clock, spell};
use crate::inputs::verdicts;
use crate::system::token::Token;
use crate::system::{files, folders};
use crate::workspace::Workspace;
use crate::workspace::date::Date;

/// The least time between two requests, even from different commands.
const SPACING: Duration = Duration::from_secs(3);

/// The pause before each further try of a download. An answer is never sent twice.
const RETRIES: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(6)];

const CLOCK_ERROR: Duration = Duration::from_secs(40);

const NO_CONTACT: &str = "note: the site asks that tools say how to reach whoever runs them. To do \
    so, set AOC_CONTACT to an address; until then only the tool's name is sent. This is said once.";

pub struct Site {
    pub clock: Clock,
    client: Client,
    token: Result<Token, Unusable>,
    has_contact: bool,
    /// Where to remember things between commands: with the user's caches, or else with ours.
    caches: Vec<PathBuf>,
}

impl Site {
    /// Makes no request, and needs no token.
    pub fn new(workspace: &Workspace) -> Result<Self> {
        let address = Address::from_environment().map_err(Unusable::because)?;
        let clock = Clock::new(address.is_loopback());
        let contacts = contacts(workspace)?;
        let tool = concat!("cargo-december/", env!("CARGO_PKG_VERSION"));
        let agent =
            if contacts.is_empty() { tool.to_owned() } else { format!("{tool} ({contacts})") };
        let folders = folders::cache().into_iter().chain([workspace.target.clone()]);
        Ok(Self {
            clock,
            client: Client::new(address, &agent).map_err(Unusable::because)?,
            token: Token::find().map_err(Unusable::because),
            has_contact: !contacts.is_empty(),
            caches: folders.map(|folder| folder.join("aoc-xtask")).collect(),
        })
    }

    pub fn token(&self) -> Result<&Token, Unusable> {
        self.token.as_ref().map_err(Unusable::clone)
    }

    pub fn is_locked(&self, date: Date) -> Result<bool> {
        Ok(self.clock.now()? < date.unlock())
    }

    pub fn wait_for(&self, date: Date) -> Result<()> {
        if self.is_locked(date)? {
            // A little late, in case this clock is ahead of the site's.
            self.clock
                .count_down(&format!("{date} unlocks"), date.unlock() + Duration::from_secs(2))?;
        }
        Ok(())
    }

    /// Waits until no other command is using the site. A day that is still locked is refused.
    pub fn visit(&self, date: Date) -> Result<Visit<'_>> {
        if self.is_locked(date)? {
            let left = spell(date.unlock().saturating_sub(self.clock.now()?));
            bail!(
                "it is locked for another {left}, until 05:00 UTC; `start` and `fetch --wait` wait for it"
            );
        }
        Ok(Visit { date, turn: self.turn()? })
    }

    /// Waits until no other command is using the site.
    pub fn turn(&self) -> Result<Turn<'_>> {
        let mut turn = Err(anyhow!("there is nowhere to keep the time of the last request"));
        for cache in &self.caches {
            turn = turn.or_else(|_| {
                let pace = files::lock(&cache.join("last-request"), Some("turn with the site"))?;
                Ok(Turn { site: self, cache: cache.clone(), pace })
            });
        }
        turn
    }
}

/// The sole use of the site, for as long as this lives.
pub struct Turn<'a> {
    pub site: &'a Site,
    /// The folder of what is remembered between commands.
    pub cache: PathBuf,
    pace: File,
}

/// A turn that is about one day.
pub struct Visit<'a> {
    pub date: Date,
    pub turn: Turn<'a>,
}

impl Visit<'_> {
    /// The input, exactly as it was sent, once it is known to be one.
    pub fn input(&mut self) -> Result<Vec<u8>> {
        let token = self.turn.site.token()?;
        let bytes = refusal::signed_in(self.get("/input")?, token)?;
        aoc_common::text::decode(&bytes).context("the site sent no input")?;
        // Without a receipt the input is only asked for again.
        _ = files::write(&self.receipt(&bytes)?, "");
        Ok(bytes)
    }

    /// Whether the site is known to have sent this input to this token.
    pub fn has_sent(&self, input: &[u8]) -> bool {
        self.receipt(input).is_ok_and(|receipt| receipt.exists())
    }

    /// An empty file, which is there if the site sent `input`.
    fn receipt(&self, input: &[u8]) -> Result<PathBuf> {
        self.turn.account_file("sent", &format!("{} {}", self.date, verdicts::key(input)))
    }

    /// The puzzle's page, as far as the token opens it. Part 1 needs none.
    pub fn page(&mut self) -> Result<String> {
        let page = String::from_utf8_lossy(&self.get("")?).into_owned();
        Ok(self.turn.site.token().map_or(page.clone(), |token| token.redact(&page)))
    }

    /// Fails if `page` is what the site shows to someone who has not signed in.
    pub fn require_signed_in(&self, page: &str) -> Result<()> {
        refusal::signed_in(page.into(), self.turn.site.token()?).map(drop)
    }

    /// Sends an answer once. Gives the verdict, and how long to wait before another.
    pub fn answer(&mut self, part: u8, answer: &str) -> Result<(Verdict, Option<Duration>)> {
        let token = self.turn.site.token()?;
        let form = [("level", &*part.to_string()), ("answer", answer)];
        let response = self.turn.request(&self.path("/answer"), Some(token), Some(&form))?;
        let may_be_judged = match &response {
            Ok(response) => response.status >= 500,
            Err(failure) => failure.may_have_arrived,
        };
        let page =
            refusal::body(response, Some(token)).and_then(|it| refusal::signed_in(it, token));
        let page = if may_be_judged { page.context(Lost)? } else { page.context("not judged")? };
        reply::verdict(&token.redact(&String::from_utf8_lossy(&page)))
            .map_err(|NoVerdict(text)| anyhow!(refusal::quote(&text, Some(token))).context(Lost))
    }

    /// Just after the unlock, it tries again for as long as our clock may be ahead of the site's.
    fn get(&mut self, page: &str) -> Result<Vec<u8>> {
        let (clock, last_try) = (&self.turn.site.clock, self.date.unlock() + CLOCK_ERROR);
        loop {
            match self.turn.download(&self.path(page)) {
                Err(error) if error.is::<StillLocked>() && clock.now()? < last_try => {
                    note("The site has not unlocked it yet; trying again.");
                }
                result => return result,
            }
        }
    }

    fn path(&self, page: &str) -> String {
        format!("/{}/day/{}{page}", self.date.year(), self.date.day())
    }
}

impl Turn<'_> {
    /// A file about the token's account, named by a hash from which neither the token nor the
    /// `subject` can be had.
    pub fn account_file(&self, folder: &str, subject: &str) -> Result<PathBuf> {
        let name = verdicts::key(format!("{} {subject}", self.site.token()?.cookie()).as_bytes());
        Ok(self.cache.join(folder).join(name.replace(':', "-")))
    }

    /// The page at `path`, such as `/2024/events`, as the token's account sees it. It is asked for
    /// once, so that whoever has a kept copy does not wait. It posts `form` if there is one.
    pub fn ask(&mut self, path: &str, form: Option<&[(&str, &str)]>) -> Result<String> {
        let token = self.site.token()?;
        let page = refusal::body(self.request(path, Some(token), form)?, Some(token))?;
        Ok(token.redact(&String::from_utf8_lossy(&refusal::signed_in(page, token)?)))
    }

    /// Tries again after a fault that may pass.
    fn download(&mut self, path: &str) -> Result<Vec<u8>> {
        let token = self.site.token().ok();
        let mut response = self.request(path, token, None)?;
        for pause in RETRIES {
            if !response
                .as_ref()
                .map_or_else(|failure| failure.may_pass, |reply| reply.status >= 500)
            {
                break;
            }
            note(format_args!("{path}: that failed; trying again in {}", spell(pause)));
            self.site.clock.sleep(pause)?;
            response = self.request(path, token, None)?;
        }
        refusal::body(response, token)
    }

    /// One request, in its turn. It posts `form` if there is one.
    pub fn request(
        &mut self,
        path: &str,
        token: Option<&Token>,
        form: Option<&[(&str, &str)]>,
    ) -> Result<Result<Response, Failure>> {
        let Site { clock, client, has_contact, .. } = self.site;
        let told = self.cache.join("told-of-contact");
        if !has_contact && !told.exists() {
            note(NO_CONTACT);
            _ = fs::write(told, "");
        }

        let mut last = String::new();
        self.pace.rewind()?;
        // An unreadable time is as good as none.
        _ = self.pace.read_to_string(&mut last);
        let last = Duration::from_millis(last.trim().parse().unwrap_or(0));
        // A clock that has been set back must not make us wait any longer.
        clock.sleep((last + SPACING).saturating_sub(clock.now()?).min(SPACING))?;

        // Before, in case we are killed; after, because the site counts from when it answered.
        self.note_time()?;
        let response = client.send(path, token, form);
        _ = self.note_time();
        Ok(response)
    }

    fn note_time(&mut self) -> Result<()> {
        self.pace.rewind()?;
        Ok(write!(self.pace, "{:20}", self.site.clock.now()?.as_millis())?)
    }
}

/// How to reach whoever answers for the tool, as far as they have chosen to say.
fn contacts(workspace: &Workspace) -> Result<String> {
    let manifest = workspace.manifest()?;
    let package = manifest.get("workspace").and_then(|workspace| workspace.get("package"));
    let repository = package.and_then(|package| package.get("repository")?.as_str());
    let contact = env::var("AOC_CONTACT").unwrap_or_default();
    let contacts = [env!("CARGO_PKG_REPOSITORY"), repository.unwrap_or_default(), contact.trim()];
    let contacts =
        Vec::from_iter(contacts.into_iter().dedup().filter(|contact| !contact.is_empty()));
    // A header holds only printable ASCII.
    Ok(contacts.join("; ").replace(|c| !matches!(c, ' '..='~'), "?"))
}
