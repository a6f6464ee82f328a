//! Finds the session token wherever other tools keep it.

use std::path::PathBuf;
use std::{env, fmt};

use anyhow::{Context, Result, anyhow, ensure};
use aoc_harness::input;
use itertools::Itertools;

use super::folders;

const HOW_TO_GET_ONE: &str = "Sign in to the site in a browser, and copy the value of its \
    `session` cookie from the developer tools into AOC_SESSION or ~/.adventofcode.session";

/// It has no `Debug` and no `Display`, so it cannot be printed by accident.
pub struct Token {
    secret: String,
    source: Source,
    /// The sources with a different token, which this one hides.
    hidden: Vec<Source>,
}

enum Source {
    Variable(&'static str),
    File(PathBuf),
    CargoAoc(PathBuf),
}

/// Whether the user has set a token, usable or not.
pub fn has_token() -> bool {
    sources().any(|source| source.read().transpose().is_some())
}

impl Token {
    /// The first that is set. A later one may be another account's, so it never stands in.
    pub fn find() -> Result<Self> {
        let mut found = sources().filter_map(|source| Some((source.read().transpose()?, source)));
        let (secret, source) =
            found.next().with_context(|| format!("no token is set. {HOW_TO_GET_ONE}"))?;
        let differs = |other: &String| secret.as_ref().ok() != Some(other);
        let hidden = found.filter(|(other, _)| other.as_ref().is_ok_and(differs));
        let hidden = hidden.map(|(_, source)| source).collect_vec();
        match secret {
            Ok(secret) => Ok(Self { secret, source, hidden }),
            Err(error) => Err(anyhow!("unusable token: {error:#}. {}", advice(&source, &hidden))),
        }
    }

    pub fn cookie(&self) -> String {
        format!("session={}", self.secret)
    }

    /// `text` without the token, for anything that a server had a hand in.
    pub fn redact(&self, text: &str) -> String {
        // Anything shorter is no secret, and would match ordinary words and answers.
        if self.secret.len() < 8 { text.to_owned() } else { text.replace(&self.secret, "(token)") }
    }

    /// Where it came from, and what to do if it is bad.
    pub fn advice(&self) -> String {
        advice(&self.source, &self.hidden)
    }
}

fn advice(source: &Source, hidden: &[Source]) -> String {
    match hidden {
        [] => format!("It came from {source}. {HOW_TO_GET_ONE}"),
        _ => format!(
            "It came from {source}, which hides a different one in {}. To use that, clear {source}",
            hidden.iter().join(" and in ")
        ),
    }
}

fn sources() -> impl Iterator<Item = Source> {
    let aocd = ["AOCD_CONFIG_DIR", "AOCD_DIR"]
        .into_iter()
        .filter_map(env::var_os)
        .find(|folder| !folder.is_empty());
    let aocd = folders::typed(aocd.unwrap_or("~/.config/aocd".into()));
    let cargo_aoc = match env::consts::OS {
        "windows" => "gobanos/cargo-aoc/config/credentials.toml",
        "macos" => "com.github.gobanos.cargo-aoc/credentials.toml",
        _ => "cargo-aoc/credentials.toml",
    };
    [
        Some(Source::Variable("AOC_SESSION")),
        Some(Source::Variable("ADVENT_OF_CODE_SESSION")),
        folders::config().map(|config| Source::CargoAoc(config.join(cargo_aoc))),
        Some(Source::File(folders::typed("~/.adventofcode.session"))),
        folders::config().map(|config| Source::File(config.join("adventofcode.session"))),
        Some(Source::File(aocd.join("token"))),
    ]
    .into_iter()
    .flatten()
}

impl Source {
    /// `None` if it is absent or blank. No error quotes what it holds.
    fn read(&self) -> Result<Option<String>> {
        let bytes = match self {
            Self::Variable(name) => env::var_os(name).unwrap_or_default().into_encoded_bytes(),
            Self::File(file) | Self::CargoAoc(file) if file.exists() => input::read(file)?,
            _ => Vec::new(),
        };
        // Whitespace, byte-order marks and the zeros of UTF-16.
        if bytes.iter().all(|byte| b" \t\r\n\0\xef\xbb\xbf\xfe\xff".contains(byte)) {
            return Ok(None);
        }
        let mut text = aoc_common::text::decode(&bytes).ok().context("expected text")?;
        if let Self::CargoAoc(_) = self {
            let file = toml_span::parse(&text).ok();
            let session = file.as_ref().and_then(|file| file.pointer("/session")?.as_str());
            text = session.context("expected TOML with `session = \"..\"`")?.to_owned();
        }
        unwrap_paste(&text).map(|secret| Some(secret.to_owned()))
    }
}

/// The token within whatever was copied along with it, such as `Cookie: a=1; session="TOKEN"` or
/// `export AOC_SESSION=TOKEN`.
fn unwrap_paste(mut text: &str) -> Result<&str> {
    if text.contains('=') {
        let names_it =
            |&at: &usize| text[..at].trim_end().to_ascii_lowercase().ends_with("session");
        let equals = text.match_indices('=').map(|(at, _)| at).find(names_it);
        text = &text[equals.context("expected the token alone, or `session=TOKEN`")? + 1..];
    }
    let secret =
        text.split(|c: char| c.is_whitespace() || ";\"'".contains(c)).find(|word| !word.is_empty());
    let secret = secret.unwrap_or_default();
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    ensure!(!secret.is_empty() && secret.bytes().all(is_allowed), "expected letters and digits");
    Ok(secret)
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(name) => write!(f, "the variable {name}"),
            Self::File(file) | Self::CargoAoc(file) => write!(f, "{}", file.display()),
        }
    }
}
