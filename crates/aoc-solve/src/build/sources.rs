//! Keeps Cargo from calling a build fresh when a source has been replaced by an older file.
//!
//! Cargo rebuilds only for a file that is newer than the last build, and knows a file by its path
//! within the workspace. Moving a file back, or building another Git worktree in the same folder,
//! changes the code and gives Cargo no sign. So we note what each source was, and give the present
//! time to one that has changed and still looks old.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::compile::Compiled;
use crate::system::{Stamp, files, fingerprint};
use crate::workspace::{Package, Workspace};

/// Paths are from the workspace's root. It is as disposable as the rest of the build folder.
#[derive(Default, Serialize, Deserialize)]
pub struct Sources {
    /// When the last build ended, unless it was cut short.
    built: Option<SystemTime>,
    fingerprints: BTreeMap<PathBuf, u64>,
    /// What each binary was built from, which may lie outside its crates.
    read_by: BTreeMap<String, BTreeSet<PathBuf>>,
}

impl Sources {
    pub fn before_build(workspace: &Workspace, crates: &[&Package]) -> Result<Self> {
        let json = fs::read(record(workspace)).unwrap_or_default();
        let mut sources: Self = serde_json::from_slice(&json).unwrap_or_default();
        let built = sources.built.take();

        let targets = crates.iter().flat_map(|package| &package.targets);
        let read = targets.filter_map(|target| sources.read_by.get(&target.name)).flatten();
        let own = crates.iter().flat_map(|package| files::below(package.folder()));
        let is_code = |file: &PathBuf| file.ends_with("Cargo.toml") || files::is_rust(file);
        let own = own.filter(is_code).map(|file| relative(workspace, &file));
        for name in BTreeSet::from_iter(read.cloned().chain(own)) {
            let file = workspace.root.join(&name);
            let mut now = identify(&file);
            let looks_old = |stamp: Stamp| built.is_none_or(|built| stamp.modified <= built);
            if sources.fingerprints.get(&name).is_some_and(|&before| before != now)
                && Stamp::of(&file).is_some_and(looks_old)
            {
                touch(&file)?;
                now = identify(&file);
            }
            sources.fingerprints.insert(name, now);
        }
        // The build may be cut short once it has compiled some of them.
        aoc_output::or_warn(sources.save(workspace));
        Ok(sources)
    }

    pub fn after_build(mut self, workspace: &Workspace, compiled: &Compiled) -> Result<()> {
        for (binary, path) in &compiled.executables {
            let read = super::compile::sources_of(path).into_iter();
            let read = read.filter(|file| !file.starts_with(&workspace.target));
            let names = BTreeSet::from_iter(read.map(|file| relative(workspace, &file)));
            for name in &names {
                let identity = || identify(&workspace.root.join(name));
                self.fingerprints.entry(name.clone()).or_insert_with(identity);
            }
            self.read_by.insert(binary.clone(), names);
        }
        self.built = Some(SystemTime::now());
        self.save(workspace)
    }

    fn save(&self, workspace: &Workspace) -> Result<()> {
        fs::write(record(workspace), serde_json::to_vec(self)?)
            .context("cannot note what was built")
    }
}

/// The text counts because Windows keeps no time of a move. The stamp counts even with the same
/// text, because plain Cargo may have built another in between.
fn identify(file: &Path) -> u64 {
    fingerprint((Stamp::of(file), fs::read(file).ok()))
}

fn touch(file: &Path) -> Result<()> {
    // Only Windows wants the right to write, which a read-only source would refuse.
    let opened = File::options().read(true).write(cfg!(windows)).open(file);
    opened.and_then(|file| file.set_modified(SystemTime::now())).with_context(|| {
        format!("{} has changed but looks old to Cargo; save it again", files::shown(file))
    })
}

fn relative(workspace: &Workspace, file: &Path) -> PathBuf {
    file.strip_prefix(&workspace.root).unwrap_or(file).to_owned()
}

fn record(workspace: &Workspace) -> PathBuf {
    workspace.own_folder().join("sources.json")
}
