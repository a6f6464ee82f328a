//! Compiles the drafted crates in their scratch workspace. What the compiler says of foreign code
//! decides the last changes to it, so that it breaks no check of the whole workspace.

use std::path::Path;

use anyhow::Result;
use aoc_output::note;
use aoc_solve::system::{files, tools};
use aoc_solve::workspace::Workspace;
use cargo_metadata::{CompilerMessage, Message, diagnostic::DiagnosticLevel};

use super::plan::Plan;
use super::project::Crate;
use super::read::{relative, text_of};
use super::{lock, manifest, plain, wiring};

/// Gives the errors, if something does not compile. The scratch workspace is left with the
/// project's own versions or, if only newer ones build, with those.
pub fn run(plan: &mut Plan, workspace: &Workspace, scratch: &Path) -> Result<Option<String>> {
    note("Checking that the days compile here");
    let mut check = |targets| check(plan, workspace, scratch, targets);
    if let Some(errors) = check("--lib")? {
        let lock = scratch.join("Cargo.lock");
        let own_versions = text_of(&lock);
        lock::merge(scratch, &[&workspace.root])?;
        if check("--lib")?.is_some() {
            files::write(&lock, own_versions)?;
            return Ok(Some(errors));
        }
        note("The versions in its Cargo.lock do not build here, so it gets newer ones.");
    }
    check("--all-targets")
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
            let is_error = said.message.level == DiagnosticLevel::Error;
            let is_about = |krate: &&mut Crate| said.target.src_path.starts_with(&krate.draft);
            if let Some(krate) = plan.crates.iter_mut().find(is_about)
                && plan.layout.is_foreign
            {
                is_mended |= allow_lint(krate, &said)? || is_error && mend(krate, &said, targets)?;
            }
            errors.extend(is_error.then(|| said.to_string()));
        }
        if output.status.success() {
            return Ok(None);
        } else if !is_mended {
            errors.truncate(5);
            return Ok(Some(errors.concat() + String::from_utf8_lossy(&output.stderr).trim_end()));
        }
    }
}

/// Says if that is a change.
fn allow_lint(krate: &Crate, said: &CompilerMessage) -> Result<bool> {
    match said.message.code.as_ref().map(|code| &code.code) {
        // The other codes are errors such as `E0308`.
        Some(lint) if !lint.starts_with('E') && lint != "warnings" => {
            manifest::set(&krate.draft, &format!("lints.rust.{lint:?} = \"allow\""))
        }
        _ => Ok(false),
    }
}

/// Switches off the code that an error is in, or sets aside a target that the days do not need.
/// Says if that is a change.
fn mend(krate: &mut Crate, said: &CompilerMessage, targets: &str) -> Result<bool> {
    let CompilerMessage { target, message, .. } = said;
    if target.is_lib() && plain::switch_off(krate, message)? {
        return Ok(true);
    }
    let is_needed = targets == "--lib" || text_of(&target.src_path).contains("aoc_harness::main!");
    let path = relative(&krate.draft, &target.src_path);
    Ok(!is_needed && wiring::set_aside(krate, target, &path, "failing to compile")?)
}
