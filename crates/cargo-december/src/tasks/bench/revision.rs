//! Builds another revision under `target/`, leaving the working tree and the index alone.

use anyhow::{Context, Result};
use aoc_output::UsageError;
use aoc_solve::tools::{git, output};
use aoc_solve::{Built, Mode, Solution, Workspace, build, files};
use itertools::Itertools;
use serde::Serialize;

#[derive(Serialize)]
pub struct Revision {
    name: String,
    pub commit: String,
    /// Its build of each day, under our own solution, so that it gets the same input.
    #[serde(skip)]
    pub days: Vec<Built>,
}

impl Revision {
    /// Builds those of our `wanted` days that it has.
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

        let is_same = |(old, new): &(&Solution, &&Solution)| {
            old.date == new.date && old.package == new.package
        };
        let (before, after): (Vec<_>, Vec<&Solution>) =
            theirs.solutions.iter().cartesian_product(wanted).filter(is_same).unzip();
        let built = build::with_progress(&theirs, &before, Mode::Unchecked)?.into_iter().zip(after);
        let days = built.map(|(built, day)| Built { solution: day.clone(), ..built }).collect();
        Ok(Self { name, commit, days })
    }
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
