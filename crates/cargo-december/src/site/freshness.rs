//! When the site is asked again for what is cached, and what happens if it does not answer. Stars
//! and leaderboards both go by this. Moments are in seconds since the Unix epoch.

use anyhow::{Context, Result};

/// The least number of seconds between two requests for one thing. For a board, the site asks this.
const INTERVAL: u64 = 15 * 60;

/// Whether what was last `asked` for may be asked for again. It may if the clock has been set back.
pub fn is_due(asked: Option<u64>, now: u64) -> bool {
    asked.and_then(|asked| now.checked_sub(asked)).is_none_or(|age| age >= INTERVAL)
}

/// Where there is a cached copy to go on with, a failed `update` is only a warning.
pub fn or_cached(update: Result<()>, has_copy: bool) -> Result<()> {
    if !has_copy {
        return update;
    }
    aoc_output::or_warn(update.context("using the cached copy"));
    Ok(())
}
