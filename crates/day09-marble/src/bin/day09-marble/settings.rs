//! The flags that describe a game.

use aoc_common::parse::Cursor;
use aoc_harness::UsageError;
use clap::Args;
use day09_marble::{Game, GameError, Rules};

#[derive(Args)]
pub struct Settings {
    /// How many play, up to 1000000
    #[arg(long, value_name = "N")]
    players: usize,
    /// The last marble, such as 71309, 1_000_000 or 1e12. Under rules of your own the limit is 5e7
    #[arg(long, value_name = "M", value_parser = large_number)]
    last: u64,
    /// Players keep the multiples of this
    #[arg(long, value_name = "K", default_value_t = Rules::STANDARD.keep_every())]
    keep_every: u64,
    /// They also remove the marble this far counter-clockwise
    #[arg(long, value_name = "B", default_value_t = Rules::STANDARD.step_back())]
    step_back: u64,
}

impl Settings {
    pub fn game(&self) -> Result<Game, UsageError> {
        let rules = Rules::new(self.keep_every, self.step_back).map_err(refused)?;
        Game::with_rules(self.players, self.last, rules).map_err(refused)
    }
}

/// Reads digits, which may be grouped as in an input, and then perhaps a power of ten.
fn large_number(text: &str) -> Result<u64, &'static str> {
    let read = || {
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let mut cursor = Cursor::new(digits);
        let number = cursor.number("").ok().filter(|_| cursor.is_at_end())?;
        let number = number.within(0..=u64::MAX, "").ok()?;
        number.checked_mul(10_u64.checked_pow(exponent.parse().ok()?)?)
    };
    read().ok_or("expected a whole number such as 71309 or 1e12, within the limit of 10^15")
}

pub fn refused(error: GameError) -> UsageError {
    UsageError(error.to_string())
}
