//! What the site's tasks are made of. Nothing here knows of a task.

pub mod account;
pub mod attempt;
pub mod client;
pub mod clock;
pub mod guesses;
pub mod pages;

/// For a step that the task can do without.
pub fn or_warn<T>(result: anyhow::Result<T>) -> Option<T> {
    let warn =
        |error| aoc_output::note(aoc_common::text::printable(&format!("warning: {error:#}")));
    result.map_err(warn).ok()
}
