//! A day's examples. docs/days.md describes their file.

mod example;
mod file;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use aoc_output::UsageError;

use crate::expected::Expected;
use crate::input;
pub use example::Example;
pub(crate) use example::refuse_todo;

/// The file of examples for `day` in the crate at `folder`, which need not exist.
pub fn file(folder: &Path, day: u8, is_one_of_many: bool) -> PathBuf {
    let numbered = folder.join("examples").join(format!("day{day}.toml"));
    if is_one_of_many || numbered.exists() { numbered } else { folder.join("examples.toml") }
}

/// The examples in that [`file()`], and then the one in `example.txt` if the day has that.
pub fn read(folder: &Path, day: u8, is_one_of_many: bool) -> Result<Vec<Example>> {
    let (own, plain) = (file(folder, day, is_one_of_many), folder.join("examples.toml"));
    ensure!(
        own == plain || file::read(&plain)?.unwrap_or_default().is_empty(),
        "{}: expected this crate's examples in examples/day<N>.toml; move these there",
        input::name(&plain)
    );
    let mut examples = file::read(&own)?.unwrap_or_default();
    if let Some(text) = text_file(folder).filter(|_| !is_one_of_many) {
        examples.push(Example {
            number: examples.len() + 1,
            place: input::name(&text),
            input: input::read(&text)?,
            answers: Expected::beside(&text)?,
            ..Example::default()
        });
    }
    Ok(examples)
}

/// Whether `file` has `example = []`, which says that the puzzle gives none.
pub fn says_none(file: &Path) -> bool {
    matches!(file::read(file), Ok(Some(examples)) if examples.is_empty())
}

/// The one of `examples` that `--example` names.
#[doc(hidden)]
pub fn numbered(examples: Vec<Example>, number: usize) -> Result<Example> {
    let why = match examples.len() {
        0 => format!("there is no example {number}: the day has no examples"),
        count => format!("expected an example from 1 to {count}, found {number}"),
    };
    Ok(examples.into_iter().find(|it| it.number == number).ok_or(UsageError(why))?)
}

/// The crate's `example.txt`, unless it is missing or empty.
pub fn text_file(folder: &Path) -> Option<PathBuf> {
    Some(folder.join("example.txt")).filter(|file| file.metadata().is_ok_and(|it| it.len() > 0))
}
