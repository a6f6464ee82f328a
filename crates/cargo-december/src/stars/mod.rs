//! The player's stars.

use anyhow::{Result, bail};

use crate::site::client::{Site, Visit};
use crate::workspace::Workspace;
use crate::workspace::date::Date;

/// The day of `year` to play next.
pub fn next_day(_workspace: &Workspace, _site: &Site, year: u16) -> Result<Date> {
    bail!("the stars of {year} are not known")
}

/// Notes that the player has at least this many `stars` on `date`.
pub fn record(_workspace: &Workspace, _date: Date, _stars: u8) -> Result<()> {
    Ok(())
}

/// Once part 1 of a year's last day is accepted: claims its other star, or says what that needs.
pub fn last_star(_workspace: &Workspace, _visit: &mut Visit) -> Result<()> {
    Ok(())
}
