//! File operations whose errors name the file, and whose writes are whole or absent.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

/// `path` as a message should give it: from the current folder, if it lies below that.
pub fn shown(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// Unlike `Path::exists`, this counts a broken link, which must be neither skipped nor replaced.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", shown(file)))
}

/// Replaces `file` in one step, so that nobody ever sees half of it.
pub fn write(file: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> io::Result<()> {
        // People link their inputs to a private repository, and the link has to survive.
        let file = fs::canonicalize(file).or_else(|_| std::path::absolute(file))?;
        let folder = file.with_file_name("");
        fs::create_dir_all(&folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(bytes.as_ref())?;
        if let Ok(old) = fs::metadata(&file) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(file)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", shown(file)))
}

pub fn write_json(file: &Path, value: &impl Serialize) -> Result<()> {
    write(file, serde_json::to_string_pretty(value)? + "\n")
}

/// Opens `file` once no other process holds it. Closing it lets the next one in.
pub fn lock(file: &Path) -> Result<File> {
    let lock = || -> io::Result<File> {
        fs::create_dir_all(file.with_file_name(""))?;
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(file)?;
        file.lock()?;
        Ok(file)
    };
    lock().with_context(|| format!("cannot lock {}", shown(file)))
}
