//! What the player types or pastes to name a board.

use anyhow::Result;
use aoc_output::UsageError;

/// It has no `Debug`, so that the key cannot be printed by accident.
#[derive(Clone)]
pub struct Link {
    pub id: u64,
    pub year: Option<u16>,
    /// It opens the board to anyone, with no token.
    pub view_key: Option<String>,
}

impl Link {
    /// Takes an id, or an address that ends in one. Its host is ignored, and never contacted.
    pub fn parse(text: &str) -> Result<Self, UsageError> {
        // No error repeats the text, which may have a key in it.
        let refuse = |what: &str| UsageError(format!("expected {what}"));
        let text = text.trim().trim_matches(['<', '>', '"', '\'']);
        // Some terminals put a backslash before each `?` and `=` that is pasted.
        let text = text.split('#').next().unwrap_or(text).replace('\\', "");
        let (path, query) = text.split_once('?').unwrap_or((&text, ""));
        let (start, id) = path.split_once("/leaderboard/private/view/").unwrap_or(("", path));
        let id = id.trim_end_matches('/').trim_end_matches(".json").parse().map_err(|_| {
            refuse("a board's id, such as 123456, or its link, with /leaderboard/private/view/ID")
        })?;
        let view_key = query.split(['&', ';']).find_map(|pair| pair.strip_prefix("view_key="));
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        if view_key.is_some_and(|key| key.is_empty() || !key.bytes().all(is_allowed)) {
            return Err(refuse("letters and digits after `view_key=`"));
        }
        let year = start.rsplit('/').next().and_then(|year| year.parse().ok());
        Ok(Self { id, year, view_key: view_key.map(str::to_owned) })
    }
}
