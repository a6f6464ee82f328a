//! Has Cargo build the days.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::binary::Binary;
use super::compile::{self, Compiled, Progress};
use super::sources::Sources;
use crate::show::or_warn;
use crate::system::cleanup::Scratch;
use crate::system::{files, tools};
use crate::workspace::{Day, Workspace};

/// How to build the player's own crates. Their dependencies are the release build's in each case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Release,
    /// Optimised, with overflow checks and the line numbers for a backtrace.
    Checked,
    Debug,
    /// Optimised, with line numbers for a profiler.
    Profile,
}

/// A day, and its binary or why it has none.
pub struct Built {
    pub day: Day,
    pub binary: Result<Rc<Binary>, String>,
}

/// Builds `days`. Cargo's progress and the compiler's messages go to standard error.
pub fn days(workspace: &Workspace, days: &[&Day], mode: Mode) -> Result<Vec<Built>> {
    Ok(build(workspace, days, mode, Progress::Shown)?.0)
}

/// Builds `days`, and also gives what the compiler said.
pub fn build(
    workspace: &Workspace,
    days: &[&Day],
    mode: Mode,
    progress: Progress,
) -> Result<(Vec<Built>, Compiled)> {
    let wanted = days
        .iter()
        .filter_map(|day| Some(["--package", &day.package, "--bin", day.binary.as_ref()?]));
    let wanted = wanted.unique().flatten().collect_vec();
    let mut command = tools::cargo(&workspace.root);
    command.args(["build", "--release", "--keep-going", "--target-dir"]).arg(&workspace.target);
    command.args(&wanted).envs(workspace.build_dir.iter().map(|it| ("CARGO_BUILD_BUILD_DIR", it)));
    for (package, setting) in overrides(workspace, days, mode) {
        command.arg(format!("--config=profile.release.package.\"{package}\".{setting}"));
    }

    // Every build of a day ends up at one path, so each command takes a link of its own to it.
    let is_shown = matches!(progress, Progress::Shown);
    let _turn =
        files::lock(&workspace.own_folder().join("build.lock"), is_shown.then_some("build"))?;
    let sources = Sources::before_build(workspace)?;
    // With no `--package`, Cargo would build everything.
    let compiled =
        if wanted.is_empty() { Compiled::default() } else { compile::run(command, progress)? };
    or_warn(sources.after_build(workspace, &compiled));
    let scratch = Rc::new(Scratch::within(&workspace.own_folder())?);
    let folder = mode.lasting_folder(workspace).unwrap_or_else(|| scratch.path().to_owned());
    let paths: HashMap<_, _> = (compiled.executables.iter())
        .map(|(name, path)| link(path, &folder).map(|link| (name, link)))
        .try_collect()?;

    let mut built = Vec::new();
    for &day in days {
        let binary = match day.binary.as_ref().map(|name| paths.get(name)) {
            Some(Some(path)) => Binary::open(path.clone(), day, scratch.clone())?
                .map_err(|why| format!("{}: {why}", day.package)),
            Some(None) => Err(format!("{} failed to compile", day.package)),
            None => Err(format!("{0}: expected a binary called {0}, found none", day.package)),
        };
        built.push(Built { day: day.clone(), binary: binary.map(Rc::new) });
    }
    Ok((built, compiled))
}

/// The packages that need a setting other than the manifest's, each with that setting.
fn overrides<'a>(workspace: &'a Workspace, days: &[&Day], mode: Mode) -> Vec<(&'a str, &'a str)> {
    let own =
        days.iter().flat_map(|day| workspace.crates_of(day)).filter(|it| !is_tooling(&it.name));
    let own = own.unique_by(|package| &package.name).collect_vec();
    let names = own.iter().map(|package| &*package.name);
    names.cartesian_product(mode.settings().iter().copied()).collect()
}

/// Whether a crate came with the workspace, and so is not the player's own code.
fn is_tooling(name: &str) -> bool {
    let suffix = name.strip_prefix("aoc-");
    suffix.is_some_and(|it| {
        ["build", "common", "harness", "output", "records", "timer"].contains(&it)
    })
}

impl Mode {
    fn settings(self) -> &'static [&'static str] {
        match self {
            Self::Release => &[],
            Self::Checked => {
                &["overflow-checks=true", "incremental=true", "debug='line-tables-only'"]
            }
            Self::Debug => {
                &["opt-level=0", "overflow-checks=true", "debug-assertions=true", "debug=true"]
            }
            Self::Profile => &["debug=1"],
        }
    }

    /// Where binaries stay that a debugger or a profiler will want after we have ended.
    pub fn lasting_folder(self, workspace: &Workspace) -> Option<PathBuf> {
        match self {
            Self::Release | Self::Checked => None,
            Self::Debug => Some(workspace.own_folder().join("debug")),
            Self::Profile => Some(workspace.own_folder().join("profile")),
        }
    }
}

/// Gives `binary` a name in `folder`, with its symbols.
fn link(binary: &Path, folder: &Path) -> Result<PathBuf> {
    // On Windows, a linker cannot replace a file that is running under any of its names. macOS may
    // kill a program that is run as soon as it has been linked to, which is why Cargo copies there.
    let may_link = !cfg!(any(windows, target_vendor = "apple"));
    let place = |file: &Path| {
        let link = folder.join(file.file_name().unwrap_or_default());
        let placed = files::patiently(|| {
            fs::create_dir_all(folder)?;
            _ = fs::remove_file(&link);
            let is_linked = may_link && fs::hard_link(file, &link).is_ok();
            if is_linked { Ok(()) } else { fs::copy(file, &link).map(drop) }
        });
        placed.with_context(|| format!("cannot write {}", files::shown(&link))).map(|()| link)
    };
    // Microsoft's linker keeps them in a file of their own, which is looked for beside the binary.
    let name = binary.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
    let symbols = binary.with_file_name(format!("{name}.pdb"));
    if symbols.exists() {
        place(&symbols)?;
    }
    place(binary)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_binary_takes_its_symbols_along_and_replaces_the_last_ones() {
        let built = tempfile::tempdir().unwrap();
        let (names, folder) = (["day09-a.exe", "day09_a.pdb"], built.path().join("debug"));
        for text in ["first", "second"] {
            names.iter().for_each(|name| files::write(&built.path().join(name), text).unwrap());
            assert_eq!(link(&built.path().join(names[0]), &folder).unwrap(), folder.join(names[0]));
            assert_eq!(names.map(|name| fs::read_to_string(folder.join(name)).unwrap()), [text; 2]);
        }
    }
}
