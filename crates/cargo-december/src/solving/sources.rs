//! Keeps Cargo from calling a build fresh when a source has been replaced by an older file.
//!
//! Cargo rebuilds only for a file that is newer than the last build. Moving a file back, or copying
//! one with its time, changes the code and gives Cargo no sign. So we note each source's stamp, and
//! give the present time to one that has changed and still looks old.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::compile::Compiled;
use crate::system::files;
use crate::system::stamp::Stamp;
use crate::workspace::Workspace;

pub struct Sources<'a> {
    workspace: &'a Workspace,
    /// By path from the workspace's root, so that a copy of it does not look at the original.
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    start: SystemTime,
}

impl<'a> Sources<'a> {
    pub fn before_build(workspace: &'a Workspace) -> Result<Self> {
        // The record is as disposable as the rest of the build folder.
        let record = fs::read(record(workspace)).ok();
        let record = record.and_then(|json| serde_json::from_slice(&json).ok());
        let (last_build, mut stamps) = record.unwrap_or((SystemTime::UNIX_EPOCH, BTreeMap::new()));
        let start = SystemTime::now();
        for (file, stamp) in &mut stamps {
            let file = workspace.root.join::<&PathBuf>(file);
            let now = Stamp::of(&file);
            if now != *stamp && now.is_some_and(|now| now.modified <= last_build) {
                // Only Windows wants the right to write, which a read-only source would refuse.
                let opened = File::options().read(true).write(cfg!(windows)).open(&file);
                opened.and_then(|it| it.set_modified(SystemTime::now())).with_context(|| {
                    format!(
                        "{} has changed but looks old to Cargo; save it again",
                        files::shown(&file)
                    )
                })?;
            }
            *stamp = Stamp::of(&file);
        }
        Ok(Self { workspace, stamps, start })
    }

    pub fn after_build(mut self, compiled: &Compiled) -> Result<()> {
        let Workspace { root, target, .. } = self.workspace;
        for file in compiled.sources().iter().filter(|file| !file.starts_with(target)) {
            let name = file.strip_prefix(root).unwrap_or(file);
            self.stamps.entry(name.to_owned()).or_insert_with(|| Stamp::of(file));
        }
        let record = record(self.workspace);
        fs::write(&record, serde_json::to_vec(&(self.start, self.stamps))?)
            .with_context(|| format!("cannot write {}", files::shown(&record)))
    }
}

fn record(workspace: &Workspace) -> PathBuf {
    workspace.own_folder().join("sources.json")
}
