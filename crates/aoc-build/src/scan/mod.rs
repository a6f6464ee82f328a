//! Finds a library's aoc-runner registrations in its source.

mod condition;
mod items;
mod modules;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::TokenTree;

use condition::Condition;
use modules::{Sighting, Subject, Walk};

/// What a library's attributes and its `aoc_lib!` declare, as far as they could be read.
#[derive(Debug, Default)]
pub struct Registrations {
    pub year: u16,
    /// By day, then by part, then by name, with the default solver first.
    pub solvers: Vec<Solver>,
    /// The files and folders in which a change may change these registrations.
    pub sources: BTreeSet<PathBuf>,
    /// The first reason that they cannot be trusted.
    pub problem: Option<Problem>,
}

#[derive(Debug)]
pub struct Solver {
    pub day: u8,
    pub part: u8,
    pub name: Option<String>,
    /// False if the function returns `Unsolved`.
    pub is_written: bool,
    /// When it is compiled.
    pub condition: Condition,
}

#[derive(Debug)]
pub enum Problem {
    /// The compiler will refuse the library too.
    Syntax(String),
    /// The library may well compile, but no true table can be made of it.
    Registration(String),
}

/// aoc-runner-derive passes over a solver's name if it is one of these.
const KEYWORDS: &str = "_ abstract as become box break const continue crate do else enum extern \
    false final fn for if impl in let loop macro match mod move mut override priv pub ref return \
    Self self static struct super trait true type typeof unsafe unsized use virtual where while \
    yield";

/// Reads the library at `root` and every module that it declares.
pub fn scan(root: &Path) -> Registrations {
    let walk = Walk::from(root);
    let mut found = Registrations::read(&walk);
    if let Some(file) = &walk.hides_modules {
        found.refuse_unreached_solvers(root, file);
    }
    if found.year == 0 || found.solvers.is_empty() {
        let expected = "an `#[aoc(dayN, part1)]` function, then `aoc_lib! { year = YYYY }`";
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
        Vec::from_iter(BTreeSet::from_iter(self.solvers.iter().map(|solver| solver.day)))
    }

    fn read(walk: &Walk) -> Self {
        let problem = walk.malformed.clone().map(Problem::Syntax);
        let mut found = Self { sources: walk.sources.clone(), problem, ..Self::default() };
        for sighting in &walk.sightings {
            let names = std::iter::successors(Some(&sighting.name), |name| walk.renamed.get(*name));
            let original = names
                .take(8)
                .find(|name| ["aoc", "aoc_generator", "aoc_lib"].contains(&name.as_str()));
            let read = match (original.map(String::as_str), &sighting.on) {
                (Some("aoc_lib"), Subject::Call) => found.read_year(&sighting.arguments),
                (Some("aoc_generator"), _) | (_, Subject::Call) => Ok(()),
                (Some("aoc"), _) => found.read_solver(sighting),
                _ if day_and_part(&sighting.arguments).is_some() => Err(format!(
                    "cannot tell whether `#[{}]` is `#[aoc]` or `#[aoc_generator]`: use that name",
                    sighting.name
                )),
                _ => Ok(()),
            };
            match (read, &sighting.on) {
                (Ok(()), _) => {}
                (Err(why), Subject::Function { name, .. }) => {
                    found.refuse(&sighting.file, &format!("`{name}`: {why}"));
                }
                (Err(why), _) => found.refuse(&sighting.file, &why),
            }
        }
        found
    }

    /// aoc-runner-derive looks no further than the number, and neither do we.
    fn read_year(&mut self, arguments: &[TokenTree]) -> Result<(), String> {
        let year = arguments.get(2).and_then(|year| year.to_string().parse().ok());
        let year = year.ok_or("expected `aoc_lib! { year = YYYY }`")?;
        if self.year != 0 && self.year != year {
            return Err(format!("expected one year in a crate, found {} and {year}", self.year));
        }
        self.year = year;
        Ok(())
    }

    fn read_solver(&mut self, sighting: &Sighting) -> Result<(), String> {
        const HIDDEN: &str = "an `#[aoc]` inside a macro or a block cannot be listed: \
            put it on a function that stands directly in a module";
        let returns = match &sighting.on {
            Subject::Function { returns, .. } => Ok(returns.as_deref()),
            _ => Err(HIDDEN),
        };
        let Some((day, part)) = day_and_part(&sighting.arguments) else {
            returns?;
            return Err("expected `#[aoc(dayN, part1 or part2, Name)]`, with N from 1 to 25".into());
        };
        let name = words(&sighting.arguments).nth(2);
        let solver = Solver {
            day,
            part,
            name: name.filter(|name| !KEYWORDS.split(' ').any(|keyword| keyword == name)),
            is_written: returns != Ok(Some("Unsolved")),
            condition: sighting.condition.clone(),
        };
        let is_twin = |other: &Solver| {
            (other.day, other.part, other.label()) == (day, part, solver.label())
                && other.name != solver.name
        };
        let is_taken =
            solver.label().eq_ignore_ascii_case("all") || self.solvers.iter().any(is_twin);
        let label = solver.label().to_owned();
        // Whatever else is wrong with it, its day counts.
        self.solvers.push(solver);

        returns?;
        if self.year != 0 {
            return Err("a solver has to come before `aoc_lib!`".into());
        }
        if is_taken {
            return Err(format!("the name `{label}` is taken by `--solver`"));
        }
        Ok(())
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
                let solvers = Self::read(&Walk::from(&path)).solvers;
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
        self.problem.get_or_insert(Problem::Registration(format!("{}: {why}", file.display())));
    }
}

fn day_and_part(arguments: &[TokenTree]) -> Option<(u8, u8)> {
    let mut words = words(arguments);
    let day =
        words.next()?.strip_prefix("day")?.parse().ok().filter(|day| (1..=25).contains(day))?;
    match words.next()?.as_str() {
        "part1" => Some((day, 1)),
        "part2" => Some((day, 2)),
        _ => None,
    }
}

/// aoc-runner-derive reads only the words among an attribute's arguments: no comma, no string.
fn words(arguments: &[TokenTree]) -> impl Iterator<Item = String> {
    arguments.iter().filter_map(tokens::word)
}
