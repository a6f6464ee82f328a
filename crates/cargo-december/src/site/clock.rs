//! The time, and waiting.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use anyhow::Result;
use aoc_output as output;

use aoc_solve::files;

pub enum Clock {
    System,
    /// For tests: a file of milliseconds since the Unix epoch, which sleeping adds to.
    File(PathBuf),
}

impl Clock {
    /// A test's clock skips every pause, so only a stand-in on this machine may be used with one.
    pub fn new(is_loopback: bool) -> Self {
        match env::var_os("AOC_TEST_CLOCK") {
            Some(file) if is_loopback => Self::File(file.into()),
            _ => Self::System,
        }
    }

    /// The time since the Unix epoch, which no time zone affects.
    pub fn now(&self) -> Result<Duration> {
        Ok(match self {
            Self::System => SystemTime::UNIX_EPOCH.elapsed()?,
            Self::File(file) => Duration::from_millis(fs::read_to_string(file)?.trim().parse()?),
        })
    }

    pub fn sleep(&self, time: Duration) -> Result<()> {
        match self {
            Self::System => thread::sleep(time),
            Self::File(file) => files::write(file, (self.now()? + time).as_millis().to_string())?,
        }
        Ok(())
    }

    pub fn count_down(&self, what: &str, end: Duration) -> Result<()> {
        let left = || anyhow::Ok(end.saturating_sub(self.now()?));
        let line = |left| format!("{what} in {}", spell(left));
        let is_terminal = io::stderr().is_terminal();
        if !is_terminal {
            output::note(line(left()?));
        }
        // Short sleeps, each after a look at the clock, stay right when a laptop is suspended.
        let tick = Duration::from_secs(if is_terminal { 1 } else { 30 });
        while !left()?.is_zero() {
            output::status(&line(left()?));
            self.sleep(left()?.min(tick))?;
        }
        output::status("");
        Ok(())
    }
}

/// A length of time such as `3m 30s`, rounded up to a second.
pub fn spell(time: Duration) -> impl Display {
    humantime::format_duration(Duration::from_secs(time.as_millis().div_ceil(1000) as u64))
}
