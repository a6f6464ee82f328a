//! The client of the Advent of Code site.

mod clock;
mod folders;
mod http;
pub mod reply;
mod token;

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fmt};

use anyhow::{Context, Result, anyhow, bail};
use aoc_common::text::printable;
use aoc_harness::output;

use crate::date::Date;
use crate::files;
use crate::workspace::Workspace;
use clock::Clock;
pub use clock::spell;
use http::{Address, Client, Failure, Response};
use reply::{NoVerdict, Verdict};
use token::Token;
pub use token::has_token;

/// The least time between two requests, even from different commands.
const SPACING: Duration = Duration::from_secs(3);

/// The pause before each further try of a download. An answer is never sent twice.
const RETRIES: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(6)];

/// A fault that any other day would meet too, so that asking for one would be no use.
#[derive(Debug)]
pub struct Unusable(String);

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unusable {}

/// The pages of one unlocked day.
pub struct Site {
    date: Date,
    clock: Clock,
    client: Client,
    token: Token,
    /// Where to keep the time of the last request: with the user's caches, or else with ours.
    pace_files: Vec<PathBuf>,
}

impl Site {
    /// Makes no request. A locked day is refused or, with `wait`, waited for.
    pub fn open(workspace: &Workspace, date: Date, wait: bool) -> Result<Self> {
        let unusable = |error: anyhow::Error| Unusable(format!("{error:#}"));
        let address = Address::from_environment().map_err(unusable)?;
        let clock = Clock::new(address.is_loopback());
        let locked_for = date.unlock().saturating_sub(clock.now()?);
        if !locked_for.is_zero() && !wait {
            let left = spell(locked_for);
            bail!("it is locked for another {left}, until 05:00 UTC; `fetch --wait` waits for it");
        }

        let token = Token::find().map_err(unusable)?;
        let client = Client::new(address, &user_agent(workspace)?).map_err(unusable)?;
        if !locked_for.is_zero() {
            // A little late, in case this clock is ahead of the site's.
            clock.count_down(date, date.unlock() + Duration::from_secs(2))?;
        }
        let folders = folders::cache().into_iter().chain([workspace.target.clone()]);
        let pace_files = folders.map(|folder| folder.join("aoc-xtask/last-request")).collect();
        Ok(Self { date, clock, client, token, pace_files })
    }

    /// Waits until no other command is using the site.
    pub fn visit(&self) -> Result<Visit<'_>> {
        let mut pace = Err(anyhow!("there is nowhere to keep the time of the last request"));
        for file in &self.pace_files {
            pace = pace.or_else(|_| files::lock(file));
        }
        Ok(Visit { site: self, pace: pace? })
    }

    fn signed_out(&self, sign: impl fmt::Display) -> anyhow::Error {
        anyhow!(Unusable(format!(
            "the site did not accept the token ({sign}). {}",
            self.token.advice()
        )))
    }

    /// The body of a reply with status 200, or what any other reply means.
    fn body(&self, response: Result<Response, Failure>) -> Result<Vec<u8>> {
        let unusable = |why: String| anyhow!(Unusable(self.token.redact(&why)));
        let Response { status, body } = response.map_err(|failure| unusable(failure.why))?;
        let text = String::from_utf8_lossy(&body);
        match status {
            200 if reply::is_signed_out(&text) => Err(self.signed_out("it sent its sign-in page")),
            200 => Ok(body),
            300..=399 => Err(self.signed_out(format_args!("it redirected, with status {status}"))),
            400 | 401 | 403 => Err(self.signed_out(format_args!("status {status}"))),
            404 if text.contains("before it unlocks") => {
                bail!("the site says that it has not unlocked yet; check this machine's clock")
            }
            404 => bail!("the site has no such day (status 404)"),
            429 => Err(unusable("the site asks for fewer requests (status 429); try later".into())),
            500 => Err(unusable(format!(
                "the site failed (status 500), which a malformed token can also cause. {}",
                self.token.advice()
            ))),
            _ => Err(unusable(format!("the site answered with status {status}"))),
        }
    }
}

