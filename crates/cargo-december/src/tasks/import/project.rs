//! Has Cargo read the project that is to be imported.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use cargo_metadata::MetadataCommand;

use super::krate::Crate;
use super::read::{files_in, is_hidden, relative};
use aoc_solve::system::tools;

pub struct Project {
    /// Absolute, and free of links.
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
    /// Those in its folder.
    pub crates: Vec<Crate>,
    /// What Cargo said of each manifest that it refused.
    pub refusals: Vec<Error>,
}

impl Project {
    pub fn read(folder: PathBuf) -> Result<Self> {
        let files = files_in(&folder)?;
        let (mut crates, mut refusals) = (Vec::<Crate>::new(), Vec::new());
        for file in files.iter().filter(|file| file.ends_with("Cargo.toml")) {
            let is_known = crates.iter().any(|krate| krate.package.manifest_path == *file);
            if !is_known && !is_hidden(&relative(&folder, file)) {
                match members_around(file) {
                    Ok(members) => crates.extend(members),
                    Err(refusal) => refusals.push(refusal),
                }
            }
        }
        crates.retain(|krate| krate.folder.starts_with(&folder));
        Ok(Self { folder, files, crates, refusals })
    }
}

/// The crates of the workspace that `manifest` belongs to, or else its one crate.
pub fn members_around(manifest: &Path) -> Result<Vec<Crate>> {
    // In the project's own folder, a `rust-toolchain` file could start a download.
    let mut cargo = tools::cargo(".".as_ref());
    cargo.args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]).arg(manifest);
    let metadata = MetadataCommand::parse(tools::output(&mut cargo)?)?;
    let root = metadata.workspace_root.as_ref();
    Ok(metadata.packages.into_iter().map(|package| Crate::new(package, root)).collect())
}
