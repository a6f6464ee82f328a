//! Builds another revision under `target/`, leaving the working tree and the index alone.

use anyhow::{Context, Result};
use aoc_output::UsageError;
use aoc_solve::build::{self, Built, Mode};
use aoc_solve::system::files;
use aoc_solve::system::tools::{git, output};
use aoc_solve::workspace::{Solution, Workspace};
use itertools::Itertools;
use serde::Serialize;

#[derive(Serialize)]
pub struct Revision {
    name: String,
    pub commit: String,
    /// Its build of each day, under the solution of ours that the day has become, if any.
    #[serde(skip)]
    pub days: Vec<Built>,
}

impl Revision {
    /// Builds the days that have become our `wanted` ones, and those that we no longer have.
    pub fn build(ours: &Workspace, name: String, wanted: &[&Solution]) -> Result<Self> {
        let commit = commit(ours, &name)?;
        let folder = ours.target.join("against");
        let _lock = files::lock(&folder.join("lock"), Some("build of a revision"))?;

        // With an index of its own, Git rewrites only the files that differ from the last revision
        // checked out here. Their new times tell Cargo just what to rebuild.
        let tree = folder.join("tree");
        std::fs::create_dir_all(&tree)?;
        output(
            git(&ours.root)
                .env("GIT_INDEX_FILE", folder.join("index"))
                .args(["-c", "core.sparseCheckout=false", "--work-tree"])
                .arg(&tree)
                .args(["read-tree", "--reset", "-u", "--no-recurse-submodules", &commit]),
        )?;

        // The workspace need not be at the top of its repository.
        let root = tree.join(ask_git(ours, &["rev-parse", "--show-prefix"])?);
        // Without a manifest there, Cargo would search upwards and find ours.
        files::read(&root.join("Cargo.toml"))?;
        let mut theirs = Workspace::around(&root)?;
        // Cargo would take the revision's files for ours, if the two built in one folder.
        theirs.target = folder.join("build");
        theirs.build_dir = Some(theirs.target.clone());

        let pairs = theirs.solutions.iter().map(|day| (day, successor(day, &theirs, ours)));
        let (days, successors): (Vec<_>, Vec<_>) = pairs
            .filter(|(_, successor)| successor.is_none_or(|day| wanted.contains(&day)))
            .unzip();
        let mut days = build::shown(&theirs, &days, Mode::Unchecked)?;
        for (day, successor) in days.iter_mut().zip(successors) {
            day.solution = successor.unwrap_or(&day.solution).clone();
        }
        Ok(Self { name, commit, days })
    }
}

/// A name for each written solver of `builds`.
pub fn solvers(builds: &[Built]) -> Vec<String> {
    let mut names = Vec::new();
    for Built { solution, binary } in builds {
        let all = binary.iter().flat_map(|binary| &binary.listing.solvers);
        for solver in all.filter(|solver| solver.written) {
            names.push(format!("{} part {} {}", solution.describe(), solver.part, solver.name));
        }
    }
    names
}

/// Our day in the crate of the same name, or else in the one crate that is new for its date.
fn successor<'a>(day: &Solution, theirs: &Workspace, ours: &'a Workspace) -> Option<&'a Solution> {
    let (before, after) = (theirs.solving(day.date), ours.solving(day.date));
    let added = after.iter().filter(|new| before.iter().all(|old| old.package != new.package));
    after.iter().find(|new| new.package == day.package).or(added.exactly_one().ok()).copied()
}

/// The full hash of the commit that `name` stands for.
pub fn commit(workspace: &Workspace, name: &str) -> Result<String> {
    let wanted = format!("{name}^{{commit}}");
    ask_git(workspace, &["rev-parse", "--verify", "--end-of-options", &wanted])
        .context(UsageError(format!("expected a commit, found none at `{name}`")))
}

pub fn ask_git(workspace: &Workspace, args: &[&str]) -> Result<String> {
    output(git(&workspace.root).args(args))
}
