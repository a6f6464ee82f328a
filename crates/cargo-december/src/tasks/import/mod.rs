//! The `import` task: brings a cargo-aoc project into crates/.
//!
//! The project is read, drafted as a crate, and compiled in a scratch workspace. Only then do its
//! inputs and the crate come into the real one.

mod copy;
mod draft;
mod inputs;
mod manifest;
mod project;
mod report;
mod trial;
mod versions;
mod walk;
mod wiring;

use std::cmp::Ordering::{Greater, Less};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use aoc_output::UsageError;
use draft::{Draft, Member};
use inputs::Inputs;
use itertools::Itertools;
use project::Project;
use report::Report;
use trial::Trial;
use versions::Lock;

use crate::cli::Import;
use crate::system::cleanup::Scratch;
use crate::system::files;
use crate::workspace::Workspace;
use crate::workspace::members::Members;

pub fn run(workspace: &Workspace, args: &Import) -> Result<()> {
    let project = Project::find(&outside(workspace, &args.folder)?)?;
    let members = Members::lock(workspace)?;
    let workspace = &workspace.reread(|_| true)?;
    let taken = Vec::from_iter(workspace.packages.iter().map(|package| package.name.clone()));
    let name = args.name.as_ref().unwrap_or(&project.solvers().name);
    check_name(name)?;
    let mut report = Report::of(name, members.folder(name));
    ensure!(
        !taken.contains(name) && !files::exists(&report.folder),
        "there is a crate called {name} already; choose another name with `--name`"
    );

    let scratch = Scratch::within(&report.folder.with_file_name(""))?;
    let drafted = scratch.path().join("crates").join(name);
    let draft = Draft {
        project: &project,
        members: Member::all(&project, name, &taken),
        inputs: &Inputs::read(&project.solvers().folder.join("input"))?,
        own_lock: &Lock::read(&project.root)?,
        workspace_lock: &Lock::read(&workspace.root)?,
    };
    let binary = draft.write(&drafted, &mut report)?;
    draft.inputs.point_out_gaps(&mut report);
    point_out_the_rest(workspace, &project, &mut report);

    aoc_output::note(format_args!("Checking that {name} compiles here"));
    let trial = Trial::new(workspace, scratch.path(), name, &binary)?;
    match trial.run(&draft, &mut report)? {
        None => {}
        Some(_) if args.keep_broken => report.needs_hand(format!(
            "It does not compile, and `cargo check -p {name}` says why. The other days still run."
        )),
        Some(errors) => bail!(
            "{name} does not compile here, so nothing was imported.\n\n{errors}\n\n\
             Mend it and import it again, or add `--keep-broken` to mend it here."
        ),
    }

    let placed = draft.inputs.place(workspace, &mut report)?;
    let (old, tried) = (draft.workspace_lock, Lock::read(scratch.path())?);
    let bring = |folder: &Path| {
        fs::rename(&drafted, folder)?;
        files::write(&workspace.root.join("Cargo.lock"), old.raised_to(&tried))
    };
    members.add_if(name, bring, || spares_the_others(workspace, old, &mut report))?;
    placed.keep();
    aoc_output::print(format_args!("{report}"))
}

/// Fails if the workspace, whose lock file was `old`, is now worse off for its other crates.
fn spares_the_others(workspace: &Workspace, old: &Lock, report: &mut Report) -> Result<()> {
    let new = Lock::read(&workspace.root)?;
    let [lowered, raised] = [Less, Greater].map(|way| old.moves_in(&new, way).iter().join(", "));
    ensure!(lowered.is_empty(), "it would take {lowered} for every day; update its dependencies");
    if !raised.is_empty() {
        report.changed(format!("Cargo.lock takes {raised}, for every day."));
    }
    workspace.reread(|_| true).map(drop)
}

/// `folder` as an absolute path, if an import can leave it unchanged.
fn outside(workspace: &Workspace, folder: &Path) -> Result<PathBuf> {
    let shown = files::shown(folder);
    let folder = fs::canonicalize(folder).with_context(|| format!("cannot open {shown}"))?;
    ensure!(folder.is_dir(), "{shown}: expected a project's folder, found a file");
    let holds = |path: &Path| path.canonicalize().is_ok_and(|path| path.starts_with(&folder));
    ensure!(!holds(&workspace.root.join("crates")), "{shown} holds this workspace's own crates");
    Ok(folder)
}

fn check_name(name: &str) -> Result<(), UsageError> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_".contains(c);
    if name.starts_with(|c: char| c.is_alphabetic() || c == '_') && name.chars().all(is_plain) {
        return Ok(());
    }
    let rule = "letters, digits, `-` and `_` that starts with a letter";
    Err(UsageError(format!("expected a name of {rule}, found `{name}`")))
}

/// What the project has that a member of a workspace cannot have, and whom it joins.
fn point_out_the_rest(workspace: &Workspace, project: &Project, report: &mut Report) {
    let has_file =
        |name| [&project.root, &project.solvers().folder].iter().any(|it| it.join(name).exists());
    let settings = [
        ("[profile]", project.root_manifest.contains_key("profile")),
        ("[patch]", project.root_manifest.contains_key("patch")),
        ("[replace]", project.root_manifest.contains_key("replace")),
        (".cargo/", has_file(".cargo")),
        ("rust-toolchain", has_file("rust-toolchain") || has_file("rust-toolchain.toml")),
    ];
    let lost = settings.iter().filter(|(_, is_there)| *is_there).map(|(name, _)| name).join(", ");
    if !lost.is_empty() {
        report.needs_hand(format!(
            "Left behind, as here it would apply to every day: {lost}. Copy what you need to the \
             workspace's root."
        ));
    }
    let rivals = workspace.days.iter().filter(|day| report.dates.contains(&day.date));
    for (package, days) in
        rivals.into_group_map_by(|day| &day.package).into_iter().sorted_by_key(|it| it.0)
    {
        let dates = days.iter().map(|day| day.date).join(", ");
        report.changed(format!("{package} solves {dates} too. Both run, and check each other."));
    }
}