/// The sole use of the site, for as long as this lives.
pub struct Visit<'a> {
    site: &'a Site,
    pace: File,
}

impl Visit<'_> {
    /// The input, exactly as it was sent, once it is known to be one.
    pub fn input(&mut self) -> Result<Vec<u8>> {
        let bytes = self.get("/input")?;
        aoc_common::text::decode(&bytes).context("the site sent no input")?;
        Ok(bytes)
    }

    /// The answers that the site has accepted, from part 1 on.
    pub fn accepted_answers(&mut self) -> Result<Vec<String>> {
        let page = self.get("")?;
        reply::accepted_answers(&self.site.token.redact(&String::from_utf8_lossy(&page)))
            .context("the site sent something other than the puzzle's page")
    }

    /// Sends an answer once. Gives the verdict, and how long to wait before another.
    pub fn answer(&mut self, part: u8, answer: &str) -> Result<(Verdict, Option<Duration>)> {
        const UNSURE: &str = "no verdict came back, so nothing is recorded";
        let form = [("level", &*part.to_string()), ("answer", answer)];
        let response = self.request("/answer", Some(&form))?;
        let page = self.site.body(response).context(UNSURE)?;
        // Redacted before and after, as markup may split a token and an excerpt may cut one.
        let token = &self.site.token;
        reply::verdict(&token.redact(&String::from_utf8_lossy(&page))).map_err(|NoVerdict(text)| {
            let start = String::from_iter(token.redact(&text).chars().take(200));
            anyhow!("{UNSURE}: the site said `{}`", printable(&start))
        })
    }

    fn get(&mut self, page: &str) -> Result<Vec<u8>> {
        let mut response = self.request(page, None)?;
        for pause in RETRIES {
            if !response
                .as_ref()
                .map_or_else(|failure| failure.may_pass, |reply| reply.status >= 500)
            {
                break;
            }
            output::note(format_args!(
                "{}: that failed; trying again in {}",
                self.site.date,
                spell(pause)
            ));
            self.site.clock.sleep(pause)?;
            response = self.request(page, None)?;
        }
        self.site.body(response)
    }

    fn request(
        &mut self,
        page: &str,
        form: Option<&[(&str, &str)]>,
    ) -> Result<Result<Response, Failure>> {
        let Site { date, clock, client, token, .. } = self.site;
        let mut last = String::new();
        self.pace.rewind()?;
        // An unreadable time is as good as none.
        _ = self.pace.read_to_string(&mut last);
        let last = Duration::from_millis(last.trim().parse().unwrap_or(0));
        // A clock that has been set back must not make us wait any longer.
        clock.sleep((last + SPACING).saturating_sub(clock.now()?).min(SPACING))?;

        // Before, in case we are killed; after, because the site counts from when it answered.
        self.note_time()?;
        let response =
            client.send(&format!("/{}/day/{}{page}", date.year(), date.day()), token, form);
        _ = self.note_time();
        Ok(response)
    }

    fn note_time(&mut self) -> Result<()> {
        self.pace.rewind()?;
        Ok(write!(self.pace, "{:20}", self.site.clock.now()?.as_millis())?)
    }
}

/// Names the tool, and whoever answers for it if they have said how to reach them.
fn user_agent(workspace: &Workspace) -> Result<String> {
    let manifest = workspace.manifest()?;
    let package = manifest.get("workspace").and_then(|workspace| workspace.get("package"));
    let repository = package.and_then(|package| package.get("repository")?.as_str());
    let contact = env::var("AOC_CONTACT").unwrap_or_default();
    let contacts = [repository.unwrap_or_default(), contact.trim()];
    let contacts = Vec::from_iter(contacts.into_iter().filter(|contact| !contact.is_empty()));

    let tool = concat!("aoc-xtask/", env!("CARGO_PKG_VERSION"));
    // A header holds only printable ASCII.
    let contacts = contacts.join("; ").replace(|c| !matches!(c, ' '..='~'), "?");
    Ok(if contacts.is_empty() { tool.to_owned() } else { format!("{tool} ({contacts})") })
}
