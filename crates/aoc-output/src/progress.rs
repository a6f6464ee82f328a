//! The bar that shows how far long work is.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

/// Runs `work`. On a terminal, its [progress](aoc_common::progress) shows as a bar once it has
/// run for long enough to make someone wonder.
pub fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    if io::stderr().is_terminal() { aoc_common::progress::listen(listener(), work) } else { work() }
}

fn listener() -> Box<dyn FnMut(u64, u64)> {
    const PATIENCE: Duration = Duration::from_millis(500);
    let start = Instant::now();
    let mut bar = None;
    Box::new(move |done, total| {
        if start.elapsed() > PATIENCE {
            let bar = bar.get_or_insert_with(|| new_bar(done, total));
            bar.set_length(total);
            bar.set_position(done);
            bar.set_message(time_left(start.elapsed(), done, total));
        }
    })
}

fn new_bar(done: u64, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:40}] {percent:>3}%  {msg}")
        .expect("the template is valid")
        .progress_chars("=> ");
    let bar = ProgressBar::new(total).with_style(style).with_position(done);
    bar.with_finish(ProgressFinish::AndClear)
}

/// By the pace since the work began. indicatif's own estimate starts from nothing, with the bar.
fn time_left(spent: Duration, done: u64, total: u64) -> String {
    let seconds = spent.as_secs_f64() * total.saturating_sub(done) as f64 / done as f64;
    match Duration::try_from_secs_f64(seconds.ceil()) {
        Ok(left) if (1.0..1e9).contains(&left.as_secs_f64()) => {
            format!("{:#} left", HumanDuration(left))
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_estimate_counts_the_work_before_the_bar() {
        let left = |done| time_left(Duration::from_millis(500), done, 100);
        assert_eq!([0, 2, 99, 100].map(left), ["", "25s left", "1s left", ""]);
    }
}
