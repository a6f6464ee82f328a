//! The values that a run gives to [`aoc_common::param`].

use aoc_records::{Record, Status};

/// Parses `--param NAME=VALUE`.
pub fn parse(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let pair = pair.map(|(name, value)| (name.trim().to_owned(), value.to_owned()));
    pair.ok_or("expected NAME=VALUE, such as width=11")
}

/// Fails the answers in `records` if none of those runs read one of `params`, as a misspelt name
/// would otherwise leave the real value in force.
pub fn require_read(params: &[(String, String)], records: &mut [&mut Record]) {
    let is_read = |name: &&String| records.iter().any(|record| record.params_read.contains(name));
    let unread = params.iter().map(|(name, _)| name).filter(|name| !is_read(name));
    let unread = Vec::from_iter(unread.map(|name| format!("`{name}`")));
    if unread.is_empty() {
        return;
    }
    let why = format!("nothing read the parameter {}", unread.join(" or "));
    for record in records {
        match record.status {
            Status::Ok => record.fail(Status::Error, &why),
            Status::Wrong | Status::Panicked => {
                record.message.get_or_insert_default().push_str(&format!("; {why}"));
            }
            _ => {}
        }
    }
}
