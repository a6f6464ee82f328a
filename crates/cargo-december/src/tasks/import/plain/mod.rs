//! The layouts in which each part is an ordinary function: a module for each day, the fspoettel
//! template, and a crate or a binary for each day.
//!
//! They differ only in where a day's number stands in a path, which [`paths`] describes. Every
//! crate stays one crate, and its days become modules of its library.

mod examples;
mod functions;
mod paths;
pub mod source;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use aoc_output::UsageError;
use itertools::Itertools;

use super::inputs::Input;
use super::krate::{Crate, PlainDay};
use super::plan::{Layout, Plan};
use super::private::{looks_like_an_example, looks_like_an_input};
use super::project::Project;
use super::read::{is_rust, regex, relative, text_of};
use crate::cli::Import;
use aoc_solve::inputs::file_of;
use aoc_solve::workspace::date::Date;

const LAYOUT: Layout =
    Layout { wire_up: source::wire_up, is_foreign: true, keeps_broken: true, provided: "^$" };

/// These have a day's number, but are neither its solution nor its input.
const BESIDE_THE_POINT: &str = r"(?i)(^|/)(\.|benches/|tests/.*\.rs$)|output|answer|\.(md|json)$";

pub fn find(project: &Project, args: &Import) -> Result<Option<Plan>> {
    let (mut crates, mut inputs) = (Vec::<Crate>::new(), Vec::new());
    let numbered = project.files.iter().filter_map(|file| {
        let path = relative(&project.folder, file);
        let day = paths::day_in(&path).filter(|_| !regex(BESIDE_THE_POINT).is_match(&path))?;
        Some(Numbered { file, day, year: paths::year_in(&path), path })
    });
    let numbered = numbered.filter(|it| it.is_of(args.year)).collect_vec();

    for mut krate in project.crates.clone() {
        let sources = numbered.iter().filter(|it| is_rust(it.file) && krate.holds(it.file));
        let sources = sources.sorted_by_cached_key(|it| (it.day, rank(it.file))).collect_vec();
        let Some(year) = year_of(&sources, &krate, project, args)? else { continue };
        for source in sources.iter().unique_by(|source| source.day) {
            let Ok(date) = Date::new(year, source.day) else { continue };
            let data = numbered.iter().filter(|it| it.day == source.day && it.is_of(Some(year)));
            let (examples, input) = examples_and_input(data);
            inputs.extend(input.map(|file| Input::read(file, file_of(date))).transpose()?);
            let file = krate.relative(source.file);
            krate.plain_days.push(PlainDay { date, file, examples, trouble: None });
            krate.dates.push(date);
        }
        let label = args.name.clone().unwrap_or(year.to_string());
        let name = match (&krate.dates[..], &args.name) {
            ([], _) => continue,
            ([date], _) => format!("day{:02}-{label}", date.day()),
            (_, Some(_)) => label,
            (_, None) => format!("advent-{year}"),
        };
        let is_second = crates.iter().any(|other| other.name == name);
        krate.name = if is_second { format!("{name}-{}", crates.len()) } else { name };
        crates.push(krate);
    }
    let label = args.name.clone().unwrap_or("imported".into());
    let plan = Plan { layout: LAYOUT, label, crates, inputs, stock: Vec::new() };
    Ok(Some(plan).filter(|plan| !plan.crates.is_empty()))
}

/// A file whose path has the number of a day.
struct Numbered<'a> {
    file: &'a Path,
    /// From the project's folder.
    path: String,
    day: u8,
    year: Option<u16>,
}

impl Numbered<'_> {
    fn is_of(&self, year: Option<u16>) -> bool {
        self.year.zip(year).is_none_or(|(own, wanted)| own == wanted)
    }
}

/// Of a day's files, the one that ranks first has its solution.
fn rank(file: &Path) -> impl Ord + use<> {
    (
        Reverse(functions::count_parts(&text_of(file))),
        !file.ends_with("main.rs"),
        file.iter().count(),
    )
}

/// The year of a crate's days, or `None` if there are no `sources` of any.
fn year_of(
    sources: &[&Numbered],
    krate: &Crate,
    project: &Project,
    args: &Import,
) -> Result<Option<u16>> {
    let years = sources.iter().flat_map(|source| source.year).unique().collect_vec();
    ensure!(
        years.len() <= 1,
        UsageError(format!("{} has days of {years:?}: choose one with `--year`", krate.name))
    );
    let names = [
        relative(&project.folder.with_file_name(""), &project.folder),
        text_of(krate.root.join(".cargo/config.toml")),
        krate.name.clone(),
        text_of(project.folder.join("README.md")).lines().take(3).collect(),
    ];
    let named = names.iter().find_map(|name| paths::year_in(name));
    let year = years.first().copied().or(args.year).or(named);
    let unknown = || UsageError("cannot tell its year: add `--year`".into());
    sources.first().map(|_| year.with_context(unknown)).transpose()
}

/// Sorts the other files of one day. Of several that may be its input, the longest is.
fn examples_and_input<'a>(
    files: impl Iterator<Item = &'a Numbered<'a>>,
) -> (Vec<PathBuf>, Option<PathBuf>) {
    let (mut examples, mut inputs) = (Vec::new(), Vec::new());
    for Numbered { file, path, .. } in files.filter(|it| !is_rust(it.file)) {
        match text_of(file).len() {
            0 => {}
            length if looks_like_an_example(path, length) => examples.push(file.into()),
            length if looks_like_an_input(path, length) => inputs.push((length, file.into())),
            _ => {}
        }
    }
    (examples, inputs.into_iter().max().map(|(_, file)| file))
}
