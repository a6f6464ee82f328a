//! The bar that shows how far long work is. Every day has it, and indicatif would add a tenth to
//! the first build.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use aoc_common::progress;

use crate::print::status;

/// Names a file to keep the bar in, for a parent process that shows it in its own way.
pub const PROGRESS_FILE: &str = "AOC_PROGRESS";

/// Runs `work`. On a terminal, its [`progress`] shows as a bar once it has
/// run for long enough to make someone wonder.
pub fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    let file = env::var_os(PROGRESS_FILE);
    if file.is_none() && !io::stderr().is_terminal() {
        return work();
    }
    let show = move |bar: &str| match &file {
        Some(file) => _ = fs::write(file, bar),
        None => status(bar),
    };
    progress::begin();
    thread::scope(|scope| {
        let (working, signals) = mpsc::sync_channel(0);
        scope.spawn(move || {
            let (mut pace, mut wait) = (Pace::new(), Duration::from_millis(300));
            _ = signals.recv();
            while signals.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                show(
                    &progress::latest().map(|(done, all)| pace.bar(done, all)).unwrap_or_default(),
                );
                wait = Duration::from_millis(100);
            }
            status("");
        });
        // The work may be timed, so it waits for that thread to have started.
        _ = working.send(());
        work()
    })
}

/// The time left goes by the pace since the count began.
struct Pace {
    start: Instant,
    share: f64,
}

impl Pace {
    fn new() -> Self {
        Self { start: Instant::now(), share: 0.0 }
    }

    fn bar(&mut self, done: u64, total: u64) -> String {
        let share = (done as f64 / total as f64).min(1.0);
        // Threads report a little out of order, but a long way back is a new count.
        if share < self.share / 2.0 {
            self.start = Instant::now();
        }
        self.share = share;
        bar(self.start.elapsed(), share)
    }
}

fn bar(spent: Duration, share: f64) -> String {
    let left = match (spent.as_secs_f64() * (1.0 - share) / share).ceil() as u64 {
        seconds @ 1..120 => format!("  {seconds}s left"),
        seconds @ 120..7200 => format!("  {}m left", seconds / 60),
        seconds @ 7200..36_000_000 => format!("  {}h left", seconds / 3600),
        _ => String::new(),
    };
    format!("[{:20}] {:3}%{left}", "=".repeat((20.0 * share) as usize), (100.0 * share) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_estimate_counts_the_work_before_the_bar() {
        let bar = |share| bar(Duration::from_millis(500), share);
        assert_eq!(bar(0.0), "[                    ]   0%");
        assert_eq!(bar(1.0 / 1024.0), "[                    ]   0%  8m left");
        assert_eq!(bar(0.125), "[==                  ]  12%  4s left");
        for done in [100, 101] {
            assert_eq!(Pace::new().bar(done, 100), "[====================] 100%");
        }
    }
}
