//! The layouts in which each part is an ordinary function: a module for each day, the fspoettel
//! template, and a crate or a binary for each day.
//!
//! They differ only in where a day's number stands in a path, which [`DAY`] describes. Every
//! crate stays one crate, and its days become modules of its library.

mod examples;
mod functions;
mod source;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use aoc_output::UsageError;
use aoc_solve::{inputs::file_of, system::files::is_rust, workspace::date::Date};
use itertools::Itertools;
pub use source::switch_off;

use super::inputs::Input;
use super::plan::{Layout, Plan};
use super::private::{looks_like_an_example, looks_like_an_input};
use super::project::{Day, Project};
use super::read::{capture, is_match, regex, relative, text_of};
use crate::cli::Import;

/// Where a day's number stands. The first of these to match decides.
const DAY: [&str; 2] = [
    // A module, a binary or a crate for each day: `src/day3.rs`, `src/bin/d03.rs`, `day-03/`.
    r"(?i)(?:day|(?:\b|_)d)[-_ /]?(\d\d?)(?:\D|$)",
    // The fspoettel template, and any data: `src/bin/03.rs`, `data/examples/03-2.txt`, `input3.txt`.
    r"(?i)(?:^|/)(?:input|example|sample|test|puzzle|problem|dec|aoc)?[-_]*(\d\d?)(?:\D|$)",
];
/// Such as `2024`, `year2024` or `aoc24/`, but not a day's own `aoc24.rs`.
const YEAR: &str = r"(?i)(?:20|(?:\by|aoc[-_]?))(1[5-9]|[23]\d)([^\d.]|$)";
/// These have a day's number, but are neither its solution nor its input.
const BESIDE_THE_POINT: &str = r"(?i)(^|/)(\.|benches/|tests/.*\.rs$)|output|answer|\.(md|json)$";

pub fn find(project: &Project, args: &Import) -> Result<Option<Plan>> {
    let dated = files_by_date(project, args.year)?;
    let (mut crates, mut inputs) = (Vec::new(), Vec::new());
    for mut krate in project.crates.clone() {
        for (&date, files) in &dated {
            let sources = files.iter().filter(|file| is_rust(file) && krate.holds(file));
            let Some(file) = sources.max_by_key(|file| functions::rank(file)) else { continue };
            let (examples, input) = examples_and_input(project, files);
            if let Some(input) = input {
                inputs.push(Input::read(input, relative("".as_ref(), file_of(date)))?);
            }
            let file = relative(&krate.folder, file);
            krate.days.insert(date, Day { file, examples, trouble: None });
        }
        let Some(first) = krate.days.keys().next() else { continue };
        let year = first.year();
        ensure!(
            krate.days.keys().all(|date| date.year() == year),
            UsageError(format!("{} has several years: choose one with `--year`", krate.name))
        );
        krate.name = match krate.days.len() {
            1 => format!("day{:02}-{year}", first.day()),
            _ => format!("advent-{year}"),
        };
        crates.push(krate);
    }
    let layout =
        Layout { wire_up: source::wire_up, is_foreign: true, keeps_broken: true, provided: "^$" };
    let plan = Plan { layout, label: "imported".into(), crates, inputs, settled: Vec::new() };
    Ok(Some(plan).filter(|plan| !plan.crates.is_empty()))
}

/// The files whose paths have the number of a day, of the `wanted` year or else of any.
fn files_by_date(project: &Project, wanted: Option<u16>) -> Result<BTreeMap<Date, Vec<PathBuf>>> {
    let Project { folder, files, .. } = project;
    let hints = [
        relative(&folder.with_file_name(""), folder),
        text_of(folder.join(".cargo/config.toml")),
        text_of(folder.join("Cargo.toml"))
            .lines()
            .filter(|line| line.starts_with("name"))
            .collect(),
        text_of(folder.join("README.md")).lines().take(3).collect(),
        files.iter().map(|file| relative(folder, file)).join("\n"),
    ];
    let usual = wanted.or(year_in(&hints.join("\n")));
    let mut dated = BTreeMap::<_, Vec<_>>::new();
    for file in files {
        let path = relative(folder, file);
        let Some(day) = day_in(&path) else { continue };
        let unknown = UsageError("cannot tell its year: add `--year`".into());
        let year = year_in(&path).or(usual).context(unknown)?;
        if let Ok(date) = Date::new(year, day)
            && wanted.unwrap_or(year) == year
            && !is_match(BESIDE_THE_POINT, &path)
        {
            dated.entry(date).or_default().push(file.clone());
        }
    }
    Ok(dated)
}

fn day_in(path: &str) -> Option<u8> {
    let path = regex(YEAR).replace_all(path, "$2");
    DAY.iter().find_map(|pattern| capture(pattern, &path)?.parse().ok())
}

fn year_in(text: &str) -> Option<u16> {
    format!("20{}", capture(YEAR, text)?).parse().ok()
}

/// Sorts the other files of one day. Of several that may be its input, the longest is.
fn examples_and_input(project: &Project, files: &[PathBuf]) -> (Vec<PathBuf>, Option<PathBuf>) {
    let (mut examples, mut inputs) = (Vec::new(), Vec::new());
    for file in files.iter().filter(|file| !is_rust(file)).cloned() {
        let path = relative(&project.folder, &file);
        match text_of(&file).len() {
            0 => {}
            length if looks_like_an_example(&path, length) => examples.push(file),
            length if looks_like_an_input(&path, length) => inputs.push((length, file)),
            _ => {}
        }
    }
    (examples, inputs.into_iter().max().map(|(_, file)| file))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_found_wherever_a_layout_has_it() {
        let paths = "src/day3.rs src/days/day_03/mod.rs src/bin/03.rs src/bin/d03/main.rs \
            day-03/src/part1.rs 03/src/main.rs 2024/03/input.txt aoc24/3.txt src/bin/2024_03.rs \
            data/examples/03-2.txt inputs/input03.txt day3/input1.txt src/y23/d3.rs";
        for path in paths.split(' ') {
            assert_eq!(day_in(path), Some(3), "{path}");
        }
        for path in ["src/vec2.rs", "src/grid3d.rs", "src/part1.rs", "src/md5.rs", "2024/lib.rs"] {
            assert_eq!(day_in(path), None, "{path}");
        }
    }

    #[test]
    fn a_year_has_four_digits_or_a_word_before_it() {
        for text in ["AdventOfCode2024", "aoc24-rust", "src/year2024/day03.rs", "y24/d1.rs"] {
            assert_eq!(year_in(text), Some(2024), "{text}");
        }
        for text in ["src/day24.rs", "src/aoc24.rs", "day20/input1.txt"] {
            assert_eq!(year_in(text), None, "{text}");
        }
    }
}
