//! What the player types or pastes to name a board.

use anyhow::{Context, Result};
use aoc_output::UsageError;
use regex_lite::Regex;

/// An id, a join code or an address. Its host is ignored, and never contacted. So is a
/// query, unless it may be a misspelt view key.
const FORMS: &str = r#"(?x)
    ^ [\s<"']*
    (?: (?: .*? / )?? (?<year> \d{4} ) /leaderboard/private/view/ )?
    (?<id> \d{1,19} )
    (?: -\w+ | \.json | / )?
    (?: \? (?: .* [&;] )? view_key= (?<key> [\w-]+ ) (?: [&;] .* )?
      | \? [^_]* )?
    (?: \# .* )?
    [\s>"']* $"#;

/// It has no `Debug`, so that the key cannot be printed by accident.
#[derive(Default)]
pub struct Link {
    pub id: Option<u64>,
    pub year: Option<u16>,
    /// It opens the board to anyone, with no token.
    pub view_key: Option<String>,
}

impl Link {
    pub fn parse(text: &str) -> Result<Self> {
        // Some terminals put a backslash before each `?` and `=` that is pasted.
        let text = text.replace('\\', "");
        // The error does not repeat the text, as a join code and a view key are both secrets.
        let found = Regex::new(FORMS)?.captures(&text).context(UsageError(
            "expected a board's id, its join code such as 77-0a1b2c3d, or its address, which has \
             /leaderboard/private/view/ID in it"
                .into(),
        ))?;
        Ok(Self {
            id: Some(found["id"].parse()?),
            year: found.name("year").and_then(|year| year.as_str().parse().ok()),
            view_key: found.name("key").map(|key| key.as_str().into()),
        })
    }
}
