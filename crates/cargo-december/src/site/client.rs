//! The client of the Advent of Code site.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail, ensure};
use aoc_output::{note, or_warn};
use aoc_page::reply::{self, NoVerdict, Verdict};
use aoc_solve::{Date, Stored, Token, Workspace, files, folders, store};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::clock::{Clock, spell};
use super::http::{Address, Failure, Http, Response};
use super::refusal::{self, Lost, Unusable};
use crate::decide::Approved;

/// The least time between two requests, even from different commands.
const SPACING: Duration = Duration::from_secs(3);

/// The pause before each further try of a download. An answer is never sent twice.
const RETRIES: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(6)];

const CLOCK_ERROR: Duration = Duration::from_secs(40);

/// The file that holds the time of the last request, and whose lock is the right to make the next.
const LAST_REQUEST: &str = "last-request";

const NO_CONTACT: &str = "note: the site asks that tools say how to reach whoever runs them. To do \
    so, set AOC_CONTACT to an address; until then only the tool's name is sent. This is said once.";

pub struct Site {
    pub clock: Clock,
    http: Http,
    token: Result<Token, Unusable>,
    has_contact: bool,
    /// Where to remember things between commands: with the user's caches, or else with ours.
    pub cache: PathBuf,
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
        let users = folders::cache().map(|folder| folder.join("aoc-xtask"));
        let users = users.filter(|folder| files::open(&folder.join(LAST_REQUEST)).is_ok());
        Ok(Self {
            clock,
            http: Http::new(address, &agent).map_err(Unusable::because)?,
            token: Token::find().map_err(Unusable::because),
            has_contact: !contacts.is_empty(),
            cache: users.unwrap_or_else(|| workspace.target.join("aoc-xtask")),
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

    /// Like [`Self::lock`], but a day that has not unlocked is refused.
    pub fn lock_for(&self, date: Date) -> Result<SiteLock<'_>> {
        if self.is_locked(date)? {
            let left = spell(date.unlock().saturating_sub(self.clock.now()?));
            bail!(
                "it is locked for another {left}, until 05:00 UTC; `start` and `fetch --wait` wait for it"
            );
        }
        self.lock()
    }

    /// Waits until no other command is using the site.
    pub fn lock(&self) -> Result<SiteLock<'_>> {
        let pace = files::lock(&self.cache.join(LAST_REQUEST), Some("turn with the site"))?;
        Ok(SiteLock { site: self, pace })
    }

    /// How much is left, if any, of the wait that the site asked for after an answer.
    pub fn lockout(&self) -> Result<Option<Duration>> {
        let Lockout { start_millis, millis } = store::read(&self.account_file("lockouts", "")?)?;
        // After the clock has been set back there is no telling, and the site will say.
        let passed = self.clock.now()?.checked_sub(Duration::from_millis(start_millis));
        let left = passed.map(|passed| Duration::from_millis(millis).saturating_sub(passed));
        Ok(left.filter(|left| !left.is_zero()))
    }

    fn begin_lockout(&self, wait: Duration) -> Result<()> {
        let [start_millis, millis] = [self.clock.now()?, wait].map(|it| it.as_millis() as u64);
        store::write(&self.account_file("lockouts", "")?, &Lockout { start_millis, millis })
    }

    /// Whether the site is known to have sent this input to this token.
    pub fn gave_input(&self, date: Date, input: &[u8]) -> bool {
        self.receipt(date, input).is_ok_and(|receipt| receipt.exists())
    }

    /// An empty file, which is there if the site sent `input`.
    fn receipt(&self, date: Date, input: &[u8]) -> Result<PathBuf> {
        self.account_file("sent", &format!("{date} {}", aoc_solve::sha256(input)))
    }

    /// A file about the token's account, named by a hash from which neither the token nor the
    /// `subject` can be had.
    fn account_file(&self, folder: &str, subject: &str) -> Result<PathBuf> {
        let name = aoc_solve::sha256(format!("{} {subject}", self.token()?.cookie()).as_bytes());
        Ok(self.cache.join(folder).join(name.replace(':', "-")))
    }

    /// Fails if `page` is what the site shows to someone who has not signed in.
    pub fn require_signed_in(&self, page: &[u8]) -> Result<()> {
        let token = self.token()?;
        ensure!(
            !reply::is_signed_out(&self.text_of(page)),
            refusal::signed_out("it sent its sign-in page", token)
        );
        Ok(())
    }

    fn text_of(&self, page: &[u8]) -> String {
        refusal::redact(&String::from_utf8_lossy(page), self.token().ok())
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Lockout {
    /// Since the Unix epoch.
    start_millis: u64,
    millis: u64,
}

impl Stored for Lockout {}

/// The sole use of the site, for as long as this lives.
pub struct SiteLock<'a> {
    pub site: &'a Site,
    pace: File,
}

impl SiteLock<'_> {
    /// The input, exactly as it was sent, once it is known to be one.
    pub fn input(&mut self, date: Date) -> Result<Vec<u8>> {
        self.site.token()?;
        let bytes = self.download(date, "/input")?;
        self.site.require_signed_in(&bytes)?;
        aoc_common::text::decode(&bytes).context("the site sent no input")?;
        // Without a receipt the input is only asked for again.
        _ = files::write(&self.site.receipt(date, &bytes)?, "");
        Ok(bytes)
    }

