//! Lists a project's files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::system::files;

/// The files below `folder` that `is_wanted` accepts, from `folder`, with links followed
/// unless they lead back up.
pub fn files_in(folder: &Path, is_wanted: &mut dyn FnMut(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let mut folders = vec![PathBuf::new()];
    while let Some(relative) = folders.pop() {
        let here = folder.join(&relative);
        let entries =
            fs::read_dir(&here).with_context(|| format!("cannot read {}", files::shown(&here)))?;
        for entry in entries {
            let entry = entry?;
            let path = entry.path();
            let leads_back = |target: PathBuf| {
                here.ancestors().flat_map(fs::canonicalize).any(|above| above.starts_with(&target))
            };
            if path.is_symlink() && path.canonicalize().is_ok_and(leads_back) || !is_wanted(&path) {
                continue;
            }
            if path.is_dir() {
                folders.push(relative.join(entry.file_name()));
            } else if path.is_file() {
                found.push(relative.join(entry.file_name()));
            }
        }
    }
    found.sort();
    Ok(found)
}
