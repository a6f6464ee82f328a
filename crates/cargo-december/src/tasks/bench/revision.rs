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
    /// Its build of each day, under the solution of ours that the day has become.
    #[serde(skip)]
    pub days: Vec<Built>,
}

impl Revision {
    /// Builds the days that have become our `wanted` ones.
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

        let pairs = wanted.iter().filter_map(|&day| Some((predecessor(day, ours, &theirs)?, day)));
        let (before, after): (Vec<_>, Vec<_>) = pairs.unzip();
        let built = build::shown(&theirs, &before, Mode::Unchecked)?.into_iter().zip(after);
        let days = built.map(|(built, day)| Built { solution: day.clone(), ..built }).collect();
        Ok(Self { name, commit, days })
    }
}

/// Their day in the crate of the same name, or else in the one crate of its date that is gone.
fn predecessor<'a>(
    day: &Solution,
    ours: &Workspace,
    theirs: &'a Workspace,
) -> Option<&'a Solution> {
    let (before, after) = (theirs.solving(day.date), ours.solving(day.date));
    let gone = before.iter().filter(|old| after.iter().all(|new| new.package != old.package));
    before.iter().find(|old| old.package == day.package).or(gone.exactly_one().ok()).copied()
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
