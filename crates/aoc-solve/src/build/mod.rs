//! Has Cargo build the days.

pub mod binary;
pub mod compile;
mod mode;
mod sources;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result};
use binary::Binary;
use compile::Compiled;
use itertools::Itertools;
pub use mode::{LIBRARIES, Mode};
use sources::Sources;

use crate::system::{Listener, Scratch, files, fingerprint, tools};
use crate::workspace::{Package, Solution, Workspace};

/// A solution, and its binary or why it has none.
#[derive(Clone)]
pub struct Built {
    pub solution: Solution,
    pub binary: Result<Arc<Binary>, String>,
}

/// Builds `solutions`. Cargo's progress and the compiler's messages go to standard error.
pub fn with_progress(
    workspace: &Workspace,
    solutions: &[&Solution],
    mode: Mode,
) -> Result<Vec<Built>> {
    Ok(build(workspace, solutions, mode, None)?.0)
}

/// Builds `solutions`, and gives what the compiler said, as [`compile::run`] does.
pub fn build(
    workspace: &Workspace,
    solutions: &[&Solution],
    mode: Mode,
    listener: Option<Listener>,
) -> Result<(Vec<Built>, Compiled)> {
    let wanted = solutions.iter().filter_map(|solution| {
        Some(["--package", &solution.package, "--bin", solution.binary.as_ref()?])
    });
    let wanted = wanted.unique().flatten().collect_vec();
    let crates = workspace.crates_of(solutions);

    // Every build of a day ends up at one path, so each command takes a link of its own to it.
    let _lock = files::lock(
        &workspace.own_folder().join("build.lock"),
        listener.is_none().then_some("build"),
    )?;
    let scratch = Arc::new(Scratch::within(&workspace.own_folder())?);
    let mut command = cargo(workspace, "build", mode, &crates, &scratch)?;
    command.arg("--keep-going").args(&wanted);
    let sources = Sources::before_build(workspace, &crates)?;
    // With no `--package`, Cargo would build everything.
    let compiled =
        if wanted.is_empty() { Compiled::default() } else { compile::run(command, listener)? };
    aoc_output::or_warn(sources.after_build(workspace, &compiled));

    let folder = mode.lasting_folder(workspace).unwrap_or_else(|| scratch.path().to_owned());
    let mut links = HashMap::new();
    for (name, path) in &compiled.executables {
        let about = path.metadata()?;
        links.insert(
            name,
            (link(path, &folder)?, fingerprint((path, about.len(), about.modified()?))),
        );
    }
    let open = |&solution: &&Solution| {
        let package = &solution.package;
        let binary = match solution.binary.as_ref().map(|name| links.get(name).cloned()) {
            Some(Some((path, identity))) => {
                Binary::open(path, identity, solution, scratch.clone())?
                    .map_err(|why| format!("{package}: {why}"))
            }
            Some(None) => Err(format!("{package} failed to compile")),
            None => Err(format!("{package}: expected a binary called {package}, found none")),
        };
        Ok(Built { solution: solution.clone(), binary: binary.map(Arc::new) })
    };
    Ok((solutions.iter().map(open).collect::<Result<_>>()?, compiled))
}

/// A `task` of Cargo's, such as `build`, with `crates` in this `mode`. It needs `scratch` to last.
pub fn cargo(
    workspace: &Workspace,
    task: &str,
    mode: Mode,
    crates: &[&Package],
    scratch: &Scratch,
) -> Result<Command> {
    // With hundreds of days, the settings are too many for a command line.
    let config = scratch.write("config.toml", mode.config(workspace, crates)?)?;
    let mut command = tools::cargo(&workspace.root);
    command.args([task, "--release", "--config"]).arg(config);
    command.arg("--target-dir").arg(&workspace.target);
    command.envs(workspace.build_dir.iter().map(|folder| ("CARGO_BUILD_BUILD_DIR", folder)));
    Ok(command)
}

/// Gives `binary` a name in `folder`, with its symbols.
fn link(binary: &Path, folder: &Path) -> Result<PathBuf> {
    // On Windows, a linker cannot replace a file that is running under any of its names. macOS may
    // kill a program that is run as soon as it has been linked to, which is why Cargo copies there.
    let may_link = !cfg!(any(windows, target_vendor = "apple"));
    let place = |file: &Path| {
        let link = folder.join(file.file_name().unwrap_or_default());
        let placed = files::retry(|| {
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
