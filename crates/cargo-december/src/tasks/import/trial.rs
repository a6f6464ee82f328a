//! Compiles the drafted crates in their scratch workspace. What the compiler says of foreign code
//! decides the last lines of its manifests, so that it breaks no check of the whole workspace.

use std::path::Path;

use anyhow::Result;
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{CompilerMessage, Message};

use super::krate::Crate;
use super::plain::source::switch_off;
use super::plan::Plan;
use super::read::{relative, text_of};
use super::{lock, wiring};
use aoc_solve::system::{files, tools};
use aoc_solve::workspace::Workspace;

/// Gives the errors, if something does not compile. The scratch workspace is left with the
/// project's own versions or, if those do not build, with the newest that it accepts.
pub fn run(plan: &mut Plan, workspace: &Workspace, scratch: &Path) -> Result<Option<String>> {
    aoc_output::note("Checking that the days compile here");
    let failure = check(plan, workspace, scratch, "--lib")?;
    if failure.is_some() && !plan.crates.iter().any(|krate| krate.draft.is_broken) {
        lock::merge(scratch, &[&workspace.root])?;
        if check(plan, workspace, scratch, "--lib")?.is_none() {
            aoc_output::note(
                "The versions in its Cargo.lock do not build here, so it gets newer ones.",
            );
        }
    }
    check(plan, workspace, scratch, "--all-targets")
}

/// Runs `cargo check` until there is nothing left to mend. One error can hide others, and so can a
/// lint under `#![deny(warnings)]`.
fn check(
    plan: &mut Plan,
    workspace: &Workspace,
    scratch: &Path,
    targets: &str,
) -> Result<Option<String>> {
    let mut cargo = tools::cargo(scratch);
    // The real workspace's release build has the macros and build scripts already.
    cargo.args(["check", "--release", "--target-dir"]).arg(&workspace.target);
    cargo.args(["--quiet", "--keep-going", "--message-format=json", "--workspace", targets]);
    loop {
        let output = cargo.output()?;
        let (mut errors, mut is_mended) = (Vec::new(), false);
        for line in Message::parse_stream(&output.stdout[..]) {
            let Message::CompilerMessage(said) = line? else { continue };
            let is_about =
                |krate: &&mut Crate| said.target.src_path.starts_with(&krate.draft.folder);
            if let Some(krate) = plan.crates.iter_mut().find(is_about)
                && plan.layout.is_foreign
            {
                is_mended |= mend(krate, &said, targets == "--lib")?;
            }
            errors.extend((said.message.level == DiagnosticLevel::Error).then_some(said));
        }
        if is_mended && !output.status.success() {
            continue;
        }
        for Crate { draft, .. } in &mut plan.crates {
            draft.is_broken = errors.iter().any(|it| it.target.src_path.starts_with(&draft.folder));
        }
        let errors = String::from_iter(errors.iter().take(5).map(ToString::to_string));
        let said = errors + String::from_utf8_lossy(&output.stderr).trim_end();
        return Ok((!output.status.success()).then_some(said));
    }
}

/// Allows a lint, or sets aside a target that the days do not need. Says if that is a change.
fn mend(krate: &mut Crate, said: &CompilerMessage, is_needed: bool) -> Result<bool> {
    let CompilerMessage { target, message, .. } = said;
    let is_harness = text_of(&target.src_path).contains("aoc_harness::main!");
    match message.code.as_ref().map(|code| code.code.as_str()) {
        // The other codes are errors such as `E0308`.
        Some(lint) if !lint.starts_with('E') && lint != "warnings" => {
            krate.set(&format!("lints.rust.{lint:?} = \"allow\""))?;
        }
        _ if message.level != DiagnosticLevel::Error => {}
        _ if is_needed => return switch_off(krate, message),
        _ if is_harness || krate.draft.is_broken => {}
        _ => {
            let path = relative(&krate.draft.folder, target.src_path.as_ref());
            wiring::set_aside(krate, target, &path, "failing to compile")?;
        }
    }
    let (file, manifest) =
        (krate.draft.folder.join("Cargo.toml"), krate.draft.manifest.to_string());
    let is_changed = text_of(&file) != manifest;
    if is_changed {
        files::write(&file, manifest)?;
    }
    Ok(is_changed)
}
