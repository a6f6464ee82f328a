//! The `import` task: brings the player's work from another repository into crates/.
//!
//! Cargo reads the project. One of the layouts, [`clone`], [`cargo_aoc`] or [`plain`], says which
//! of its crates hold days and where its inputs are. Those crates are drafted and compiled in a
//! scratch workspace. Only then do the inputs and the crates come into the real one.

mod cargo_aoc;
mod clone;
mod draft;
mod inputs;
mod lock;
mod manifest;
mod plain;
mod plan;
mod private;
mod project;
mod read;
mod report;
mod trial;
mod wiring;

use anyhow::{Context, Result, bail, ensure};
use aoc_solve::system::{cleanup::Scratch, files};
use aoc_solve::workspace::Workspace;

use crate::cli::Import;
use crate::crates::members::Members;
use plan::Plan;
use project::Project;

pub fn run(workspace: &Workspace, args: &Import) -> Result<()> {
    let shown = files::shown(&args.folder);
    let folder = dunce::canonicalize(&args.folder).context(format!("cannot open {shown}"))?;
    let crates = dunce::canonicalize(&workspace.root)?.join("crates");
    ensure!(!crates.starts_with(&folder), "{shown} holds this workspace's own crates");

    let members = Members::lock(workspace)?;
    let project = Project::read(folder);
    let mut plan = recognise(&project, args).context(shown.clone())?;
    plan.complete(workspace, args.name.as_deref())?;

    let scratch = Scratch::within(&crates)?;
    draft::write(&mut plan, workspace, scratch.path())?;
    if let Some(errors) = trial::run(&mut plan, workspace, scratch.path())? {
        ensure!(
            args.keep_broken || plan.layout.keeps_broken,
            "{shown} does not compile here, so nothing was imported.\n\n{errors}\n\n\
             Mend it and import it again, or add `--keep-broken` to mend it here."
        );
    }
    // Each input and each crate arrives whole, and what is here already is passed over. So an
    // import that was cut short is finished by the next.
    inputs::place(&plan.inputs, workspace, &plan.label)?;
    draft::bring(&plan, workspace, scratch.path(), members)?;
    report::left_behind(&project, &plan)?;
    report::days(&plan, workspace)
}

fn recognise(project: &Project, args: &Import) -> Result<Plan> {
    for find in [clone::find, cargo_aoc::find, plain::find] {
        if let Some(plan) = find(project, args)? {
            return Ok(plan);
        }
    }
    bail!("expected a crate with days, found none")
}
