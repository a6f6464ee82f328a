//! Makes the imported crates in a scratch workspace, and moves them to the real one at the end.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::krate::Place;
use super::plan::Plan;
use super::{copy, lock, manifest, read, wiring};
use crate::crates::members::Members;
use aoc_solve::system::files;
use aoc_solve::workspace::Workspace;

pub fn write(plan: &mut Plan, workspace: &Workspace, scratch: &Path) -> Result<()> {
    crate::crates::write_copy_for(workspace, scratch, "*")?;
    for (index, mut krate) in plan.crates.clone().into_iter().enumerate() {
        krate.draft.folder = scratch.join(krate.path());
        copy::files(&mut krate, &plan.inputs)?;
        manifest::fit(&mut krate, plan, &crate::crates::manifest(workspace)?)?;
        if plan.layout.is_foreign {
            wiring::exempt(&mut krate)?;
        }
        (plan.layout.wire_up)(&mut krate, &plan.inputs)?;
        copy::ignore_private(&mut krate, &plan.inputs)?;
        files::write(&krate.draft.folder.join("Cargo.toml"), krate.draft.manifest.to_string())?;
        lock::merge(scratch, &[scratch, &krate.root])?;
        plan.crates[index] = krate;
    }
    // The source may include its inputs, through the link that its build script makes.
    for input in &plan.inputs {
        files::write(&scratch.join("inputs").join(&input.path), &input.bytes)?;
    }
    Ok(())
}

pub fn bring(plan: &Plan, workspace: &Workspace, scratch: &Path, members: &Members) -> Result<()> {
    let root = &workspace.root;
    let write = |parent: &Path| {
        for krate in plan.crates.iter().filter(|krate| krate.place == Place::Free) {
            let draft = &krate.draft.folder;
            for made in [draft.join("input"), draft.join("target")] {
                if made.exists() && read::is_built(&made) {
                    fs::remove_dir_all(made)?;
                }
            }
            let target = if krate.is_template() {
                root.join(krate.path())
            } else {
                parent.join(&krate.name)
            };
            files::rename(draft, &target)?;
        }
        lock::merge(root, &[scratch, root])
    };
    members.add_if(&plan.names(Place::Free), write, || Ok(()))
}
