//! Which days a DAY on the command line stands for.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use aoc_output::UsageError;
use itertools::Itertools;

use super::date::Date;
use super::{Day, Workspace};
use crate::show::command;
use crate::system::files;

/// Every day of a crate that is named, or every crate's solution of a date.
pub fn named<'a>(workspace: &'a Workspace, spec: &str) -> Result<Vec<&'a Day>> {
    let all = || workspace.days.iter();
    let of_crate = |name: &str| all().filter(|day| day.package == name).collect_vec();
    let numbered = |days: Vec<&'a Day>, number: &str| {
        let number = number.strip_prefix("day").unwrap_or(number).parse();
        days.into_iter().filter(|day| number == Ok(day.date.day())).collect_vec()
    };
    let days = match spec.split_once('/') {
        Some((name, number)) if !of_crate(name).is_empty() => numbered(of_crate(name), number),
        Some(_) => workspace.solving(spec.parse()?),
        None if !of_crate(spec).is_empty() => return Ok(of_crate(spec)),
        None => numbered(all().collect(), spec),
    };
    if days.is_empty() {
        let known = all().map(describe).join(", ");
        let known = if known.is_empty() { "none yet" } else { &known };
        bail!(UsageError(format!("no day is `{spec}`: there are {known}")));
    }
    if !days.iter().map(|day| day.date).all_equal() {
        let choices = days.into_iter().map(describe).join(" and ");
        bail!(UsageError(format!("`{spec}` fits {choices}: give the year too")));
    }
    Ok(days)
}

/// The days that `specs` stand for, in order of date, or all of them if there are no specs. A spec
/// may also be a year.
pub fn any<'a>(workspace: &'a Workspace, specs: &[String]) -> Result<Vec<&'a Day>> {
    let days = |spec: &String| match spec.parse() {
        Ok(year @ 100..) => of_year(workspace, year),
        _ => named(workspace, spec),
    };
    let days: Vec<_> = specs.iter().map(days).flatten_ok().try_collect()?;
    Ok(workspace.days.iter().filter(|day| specs.is_empty() || days.contains(day)).collect())
}

pub fn of_year(workspace: &Workspace, year: u16) -> Result<Vec<&Day>> {
    let days = workspace.days.iter().filter(|day| day.date.year() == year).collect_vec();
    if days.is_empty() {
        let years = workspace.days.iter().map(|day| day.date.year()).dedup().join(", ");
        let years = if years.is_empty() { "none yet" } else { &years };
        bail!(UsageError(format!("expected a year that has a day here ({years}), found {year}")));
    }
    Ok(days)
}

/// The solutions of a single date: those of `spec`, or else the [`current`] day.
pub fn one_date<'a>(workspace: &'a Workspace, spec: Option<&str>) -> Result<Vec<&'a Day>> {
    let Some(spec) = spec else { return Ok(vec![current(workspace)?]) };
    let days = named(workspace, spec)?;
    if !days.iter().map(|day| day.date).all_equal() {
        let first = days[0].date.day();
        bail!(UsageError(format!("{spec} has several days: expected one, such as {spec}/{first}")));
    }
    Ok(days)
}

/// `spec` as a date, if it is written as one. It need have no crate.
pub fn date(spec: &str) -> Result<Option<Date>> {
    let is_date = spec.split_once('/').is_some_and(|(year, _)| year.parse::<u64>().is_ok());
    Ok(is_date.then(|| spec.parse()).transpose()?)
}

/// The day whose folder we are in, or else whose source changed last. Says which it took.
pub fn current(workspace: &Workspace) -> Result<&Day> {
    let (day, is_here) = at_work(workspace)?;
    let why = if is_here { "whose folder this is" } else { "whose source changed last" };
    aoc_output::note(format_args!("Taking {}, {why}.", describe(day)));
    Ok(day)
}

/// The [`current`] day, and whether we are in a folder that is its alone.
pub fn at_work(workspace: &Workspace) -> Result<(&Day, bool)> {
    let here = env::current_dir()?.canonicalize()?;
    let is_here = |day: &&Day| day.folder.canonicalize().is_ok_and(|it| here.starts_with(it));
    let mut days = workspace.days.iter().filter(is_here).collect_vec();
    let is_here = days.len() == 1;
    if days.is_empty() {
        days.extend(&workspace.days);
    }

    let crates = days.iter().unique_by(|day| &day.package);
    let sources = crates.flat_map(|&day| sources(workspace, day).map(move |file| (file, day)));
    let newest_first =
        sources.sorted_by_cached_key(|(file, _)| file.metadata().and_then(|it| it.modified()).ok());
    let day = newest_first.rev().find_map(|(file, first)| {
        if !first.is_one_of_many {
            return Some(first);
        }
        // A module that the days share, or the one that declares them all, points to none of them.
        let [number] = aoc_build::days_in(&file)[..] else { return None };
        days.iter().copied().find(|day| day.package == first.package && day.date.day() == number)
    });
    let day = day.or(days.last().copied());
    let none = || UsageError(format!("there is no day yet; `{} start` makes one", command()));
    Ok((day.with_context(none)?, is_here))
}

fn sources(workspace: &Workspace, day: &Day) -> impl Iterator<Item = PathBuf> + use<> {
    let library = workspace.crates_of(day).first().and_then(|package| package.library()?.parent());
    let files = library.map(files::below).unwrap_or_default();
    files.into_iter().filter(|file| file.extension().is_some_and(|it| it == "rs"))
}

pub fn describe(day: &Day) -> String {
    format!("{} ({})", day.date, day.package)
}