    /// The puzzle's page, as far as the token opens it. Part 1 needs none.
    pub fn puzzle(&mut self, date: Date) -> Result<String> {
        Ok(self.site.text_of(&self.download(date, "")?))
    }

    /// The page at `path`, such as `/2024/events`, as the token's account sees it. It is asked for
    /// once, so that whoever has a kept copy does not wait.
    pub fn page(&mut self, path: &str) -> Result<String> {
        let response = self.request(path, Some(self.site.token()?), None)?;
        self.signed_in_page(response)
    }

    /// Sends an answer once. Gives the verdict, and how long to wait before another.
    pub fn answer(&mut self, approved: &Approved) -> Result<(Verdict, Option<Duration>)> {
        let token = self.site.token().ok();
        let (verdict, wait) = reply::verdict(&self.post(approved)?)
            .map_err(|NoVerdict(text)| anyhow!(refusal::quote(&text, token)).context(Lost))?;
        wait.map(|wait| or_warn(self.site.begin_lockout(wait)));
        Ok((verdict, wait))
    }

    /// The only request that changes anything, which is why it takes only what has been approved.
    pub fn post(&mut self, approved: &Approved) -> Result<String> {
        let path = path(approved.content().0, "/answer");
        let response = self.request(&path, Some(self.site.token()?), Some(approved))?;
        let may_be_judged = match &response {
            Ok(response) => response.status >= 500,
            Err(failure) => failure.may_have_arrived,
        };
        let page = self.signed_in_page(response);
        if may_be_judged { page.context(Lost) } else { page.context("not judged") }
    }

    fn signed_in_page(&self, response: Result<Response, Failure>) -> Result<String> {
        let page = refusal::body(response, self.site.token().ok())?;
        self.site.require_signed_in(&page).map(|()| self.site.text_of(&page))
    }

    /// Tries again after a fault that may pass. Just after the unlock, it also does so for as long
    /// as our clock may be ahead of the site's.
    fn download(&mut self, date: Date, page: &str) -> Result<Vec<u8>> {
        let (path, token, clock) = (path(date, page), self.site.token().ok(), &self.site.clock);
        let mut pauses = RETRIES.into_iter();
        loop {
            let response = self.request(&path, token, None)?;
            let may_pass = response.as_ref().map_or_else(|it| it.may_pass, |it| it.status >= 500);
            if response.as_ref().is_ok_and(refusal::is_still_locked)
                && clock.now()? < date.unlock() + CLOCK_ERROR
            {
                note("The site has not unlocked it yet; trying again.");
            } else if may_pass && let Some(pause) = pauses.next() {
                note(format_args!("{path}: that failed; trying again in {}", spell(pause)));
                clock.sleep(pause)?;
            } else {
                return refusal::body(response, token);
            }
        }
    }

    /// One request, in its turn. It posts the `answer` if there is one.
    pub fn request(
        &mut self,
        path: &str,
        token: Option<&Token>,
        answer: Option<&Approved>,
    ) -> Result<Result<Response, Failure>> {
        let Site { clock, http, has_contact, cache, .. } = self.site;
        let told = cache.join("told-of-contact");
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

        let form = answer.map(Approved::content).map(|(_, part, answer)| {
            form_urlencoded::Serializer::new(format!("level={part}"))
                .append_pair("answer", answer)
                .finish()
        });
        // Before, in case we are killed; after, because the site counts from when it answered.
        self.note_time()?;
        let response = http.send(path, token, form.as_deref());
        _ = self.note_time();
        Ok(response)
    }

    fn note_time(&mut self) -> Result<()> {
        self.pace.rewind()?;
        Ok(write!(self.pace, "{:20}", self.site.clock.now()?.as_millis())?)
    }
}

fn path(date: Date, page: &str) -> String {
    format!("/{}/day/{}{page}", date.year(), date.day())
}

/// How to reach whoever answers for the tool, as far as they have chosen to say.
fn contacts(workspace: &Workspace) -> Result<String> {
    let manifest = crate::crates::manifest(workspace)?;
    let package = manifest.get("workspace").and_then(|workspace| workspace.get("package"));
    let repository = package.and_then(|package| package.get("repository")?.as_str());
    let contact = env::var("AOC_CONTACT").unwrap_or_default();
    let contacts = [env!("CARGO_PKG_REPOSITORY"), repository.unwrap_or_default(), contact.trim()];
    let contacts = contacts.into_iter().dedup().filter(|contact| !contact.is_empty()).collect_vec();
    // A header holds only printable ASCII.
    Ok(contacts.join("; ").replace(|c| !matches!(c, ' '..='~'), "?"))
}
