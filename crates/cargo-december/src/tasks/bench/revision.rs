//! Builds another revision under `target/`, leaving the working tree and the index alone.

use std::fs;
use std::sync::Arc;

use anyhow::{Result, bail};
use aoc_output::UsageError;
use aoc_records::Entry;
use itertools::Itertools;
use serde::Serialize;

use aoc_solve::build::binary::Binary;
use aoc_solve::build::{self, Built, Mode};
use aoc_solve::evaluate::Plan;
use aoc_solve::evaluate::rows::Row;
use aoc_solve::system::files;
use aoc_solve::system::tools::{git, output};
use aoc_solve::workspace::{Solution, Workspace};

#[derive(Clone, Serialize)]
pub struct Revision {
    pub name: String,
    pub commit: String,
}

/// A revision's days.
#[derive(Default)]
pub struct Base {
    /// Each of them, after the day of ours that it has become, if any.
    days: Vec<(Option<Solution>, Built)>,
    /// Why no day could even be looked for.
    pub problem: Option<String>,
}

impl Revision {
    pub fn find(workspace: &Workspace, name: &str) -> Result<Self> {
        let wanted = format!("{name}^{{commit}}");
        let args = ["rev-parse", "--verify", "--end-of-options", &wanted];
        match output(git(&workspace.root).args(args)) {
            Ok(commit) => Ok(Self { name: name.to_owned(), commit }),
            Err(_) if name == "HEAD" => {
                bail!(UsageError("expected a commit, found none at `HEAD`: commit first".into()))
            }
            Err(error) => bail!(UsageError(format!("expected a commit, found `{name}` ({error})"))),
        }
    }

    /// Builds the `wanted` days, or all. One that fails is noted, because it is not ours to mend.
    pub fn build(&self, ours: &Workspace, wanted: Option<&[&Solution]>) -> Result<Base> {
        let folder = ours.target.join("against");
        let _turn = files::lock(&folder.join("lock"), Some("build of a revision"))?;

        // With an index of its own, Git rewrites only the files that differ from the last revision
        // checked out here. Their new times tell Cargo just what to rebuild.
        let tree = folder.join("tree");
        fs::create_dir_all(&tree)?;
        output(
            git(&ours.root)
                .env("GIT_INDEX_FILE", folder.join("index"))
                .args(["-c", "core.sparseCheckout=false", "--work-tree"])
                .arg(&tree)
                .args(["read-tree", "--reset", "-u", "--no-recurse-submodules", &self.commit]),
        )?;

        // The workspace need not be at the top of its repository.
        let root = tree.join(output(git(&ours.root).args(["rev-parse", "--show-prefix"]))?);
        // Without a manifest there, Cargo would search upwards and find ours.
        let theirs = files::read(&root.join("Cargo.toml")).and_then(|_| Workspace::around(&root));
        let theirs = match theirs {
            // Cargo would take the revision's files for ours, if the two built in one folder.
            Ok(mut theirs) => {
                (theirs.build_dir, theirs.target) =
                    (Some(folder.join("build")), folder.join("build"));
                theirs
            }
            Err(error) => {
                let problem = format!("The revision is no workspace of days: {error:#}");
                return Ok(Base { problem: Some(problem), ..Base::default() });
            }
        };

        let pairs = theirs.solutions.iter().map(|day| (successor(day, &theirs, ours), day));
        let (successors, days): (Vec<_>, Vec<_>) = pairs
            .filter(|(ours, _)| wanted.is_none_or(|all| ours.is_some_and(|it| all.contains(&it))))
            .map(|(ours, theirs)| (ours.cloned(), theirs))
            .unzip();
        let built = build::shown(&theirs, &days, Mode::Unchecked)?;
        Ok(Base { days: successors.into_iter().zip(built).collect(), problem: None })
    }
}

/// Our day in the crate of the same name, or else in the one crate that has taken that one's place.
fn successor<'a>(day: &Solution, theirs: &Workspace, ours: &'a Workspace) -> Option<&'a Solution> {
    let (before, after) = (theirs.solving(day.date), ours.solving(day.date));
    let lacks =
        |days: &[&Solution], day: &Solution| days.iter().all(|it| it.package != day.package);
    let renamed = || {
        before.iter().filter(|it| lacks(&after, it)).exactly_one().ok()?;
        after.iter().filter(|it| lacks(&before, it)).exactly_one().ok()
    };
    after.iter().find(|it| it.package == day.package).or_else(renamed).copied()
}

impl Base {
    /// The binary that has the solver of `row`, or why it failed to build. `None` if there is none.
    pub fn binary_with(&self, row: &Row) -> Option<Result<&Arc<Binary>, &String>> {
        let (_, theirs) =
            self.days.iter().find(|(ours, _)| ours.as_ref() == Some(&row.solution))?;
        let has_it = |binary: &&Arc<Binary>| {
            let mut solvers = binary.listing.solvers.iter();
            solvers
                .any(|it| it.written && it.part == row.record.part && it.name == row.record.solver)
        };
        theirs.binary.as_ref().map(|binary| Some(binary).filter(has_it)).transpose()
    }

    /// Notes on what the revision has and we do not, among the solvers that `plan` chose.
    pub fn differences(&self, built: &[Built], rows: &[Row], plan: Plan) -> Vec<String> {
        let mut notes = Vec::from_iter(self.problem.clone());
        for (ours, Built { solution: day, binary }) in &self.days {
            let is_shared =
                self.days.iter().filter(|(_, it)| it.solution.date == day.date).count() > 1;
            let name = if is_shared { day.describe() } else { day.date.to_string() };
            let Some(ours) = built.iter().find(|it| Some(&it.solution) == ours.as_ref()) else {
                notes.push(format!("Only the revision has {name}."));
                continue;
            };
            let (Ok(binary), Ok(_)) = (binary, &ours.binary) else { continue };
            for index in binary.listing.select(plan.part, plan.solver) {
                let Entry { part, name: solver, .. } = &binary.listing.solvers[index];
                let is_same = |row: &Row| {
                    (&row.solution, row.record.part, &row.record.solver)
                        == (&ours.solution, *part, solver)
                };
                if !rows.iter().any(is_same) {
                    notes.push(format!("Only the revision has {name} part {part} {solver}."));
                }
            }
        }
        notes
    }
}
