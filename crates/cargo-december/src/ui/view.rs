//! What `stars` and `leaderboard` show: a table for people, or JSON for scripts.

use std::time::Duration;

use anyhow::Result;
use aoc_output::{Table, print};
use serde_json::Value;

use super::words::{QUIET, count, paint};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
}

pub struct View {
    pub title: String,
    pub table: Table<'static>,
    pub note: String,
    /// When the site sent it, in seconds since the Unix epoch.
    pub fetched: Option<u64>,
    /// An object, which gets the keys `format` and `fetched` too.
    pub json: Value,
}

impl View {
    pub fn print(self, format: Format, now: Duration) -> Result<()> {
        let Self { title, table, note, fetched, mut json } = self;
        if format == Format::Table {
            let table = table.fit(super::terminal::size().0 as u16);
            let age = fetched.map(|fetched| age(now.as_secs().saturating_sub(fetched)));
            let notes = format!("{note}\n{}", age.unwrap_or_default());
            return print(format!("{title}\n\n{table}\n\n{}", notes.trim()).trim_end());
        }
        (json["format"], json["fetched"]) = (1.into(), fetched.into());
        // Names stay exact for a script, and with escapes they cannot drive a terminal.
        let escape = |unit| match u8::try_from(unit) {
            Ok(byte @ ..0x7f) => char::from(byte).to_string(),
            _ => format!("\\u{unit:04x}"),
        };
        print(String::from_iter(format!("{json:#}").encode_utf16().map(escape)))
    }
}

/// How old a copy is, in the largest unit that has passed.
fn age(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|(size, _)| seconds >= *size);
    let ago = unit.map_or("just now".into(), |(size, unit)| count(seconds / size, unit) + " ago");
    paint(&QUIET, format_args!("Fetched {ago}. The site is asked once in 15 minutes."))
}
