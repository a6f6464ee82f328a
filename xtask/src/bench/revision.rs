//! Builds another revision under `target/`, leaving the working tree and the index alone.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use aoc_harness::UsageError;
use aoc_harness::record::Record;
use itertools::Itertools;
use serde::Serialize;

use super::measure::Comparison;
use crate::child::Binary;
use crate::date::Date;
use crate::solve::{Solved, Timeout};
use crate::workspace::Workspace;
use crate::{cargo, files};

#[derive(Serialize)]
pub struct Revision {
    pub name: String,
    pub commit: String,
}

/// A revision's days.
pub struct Base {
    /// Each day's binary, or why there is none.
    days: BTreeMap<Date, Result<Binary, String>>,
    /// Why no day could even be looked for.
    pub problem: Option<String>,
    /// Keeps another comparison from replacing the binaries.
    _lock: File,
}

pub fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder);
    git
}

impl Revision {
    pub fn find(workspace: &Workspace, name: &str) -> Result<Self> {
        let wanted = format!("{name}^{{commit}}");
        let args = ["rev-parse", "--verify", "--end-of-options", &wanted];
        match cargo::output(git(&workspace.root).args(args)) {
            Ok(commit) => Ok(Self { name: name.to_owned(), commit }),
            Err(error) => bail!(UsageError(format!("expected a commit, found `{name}` ({error})"))),
        }
    }

    /// Builds the wanted days. One that fails is noted, because it is not ours to mend.
    pub fn build(
        &self,
        ours: &Workspace,
        is_wanted: impl Fn(Date) -> bool,
        timeout: Timeout,
    ) -> Result<Base> {
        let folder = ours.target.join("against");
        let mut base = Base {
            days: BTreeMap::new(),
            problem: None,
            _lock: files::lock(&folder.join("lock"))?,
        };

        // With an index of its own, Git rewrites only the files that differ from the last revision
        // checked out here. Their new times tell Cargo just what to rebuild.
        let tree = folder.join("tree");
        fs::create_dir_all(&tree)?;
        cargo::output(
            git(&ours.root)
                .env("GIT_INDEX_FILE", folder.join("index"))
                .args(["-c", "core.sparseCheckout=false", "--work-tree"])
                .arg(&tree)
                .args(["read-tree", "--reset", "-u", "--no-recurse-submodules", &self.commit]),
        )?;

        // The workspace need not be at the top of its repository.
        let root = tree.join(cargo::output(git(&ours.root).args(["rev-parse", "--show-prefix"]))?);
        // Without a manifest there, Cargo would search upwards and find ours.
        let theirs = files::read(&root.join("Cargo.toml")).and_then(|_| Workspace::around(&root));
        let theirs = match theirs {
            Ok(theirs) => Workspace { target: folder.join("build"), ..theirs },
            Err(error) => {
                base.problem = Some(format!("The revision is no workspace of days: {error:#}"));
                return Ok(base);
            }
        };

        let days = theirs.days.iter().filter(|day| is_wanted(day.date)).collect_vec();
        let binaries = cargo::build(&theirs, &days, timeout.limit)?;
        base.days = days.iter().map(|day| day.date).zip(binaries).collect();
        Ok(base)
    }
}

impl Base {
    /// The binary that has the solver of `record`, or what to report instead.
    pub fn binary_with(&self, date: Date, record: &Record) -> Result<&Binary, Comparison> {
        let binary = self.days.get(&date).ok_or(Comparison::New)?.as_ref();
        let binary = binary.map_err(|why| Comparison::Incomparable { reason: why.clone() })?;
        let mut solvers = binary.listing.solvers.iter();
        let has_it = solvers.any(|s| s.written && s.part == record.part && s.name == record.solver);
        if has_it { Ok(binary) } else { Err(Comparison::New) }
    }

    /// Notes on what the revision has and we do not, among the solvers that `--solver` chose.
    pub fn differences(&self, solved: &[Solved], solver: &str) -> Vec<String> {
        let mut notes = Vec::from_iter(self.problem.clone());
        for (&date, binary) in &self.days {
            let Some(ours) = solved.iter().find(|ours| ours.day.date == date) else {
                notes.push(format!("Only the revision has {date}."));
                continue;
            };
            let (Ok(Binary { listing, .. }), Some(_)) = (binary, &ours.binary) else { continue };
            for theirs in
                listing.select(None, solver).into_iter().map(|index| &listing.solvers[index])
            {
                let is_same =
                    |ours: &Record| ours.part == theirs.part && ours.solver == theirs.name;
                if !ours.rows.iter().any(|row| is_same(&row.record)) {
                    notes.push(format!(
                        "Only the revision has {date} part {} {}.",
                        theirs.part, theirs.name
                    ));
                }
            }
        }
        notes
    }
}
