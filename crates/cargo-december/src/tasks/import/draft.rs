//! Makes the imported crates in a scratch workspace, compiles them there, and moves them to the
//! real one. What the compiler says of foreign code decides the last changes to it, so that it
//! breaks no check of the whole workspace.

use std::{fs, path::Path, process::Output};

use anyhow::Result;
use aoc_output::note;
use aoc_solve::{Workspace, files, tools};
use cargo_metadata::{CompilerMessage, Message, diagnostic::DiagnosticLevel::Error};

use super::project::{Crate, Project};
use super::read::{files_in, is_match, regex, text_of};
use super::{clone, inputs, manifest, plain};
use crate::crates::{Members, template, write_copy_for};

/// What the workspace has its own of, and hidden files.
const NOT_COPIED: &str =
    r"^(Cargo\.lock|clippy\.toml|rust-toolchain(\.toml)?|input/README\.md)$|(^|/)\.";

pub fn write(project: &mut Project, workspace: &Workspace, scratch: &Path) -> Result<()> {
    write_copy_for(workspace, scratch, "*")?;
    template::write_shared(scratch)?;
    for krate in &mut project.crates {
        let parent = if krate.is_template() { "no-member" } else { "crates" };
        krate.draft = scratch.join(parent).join(&krate.name);
    }
    for krate in &project.crates.clone() {
        copy(krate, project)?;
        manifest::fit(krate, project)?;
        if !krate.days.is_empty() {
            (project.layout.wire_up)(krate, &project.inputs)?;
        }

        manifest::merge_locks(scratch, &[scratch, &workspace.root, &krate.root])?;
        match tools::output(tools::cargo(scratch).args(["update", "--workspace"])) {
            // One dependency that Cargo cannot find would stop every day of the workspace.
            Err(error) if project.layout.keeps_broken => {
                aoc_output::warn(format!("{} is not imported: {error}", krate.name));
                fs::remove_dir_all(&krate.draft)?;
            }
            resolved => _ = resolved?,
        }
    }
    // The source may include its inputs, through the link that its build script makes.
    for input in &project.inputs {
        files::write(&scratch.join("inputs").join(&input.path), files::read(&input.source)?)?;
    }
    Ok(())
}

/// Copies a crate to its draft, apart from its inputs and the crates inside it. Its .gitignore gets
/// a line for each private file. Those come last, so that no other line undoes them.
fn copy(krate: &Crate, Project { inputs, settled, .. }: &mut Project) -> Result<()> {
    let personal = inputs.iter().filter(|input| !inputs::is_sample(&input.path));
    let personal = Vec::from_iter(personal.map(|input| inputs::hash(&input.source)));
    let hidden = inputs::kept_from_git(&krate.folder);
    let mut rules = text_of(krate.folder.join(".gitignore"));
    for (source, path) in files_in(&krate.folder) {
        if !(source.is_file() && krate.holds(&source))
            || is_match(NOT_COPIED, &path)
            || is_match(inputs::SECRET, &path)
            || inputs.iter().any(|input| input.source == source)
        {
            continue;
        }
        let target = krate.draft.join(&path);
        fs::create_dir_all(target.with_file_name(""))?;
        let length = fs::copy(&source, target)?;
        let is_private = personal.contains(&inputs::hash(&source))
            || inputs::looks_like_an_input(&path, length)
            || hidden.iter().any(|it| source.starts_with(it));
        if is_private && length > 0 {
            rules += &format!("\n/{}", regex(r"[\[*?\\]").replace_all(&path, r"\$0"));
            note(format!("Git ignores crates/{}/{path}", krate.name));
        }
        settled.push(source);
    }
    files::write(&krate.draft.join(".gitignore"), rules + "\n")
}

/// Gives the errors, if something does not compile. The scratch workspace is left with the
/// project's own versions or, if only newer ones build, with those.
pub fn try_out(project: &Project, workspace: &Workspace, scratch: &Path) -> Result<Option<String>> {
    note("Checking that the days compile here");
    // One error can hide others, and so can a lint under `#![deny(warnings)]`. So this goes on until
    // there is nothing left to mend.
    let check = |targets| loop {
        let mut cargo = tools::cargo(scratch);
        // The real workspace's release build has the macros and build scripts already.
        cargo.args(["check", "--release", "--target-dir"]).arg(&workspace.target);
        cargo.args(["--quiet", "--keep-going", "--message-format=json", "--workspace", targets]);
        let Output { status, stdout, stderr } = cargo.output()?;
        let (mut errors, mut is_mended) = (String::new(), false);
        for line in Message::parse_stream(&*stdout) {
            let Message::CompilerMessage(said) = line? else { continue };
            is_mended |= project.layout.is_foreign && mend(project, &said, scratch, targets)?;
            errors.extend((said.message.level == Error).then(|| said.to_string()));
        }
        if status.success() || !is_mended {
            return anyhow::Ok(
                (!status.success()).then(|| errors + &String::from_utf8_lossy(&stderr)),
            );
        }
    };
    if let Some(errors) = check("--lib")? {
        let lock = scratch.join("Cargo.lock");
        let own_versions = text_of(&lock);
        manifest::merge_locks(scratch, &[&workspace.root])?;
        if check("--lib")?.is_some() {
            files::write(&lock, own_versions)?;
            return Ok(Some(errors));
        }
        note("The versions in its Cargo.lock do not build here, so it gets newer ones.");
    }
    check("--all-targets")
}

/// Allows a lint, switches off the code that an error is in, or sets aside a target that the days
/// do not need. Says if that is a change.
fn mend(project: &Project, said: &CompilerMessage, scratch: &Path, targets: &str) -> Result<bool> {
    let CompilerMessage { target, message, .. } = said;
    let Some(krate) = project.crates.iter().find(|it| target.src_path.starts_with(&it.draft))
    else {
        return Ok(false);
    };
    match message.code.as_ref().map(|code| &code.code) {
        // The other codes are errors such as `E0308`.
        Some(lint) if !is_match("^E|^warnings$", lint) => {
            manifest::set(&krate.draft, &format!("lints.rust.{lint:?} = \"allow\""))
        }
        _ if message.level != Error => Ok(false),
        _ if target.is_lib() && project.layout.keeps_broken => plain::switch_off(scratch, message),
        _ if targets == "--lib" || target.src_path.ends_with(".cargo/day/main.rs") => Ok(false),
        _ => manifest::set_aside(krate, target, &krate.draft, "failing to compile"),
    }
}

/// Moves the drafts to the workspace at `root`.
pub fn bring(project: &Project, root: &Path, scratch: &Path, members: Members) -> Result<()> {
    template::write_shared(root)?;
    for krate @ Crate { name, draft, .. } in &project.crates {
        if krate.is_template() {
            clone::bring_template(draft, root)?;
        } else if members.folder(name).exists() {
            members.finish(name)?;
        } else if draft.exists() {
            members.add(name, |folder| {
                files::rename(draft, folder)?;
                manifest::merge_locks(root, &[scratch, root])
            })?;
            note(format!("Made crates/{name}"));
        }
    }
    Ok(())
}
