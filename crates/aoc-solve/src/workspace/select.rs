//! Which days a DAY on the command line stands for.

use std::env;

use anyhow::{Context, Result, bail};
use aoc_output::UsageError;
use itertools::Itertools;

use super::date::Date;
use super::{Solution, Workspace};
use crate::system::{command, files};

/// Every day of a crate that is named, or every crate's solution of a date.
pub fn named<'a>(workspace: &'a Workspace, spec: &str) -> Result<Vec<&'a Solution>> {
    let all = || workspace.solutions.iter();
    let of_crate = |name: &str| all().filter(|day| day.package == name).collect_vec();
    let numbered = |days: Vec<&'a Solution>, number: &str| {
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
        let known = all().map(Solution::describe).join(", ");
        let known = if known.is_empty() { "none yet" } else { &known };
        bail!(UsageError(format!("no day is `{spec}`: there are {known}")));
    }
    if !days.iter().map(|day| day.date).all_equal() {
        let choices = days.into_iter().map(Solution::describe).join(" and ");
        bail!(UsageError(format!("`{spec}` fits {choices}: give the year too")));
    }
    Ok(days)
}

/// The days that `specs` stand for, in order of date, or all of them if there are no specs. A spec
/// may also be a year.
pub fn any<'a>(workspace: &'a Workspace, specs: &[String]) -> Result<Vec<&'a Solution>> {
    let days = |spec: &String| match spec.parse() {
        Ok(year @ 100..) => of_year(workspace, year),
        _ => named(workspace, spec),
    };
    let days: Vec<_> = specs.iter().map(days).flatten_ok().try_collect()?;
    Ok(workspace.solutions.iter().filter(|day| specs.is_empty() || days.contains(day)).collect())
}

fn of_year(workspace: &Workspace, year: u16) -> Result<Vec<&Solution>> {
    let days = workspace.solutions.iter().filter(|day| day.date.year() == year).collect_vec();
    if days.is_empty() {
        let years = workspace.solutions.iter().map(|day| day.date.year()).dedup().join(", ");
        let years = if years.is_empty() { "none yet" } else { &years };
        bail!(UsageError(format!("expected a year that has a day here ({years}), found {year}")));
    }
    Ok(days)
}

/// One date, and the crates that the player means by it.
#[derive(Clone)]
pub struct Selection {
    pub date: Date,
    pub packages: Vec<String>,
    /// Unless the player named a crate, every crate that solves this date must agree.
    pub is_named: bool,
}

impl Selection {
    /// What `spec` stands for, or else the day that the player is working on.
    pub fn new(workspace: &Workspace, spec: Option<&str>) -> Result<Self> {
        let Some(spec) = spec else {
            let (solution, is_here) = at_work(workspace)?;
            let why = if is_here { "whose folder this is" } else { "whose source changed last" };
            aoc_output::note(format_args!("Taking {}, {why}.", solution.describe()));
            return Ok(Self::of(solution));
        };
        let solutions = named(workspace, spec)?;
        let Solution { date, package, .. } = solutions[0];
        if !solutions.iter().map(|solution| solution.date).all_equal() {
            let first = date.day();
            bail!(UsageError(format!(
                "{spec} has several days: expected one, such as {spec}/{first}"
            )));
        }
        let packages = solutions.iter().map(|solution| solution.package.clone()).collect();
        Ok(Self { date: *date, packages, is_named: spec.split('/').next() == Some(package) })
    }

    /// Like [`Self::new`], for a task that also takes a date that has no crate.
    pub fn or_date(workspace: &Workspace, spec: Option<&str>) -> Result<Self> {
        match spec.map(date).transpose()?.flatten() {
            Some(date) if workspace.solving(date).is_empty() => {
                Ok(Self { date, packages: Vec::new(), is_named: false })
            }
            _ => Self::new(workspace, spec),
        }
    }

    /// A crate that was chosen for the player, who has not named it.
    pub fn of(solution: &Solution) -> Self {
        Self { date: solution.date, packages: vec![solution.package.clone()], is_named: false }
    }

    pub fn chosen<'a>(&self, workspace: &'a Workspace) -> Vec<&'a Solution> {
        let mut solutions = workspace.solving(self.date);
        solutions.retain(|solution| self.packages.contains(&solution.package));
        solutions
    }

    /// The [chosen](Self::chosen) ones, and after them the others that have to agree.
    pub fn with_rivals<'a>(&self, workspace: &'a Workspace) -> Vec<&'a Solution> {
        let rivals = workspace.solving(self.date).into_iter().filter(|_| !self.is_named);
        self.chosen(workspace).into_iter().chain(rivals).unique_by(|it| &it.package).collect()
    }

    /// A DAY that would select the same again.
    pub fn spec(&self) -> String {
        match &self.packages[..] {
            [package] if self.is_named => format!("{package}/{}", self.date.day()),
            _ => self.date.to_string(),
        }
    }
}

/// `spec` as a date, if it is written as one. It need have no crate.
pub fn date(spec: &str) -> Result<Option<Date>> {
    let is_date = spec.split_once('/').is_some_and(|(year, _)| year.parse::<u64>().is_ok());
    Ok(is_date.then(|| spec.parse()).transpose()?)
}

/// The day whose folder we are in, or else whose source changed last, and whether we are in a
/// folder that is its alone.
pub fn at_work(workspace: &Workspace) -> Result<(&Solution, bool)> {
    let here = env::current_dir()?.canonicalize()?;
    let is_here = |day: &&Solution| day.folder.canonicalize().is_ok_and(|it| here.starts_with(it));
    let mut days = workspace.solutions.iter().filter(is_here).collect_vec();
    let is_here = days.len() == 1;
    if days.is_empty() {
        days.extend(&workspace.solutions);
    }

    let crates = days.iter().unique_by(|day| &day.package);
    let sources =
        crates.flat_map(|&day| files::below(&day.folder).into_iter().map(move |file| (file, day)));
    let sources = sources.filter(|(file, _)| files::is_rust(file));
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
