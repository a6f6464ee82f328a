//! File operations whose errors name the file, and whose writes are whole or absent.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use aoc_harness::input::name as shown;
use serde::Serialize;
use tempfile::NamedTempFile;
use walkdir::{DirEntry, WalkDir};

/// Unlike `Path::exists`, this counts a broken link, which must be neither skipped nor replaced.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", shown(file)))
}

pub fn read_text(file: &Path) -> Result<String> {
    aoc_common::text::decode(&read(file)?).with_context(|| shown(file))
}

/// The files in `folder` and below, apart from hidden ones and those that a build makes.
pub fn below(folder: &Path) -> Vec<PathBuf> {
    let is_own = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && name != "target"
    };
    let entries = WalkDir::new(folder).into_iter().filter_entry(is_own).flatten();
    entries.filter(|entry| !entry.file_type().is_dir()).map(DirEntry::into_path).collect()
}

/// Replaces `file` in one step, so that nobody ever sees half of it.
pub fn write(file: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let written = draft(file, bytes.as_ref()).and_then(|(draft, file)| Ok(draft.persist(file)?));
    written.map(drop).with_context(|| format!("cannot write {}", shown(file)))
}

/// Like [`write()`], but fails if `file` exists. It leaves naming the file to the caller.
pub fn create(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let (draft, file) = draft(file, bytes)?;
    draft.persist_noclobber(file)?;
    Ok(())
}

/// Fails if `file` could not be replaced by one that is a little longer. It is left as it is.
pub fn rehearse_write(file: &Path) -> Result<()> {
    let old = exists(file).then(|| read(file)).transpose()?;
    let longer = vec![b' '; old.as_ref().map_or(0, Vec::len) + 4096];
    draft(file, &longer).with_context(|| format!("cannot write {}", shown(file)))?;
    old.map_or(Ok(()), |old| write(file, old))
}

/// A file with `bytes` that can be renamed over `file`, and the path to rename it to.
fn draft(file: &Path, bytes: &[u8]) -> io::Result<(NamedTempFile, PathBuf)> {
    // People link their inputs to a private repository, and the link has to survive.
    let file = fs::canonicalize(file).or_else(|_| std::path::absolute(file))?;
    let folder = file.with_file_name("");
    fs::create_dir_all(&folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    if let Ok(old) = fs::metadata(&file) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    Ok((draft, file))
}

pub fn write_json(file: &Path, value: &impl Serialize) -> Result<()> {
    write(file, serde_json::to_string_pretty(value)? + "\n")
}

/// Opens `file` once no other process holds it. Closing it lets the next one in.
///
/// A wait is announced as one for another command's `work`, if that is given.
pub fn lock(file: &Path, work: Option<&str>) -> Result<File> {
    let lock = || -> io::Result<File> {
        fs::create_dir_all(file.with_file_name(""))?;
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(file)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                if let Some(work) = work {
                    aoc_output::note(format_args!("Waiting for another command's {work}."));
                }
                file.lock()?;
            }
            locked => locked?,
        }
        Ok(file)
    };
    lock().with_context(|| format!("cannot lock {}", shown(file)))
}
