//! Makes the imported crates in a scratch workspace, and moves them to the real one at the end.

use std::fs;
use std::path::Path;

use anyhow::Result;
use aoc_solve::system::{files, tools};
use aoc_solve::workspace::Workspace;

use super::plan::Plan;
use super::project::Crate;
use super::read::{files_in, is_match, relative};
use super::{clone, lock, manifest, private, wiring};
use crate::crates::{self, members::Members, template};

/// What the workspace has its own of, and hidden files apart from a `.gitignore`.
const NOT_COPIED: &str = r"(?x) ^(Cargo\.lock | clippy\.toml | rust-toolchain(\.toml)? | input/README\.md)$
    | (^|/) \.([^g] | g[^i] | git([^i]|$))";

pub fn write(plan: &mut Plan, workspace: &Workspace, scratch: &Path) -> Result<()> {
    crates::write_copy_for(workspace, scratch, "*")?;
    template::write_shared(scratch)?;
    for (index, mut krate) in plan.crates.clone().into_iter().enumerate() {
        let parent = if krate.is_template() { "no-member" } else { "crates" };
        krate.draft = scratch.join(parent).join(&krate.name);
        copy(&krate, plan)?;
        manifest::fit(&krate, plan, &crates::manifest(workspace)?)?;
        if plan.layout.is_foreign {
            wiring::exempt(&krate)?;
        }
        (plan.layout.wire_up)(&mut krate, &plan.inputs)?;
        private::ignore(&krate, &plan.inputs)?;

        lock::merge(scratch, &[scratch, &workspace.root, &krate.root])?;
        // One dependency that Cargo cannot find would stop every day of the workspace.
        if let Err(error) = tools::output(tools::cargo(scratch).args(["update", "--workspace"])) {
            if !plan.layout.keeps_broken {
                return Err(error);
            }
            fs::remove_dir_all(&krate.draft)?;
            let trouble = format!("Mend its dependencies, and import it again: {error}");
            krate.days.values_mut().for_each(|day| day.trouble = Some(trouble.clone()));
        }
        plan.crates[index] = krate;
    }
    // The source may include its inputs, through the link that its build script makes.
    for input in &plan.inputs {
        files::write(&scratch.join("inputs").join(&input.path), &input.bytes)?;
    }
    Ok(())
}

/// Copies a crate to its draft, apart from its inputs and the crates inside it.
fn copy(krate: &Crate, plan: &mut Plan) -> Result<()> {
    for source in files_in(&krate.folder) {
        let path = relative(&krate.folder, &source);
        if is_match(NOT_COPIED, &path)
            || is_match(private::SECRET, &path)
            || plan.inputs.iter().any(|input| input.source == source)
            || !(source.is_file() && krate.holds(&source))
        {
            continue;
        }
        let target = krate.draft.join(path);
        files::write(&target, files::read(&source)?)?;
        // A script stays runnable, but a read-only original does not make a read-only copy.
        let permissions = source.metadata()?.permissions();
        if !permissions.readonly() {
            fs::set_permissions(target, permissions)?;
        }
        plan.settled.push(source);
    }
    Ok(())
}

pub fn bring(plan: &Plan, workspace: &Workspace, scratch: &Path, members: Members) -> Result<()> {
    let root = &workspace.root;
    template::write_shared(root)?;
    for krate @ Crate { name, draft, .. } in plan.crates.iter().filter(|it| it.draft.exists()) {
        if krate.is_template() {
            clone::bring_template(draft, root)?;
        } else if members.folder(name).exists() {
            members.finish(name)?;
            aoc_output::print(format!("crates/{name} was imported before."))?;
        } else {
            members.add(name, |folder| {
                files::rename(draft, folder)?;
                lock::merge(root, &[scratch, root])
            })?;
        }
    }
    Ok(())
}
