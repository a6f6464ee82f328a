//! Keeps Cargo from calling a build fresh when a source has been replaced by an older file.
//!
//! Cargo rebuilds only for a file that is newer than the last build. Moving a file back, or copying
//! one with its time, changes the code and gives Cargo no sign. So we note each source's stamp, and
//! give the present time to one that has changed and still looks old.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::compile::Compiled;
use crate::show::or_warn;
use crate::system::files;
use crate::system::stamp::Stamp;
use crate::workspace::Workspace;

/// The sources as of a build. It is as disposable as the rest of the build folder.
#[derive(Default, Serialize, Deserialize)]
pub struct Sources {
    start: Option<SystemTime>,
    files: BTreeMap<PathBuf, Option<Stamp>>,
}

impl Sources {
    pub fn before_build(workspace: &Workspace) -> Result<Self> {
        let json = fs::read(record(workspace)).unwrap_or_default();
        let mut sources: Self = serde_json::from_slice(&json).unwrap_or_default();
        let last_build = sources.start.replace(SystemTime::now());
        for (file, stamp) in &mut sources.files {
            let before = std::mem::replace(stamp, Stamp::of(file));
            // Even the same text counts, since plain Cargo may have built another in between.
            if *stamp != before && stamp.is_some_and(|it| Some(it.modified) <= last_build) {
                // Only Windows wants the right to write, which a read-only source would refuse.
                let opened = File::options().read(true).write(cfg!(windows)).open(file);
                opened.and_then(|it| it.set_modified(SystemTime::now())).with_context(|| {
                    format!(
                        "{} has changed but looks old to Cargo; save it again",
                        files::shown(file)
                    )
                })?;
            }
        }
        // The build may be cut short once it has compiled some of them.
        or_warn(sources.save(workspace));
        Ok(sources)
    }

    pub fn after_build(mut self, workspace: &Workspace, compiled: &Compiled) -> Result<()> {
        for file in compiled.sources().into_iter().filter(|it| !it.starts_with(&workspace.target)) {
            self.files.entry(file).or_insert_with_key(|file| Stamp::of(file));
        }
        self.save(workspace)
    }

    fn save(&self, workspace: &Workspace) -> Result<()> {
        let record = record(workspace);
        fs::write(&record, serde_json::to_vec(self)?)
            .with_context(|| format!("cannot write {}", files::shown(&record)))
    }
}

/// Several workspaces may build in one folder.
fn record(workspace: &Workspace) -> PathBuf {
    let root = BuildHasherDefault::<DefaultHasher>::new().hash_one(&workspace.root);
    workspace.own_folder().join(format!("sources-{root:x}.json"))
}
