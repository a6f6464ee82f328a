//! Lists a project's files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

/// The files below `folder` that `is_wanted` accepts, from `folder` and in order. A link is
/// followed unless it leads back up. One that leads nowhere is listed as a file.
pub fn files_in(folder: &Path, mut is_wanted: impl FnMut(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let real = folder.canonicalize()?;
    let leads_up = |it: &DirEntry| {
        it.path_is_symlink() && it.path().canonicalize().is_ok_and(|it| real.starts_with(it))
    };
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut found = Vec::new();
    for entry in walk.into_iter().filter_entry(|it| !leads_up(it) && is_wanted(it.path())) {
        match entry {
            Ok(entry) => found.extend(entry.file_type().is_file().then(|| entry.into_path())),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(link) => found.push(link.to_owned()),
                None => return Err(error.into()),
            },
        }
    }
    Ok(found.iter().flat_map(|path| path.strip_prefix(folder)).map(PathBuf::from).collect())
}

/// Whether a day's build makes this in the day's folder. An `input` may also be the player's own.
pub fn is_built(path: &Path) -> bool {
    let is_shared = || path.is_symlink() || path.join("last-copy").exists();
    path.ends_with("target") || path.ends_with("input") && is_shared()
}
