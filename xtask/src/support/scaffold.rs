//! Makes a day's crate from `xtask/template`.
//!
//! The template is a member of the workspace, written as day 1 of 2015. So the checks compile it,
//! and building it builds all that a new day depends on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use aoc_output::UsageError;

use super::date::Date;
use super::{files, tools};

/// The template's package.
pub const TEMPLATE: &str = "xtask-template";

const FILES: [&str; 5] = ["Cargo.toml", "build.rs", "src/lib.rs", "src/main.rs", "examples.toml"];

/// The package for a day called `name`, or else after its year.
pub fn package(date: Date, name: Option<&str>) -> Result<String, UsageError> {
    let year = date.year().to_string();
    let name = name.unwrap_or(&year);
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    if name.len() <= 40 && name.split('-').all(is_word) {
        return Ok(format!("day{:02}-{name}", date.day()));
    }
    let rule = "up to 40 lower-case letters and digits, with `-` between words";
    Err(UsageError(format!("expected a name of {rule}, found `{name}`")))
}

pub fn write(folder: &Path, package: &str, date: Date) -> Result<()> {
    let (year, day) = (date.year(), date.day());
    let metadata = format!("\n[package.metadata.aoc]\nyear = {year}\nday = {day}\n");
    for file in FILES {
        let text = template(file)?;
        let is_wanted = |item: &&str| date.parts().contains(&2) || !item.contains(", part2)]");
        let text = String::from_iter(text.split_inclusive("\n\n").filter(is_wanted))
            .replace("2015, day 1", &format!("{year}, day {day}"))
            .replace("2015/day/1", &format!("{year}/day/{day}"))
            .replace("year = 2015", &format!("year = {year}"))
            .replace("(day1", &format!("(day{day}"))
            .replace("publish = false\n", &metadata)
            .replace(TEMPLATE, package);
        files::write(&folder.join(file), text)?;
    }
    Ok(())
}

/// One of the template's files.
pub fn template(file: &str) -> Result<String> {
    let path = PathBuf::from_iter([tools::xtask_folder(), "template".as_ref(), file.as_ref()]);
    aoc_common::text::decode(&files::read(&path)?).with_context(|| files::shown(&path))
}
