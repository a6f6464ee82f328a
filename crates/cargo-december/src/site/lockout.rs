//! Remembers the wait that the site asks of an account after an answer.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::client::Turn;
use crate::system::stored;

const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Lockout {
    /// Since the Unix epoch.
    start_millis: u64,
    millis: u64,
}

pub fn begin(turn: &Turn, wait: Duration) -> Result<()> {
    let [start_millis, millis] = [turn.site.clock.now()?, wait].map(|it| it.as_millis() as u64);
    stored::write(&file(turn)?, FORMAT, &Lockout { start_millis, millis })
}

/// How much of the wait is left, if any.
pub fn left(turn: &Turn) -> Result<Option<Duration>> {
    let Lockout { start_millis, millis } = stored::read(&file(turn)?, FORMAT)?;
    // After the clock has been set back there is no telling, and the site will say.
    let passed = turn.site.clock.now()?.checked_sub(Duration::from_millis(start_millis));
    let left = passed.map(|passed| Duration::from_millis(millis).saturating_sub(passed));
    Ok(left.filter(|left| !left.is_zero()))
}

fn file(turn: &Turn) -> Result<PathBuf> {
    turn.account_file("lockouts", "")
}
