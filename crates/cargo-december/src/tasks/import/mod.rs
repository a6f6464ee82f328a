//! The `import` task: brings a cargo-aoc project, or the player's work in a clone of this
//! repository, into crates/.
//!
//! The project is read, drafted as crates, and compiled in a scratch workspace. Only then do its
//! inputs and its crates come into the real one.

mod cargo_aoc;
mod clone;
mod copy;
mod draft;
mod inputs;
mod manifest;
mod project;
mod report;
mod trial;
mod versions;
mod walk;

use anyhow::{Context, Result, ensure};
use aoc_output::UsageError;

use crate::cli::Import;
use crate::crates::members::Members;
use aoc_solve::system::files;
use aoc_solve::workspace::Workspace;

pub fn run(workspace: &Workspace, args: &Import) -> Result<()> {
    let shown = files::shown(&args.folder);
    let folder =
        dunce::canonicalize(&args.folder).with_context(|| format!("cannot open {shown}"))?;
    ensure!(folder.is_dir(), "{shown}: expected a project's folder, found a file");
    let crates = dunce::canonicalize(workspace.root.join("crates"));
    ensure!(
        !crates.is_ok_and(|it| it.starts_with(&folder)),
        "{shown} holds this workspace's own crates"
    );

    let members = Members::lock(workspace)?;
    // Another command may have added a crate while we waited.
    let workspace = &workspace.reread()?;
    if !project::is_clone(&folder) {
        return cargo_aoc::import(workspace, &members, &folder, args);
    }
    ensure!(
        args.name.is_none(),
        UsageError("the days of a clone keep their names: drop `--name`".into())
    );
    clone::import(workspace, &members, &folder, args.keep_broken)
}
