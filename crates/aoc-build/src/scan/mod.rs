//! Finds a library's solvers in its source.

mod condition;
mod modules;
mod plain;
mod syntax;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use condition::Condition;
use modules::Walk;
pub use plain::{Argument, Plain};
use syntax::Meta;

/// What a library's attributes and macros declare, as far as they could be read.
#[derive(Debug, Default)]
pub struct Registrations {
    /// The one in `aoc_lib!`, or 0 if the library does not call that.
    pub year: u16,
    /// The words in each call of `solvers!`.
    pub calls: Vec<Vec<String>>,
    /// Whether one of those names no day. It stands in the library's root.
    pub has_root_call: bool,
    /// By day, then by part, then by name, with the default solver first.
    pub solvers: Vec<Solver>,
    /// The files and folders in which a change may change these registrations.
    pub sources: BTreeSet<PathBuf>,
    /// The first fault that the compiler will refuse too. It may be the cause of a `refusal`.
    pub syntax_error: Option<String>,
    /// The first reason that no true table can be made of a library that may well compile.
    pub refusal: Option<String>,
}

#[derive(Debug)]
pub struct Solver {
    /// 0 for the day that the manifest names.
    pub day: u8,
    pub part: u8,
    pub name: Option<String>,
    /// False if the function returns `Unsolved`.
    pub is_written: bool,
    /// When it is compiled.
    pub condition: Condition,
    /// `None` if it has an attribute.
    pub plain: Option<Plain>,
}

/// Reads the library at `root` and every module that it declares.
pub fn scan(root: &Path) -> Registrations {
    let Walk { mut found, hides_modules, .. } = Walk::from(root);
    if let Some(file) = &hides_modules {
        found.refuse_unreached_solvers(root, file);
    }
    let is_plain = found.has_root_call && found.solvers.iter().all(|solver| solver.plain.is_some());
    if found.year == 0 && !is_plain || found.solvers.is_empty() {
        let expected = "a function `part1` and `aoc_harness::solvers!();`, or an \
            `#[aoc(dayN, part1)]` function and then `aoc_lib! { year = YYYY }`";
        found.refuse(root, &format!("expected {expected}"));
    }
    found.solvers.sort_by_key(|solver| (solver.day, solver.part, solver.name.clone()));
    found
}

impl Solver {
    /// What `--solver` and reports call it.
    pub fn label(&self) -> &str {
        self.name
            .as_deref()
            .filter(|name| !name.eq_ignore_ascii_case("default"))
            .unwrap_or("default")
    }
}

impl Registrations {
    /// Each day that has a solver, in order.
    pub fn days(&self) -> Vec<u8> {
        let days = self.solvers.iter().map(|solver| solver.day).filter(|&day| day != 0);
        Vec::from_iter(BTreeSet::from_iter(days))
    }

    /// aoc-runner-derive looks no further than the number, and neither do we.
    fn read_year(&mut self, call: &Meta, file: &Path) {
        let (year, old) = (call.arguments.get(2), self.year);
        match year.and_then(|year| year.to_string().parse().ok()) {
            None => self.refuse(file, "expected `aoc_lib! { year = YYYY }`"),
            Some(year) if old == 0 || old == year => self.year = year,
            Some(year) => {
                self.refuse(file, &format!("expected one year in a crate, found {old} and {year}"))
            }
        }
    }

    /// `original` is the macro of aoc-runner's that it names. `is_written` is `None` unless it
    /// stands on a module's function.
    fn read_attribute(
        &mut self,
        original: Option<&str>,
        meta: &Meta,
        is_written: Option<bool>,
        condition: Condition,
    ) -> Result<(), String> {
        const HIDDEN: &str = "an `#[aoc]` inside a macro or a block cannot be listed: \
            put it on a function that stands directly in a module";
        let words = meta.words();
        let (day, part) = match (original, day_and_part(&words)) {
            (Some("aoc"), Some(found)) => found,
            (Some("aoc"), None) if is_written.is_none() => return Err(HIDDEN.into()),
            (Some("aoc"), None) => {
                return Err(
                    "expected `#[aoc(dayN, part1 or part2, Name)]`, with N from 1 to 25".into()
                );
            }
            (None, Some(_)) => {
                let choice = "`#[aoc]` or `#[aoc_generator]`: use that name";
                return Err(format!("cannot tell whether `#[{}]` is {choice}", meta.name));
            }
            _ => return Ok(()),
        };
        let name =
            words.get(2).filter(|name| KEYWORDS.split(' ').all(|word| word != *name)).cloned();
        let is_hidden = is_written.is_none();
        let is_written = is_written != Some(false);
        self.add(Solver { day, part, name, is_written, condition, plain: None })?;
        if is_hidden {
            return Err(HIDDEN.into());
        }
        if self.year != 0 {
            return Err("a solver has to come before `aoc_lib!`".into());
        }
        Ok(())
    }

    fn add(&mut self, solver: Solver) -> Result<(), String> {
        let label = solver.label().to_owned();
        let is_twin = |other: &Solver| {
            (other.day, other.part, other.label()) == (solver.day, solver.part, &label)
                && other.name != solver.name
        };
        let is_taken = label.eq_ignore_ascii_case("all") || self.solvers.iter().any(is_twin);
        // Whatever else is wrong with it, its day counts.
        self.solvers.push(solver);
        if is_taken { Err(format!("the name `{label}` is taken by `--solver`")) } else { Ok(()) }
    }

    /// A macro in `suspect` may declare modules. That is harmless if no solver can be in them.
    fn refuse_unreached_solvers(&mut self, root: &Path, suspect: &Path) {
        let reached = BTreeSet::from_iter(self.sources.iter().flat_map(fs::canonicalize));
        let mut paths = vec![root.with_file_name("")];
        while let Some(path) = paths.pop() {
            if path.is_dir() && !path.is_symlink() && !path.ends_with("target") {
                paths.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|e| e.path()));
                self.sources.insert(path);
            } else if path.extension().is_some_and(|extension| extension == "rs")
                && path.canonicalize().is_ok_and(|file| !reached.contains(&file))
            {
                let solvers = Walk::from(&path).found.solvers;
                if !solvers.is_empty() {
                    let suspect = suspect.display();
                    let why = format!(
                        "it has solvers, and a macro or a block in {suspect} may bring it in: \
                         declare it with a plain `mod`, or move it away"
                    );
                    self.refuse(&path, &why);
                }
                self.solvers.extend(solvers);
            }
        }
    }

    fn refuse(&mut self, file: &Path, why: &str) {
        self.refusal.get_or_insert(format!("{}: {why}", file.display()));
    }

    fn malformed(&mut self, file: &Path, why: &str) {
        self.syntax_error.get_or_insert(format!("{}: {why}", file.display()));
    }
}

/// aoc-runner-derive passes over a solver's name if it is one of these.
const KEYWORDS: &str = "_ abstract as become box break const continue crate do else enum extern \
    false final fn for if impl in let loop macro match mod move mut override priv pub ref return \
    Self self static struct super trait true type typeof unsafe unsized use virtual where while yield";

fn day(words: &[String]) -> Option<u8> {
    words.first()?.strip_prefix("day")?.parse().ok().filter(|day| (1..=25).contains(day))
}

fn day_and_part(words: &[String]) -> Option<(u8, u8)> {
    let part = (1..=2).find(|part| words.get(1) == Some(&format!("part{part}")))?;
    Some((day(words)?, part))
}
