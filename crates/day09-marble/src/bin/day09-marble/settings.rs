//! The file and the flags that describe a game.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use aoc_common::{parse, text};
use aoc_harness::{UsageError, input};
use clap::Args;
use day09_marble::{Game, GameError, Rules};

#[derive(Args)]
pub struct Settings {
    /// A puzzle input, or `-` for standard input. --players and --last replace its numbers
    file: Option<PathBuf>,
    /// How many play, up to 1e6
    #[arg(long, value_name = "N", value_parser = number::<usize>, required_unless_present = "file")]
    players: Option<usize>,
    /// The last marble, such as 71309, 1_000_000 or 2.5e7. Under rules of your own the limit is 5e7
    #[arg(long, value_name = "M", value_parser = number::<u64>, required_unless_present = "file")]
    last: Option<u64>,
    /// Players keep the multiples of this
    #[arg(long, value_name = "K", value_parser = number::<u64>)]
    #[arg(default_value_t = Rules::STANDARD.keep_every())]
    keep_every: u64,
    /// They also remove the marble this far counter-clockwise
    #[arg(long, value_name = "B", value_parser = number::<u64>)]
    #[arg(default_value_t = Rules::STANDARD.step_back())]
    step_back: u64,
}

impl Settings {
    pub fn game(&self) -> Result<Game> {
        let rules = Rules::new(self.keep_every, self.step_back).map_err(refused)?;
        let saved = self.file.as_deref().map(read).transpose()?;
        let players = self.players.or(saved.map(|game| game.players()));
        let last = self.last.or(saved.map(|game| game.last_marble()));
        let (players, last) =
            players.zip(last).context("expected a file, or --players and --last")?;
        Ok(Game::with_rules(players, last, rules).map_err(refused)?)
    }
}

pub fn refused(error: GameError) -> UsageError {
    UsageError(error.to_string())
}

fn read(file: &Path) -> Result<Game> {
    text::decode(&input::read(file)?).and_then(|text| text.parse()).context(input::name(file))
}

pub fn number<T: TryFrom<u64>>(text: &str) -> Result<T, &'static str> {
    parse::whole_number(text)
        .ok_or("expected a whole number such as 71309 or 2.5e7, within 64 bits")
}
