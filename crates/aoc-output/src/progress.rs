//! The line that shows how far long work is. Every day has it, and indicatif would add a tenth to
//! the first build.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// Runs `work`. On a terminal, its [progress](aoc_common::progress) shows as a bar once it has
/// run for long enough to make someone wonder.
pub fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let mut bar = Bar { start: Instant::now(), due: Duration::from_millis(500), is_drawn: false };
    aoc_common::progress::listen(move |done, total| bar.update(done, total), work)
}

struct Bar {
    start: Instant,
    /// When to draw next, from the start.
    due: Duration,
    is_drawn: bool,
}

impl Bar {
    fn update(&mut self, done: u64, total: u64) {
        let spent = self.start.elapsed();
        if spent >= self.due {
            (self.due, self.is_drawn) = (spent + Duration::from_millis(100), true);
            draw(&line(spent, done, total));
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if self.is_drawn {
            draw("");
        }
    }
}

/// Spaces rub out the last line, and need no support from the terminal.
fn draw(line: &str) {
    _ = io::stderr().write_all(format!("\r{line:39}\r").as_bytes());
}

/// The time left goes by the pace since the work began.
fn line(spent: Duration, done: u64, total: u64) -> String {
    let share = (done as f64 / total as f64).min(1.0);
    let left = match (spent.as_secs_f64() * (1.0 - share) / share).ceil() as u64 {
        seconds @ 1..120 => format!("  {seconds}s left"),
        seconds @ 120..60_000 => format!("  {}m left", seconds / 60),
        _ => String::new(),
    };
    format!("[{:20}] {:3}%{left}", "=".repeat((20.0 * share) as usize), (100.0 * share) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_estimate_counts_the_work_before_the_bar() {
        let line = |done, total| line(Duration::from_millis(500), done, total);
        assert_eq!(line(0, 100), "[                    ]   0%");
        assert_eq!(line(1, 1024), "[                    ]   0%  8m left");
        assert_eq!(line(1, 8), "[==                  ]  12%  4s left");
        for (done, total) in [(100, 100), (101, 100), (0, 0)] {
            assert_eq!(line(done, total), "[====================] 100%");
        }
    }
}
