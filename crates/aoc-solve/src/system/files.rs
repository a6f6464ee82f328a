//! File operations whose errors name the file, and whose writes are whole or absent.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
pub use aoc_harness::input::name as shown;
use serde::Serialize;
use tempfile::TempPath;
use walkdir::{DirEntry, WalkDir};

use super::leftovers;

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

pub fn is_rust(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "rs")
}

/// Replaces `file` in one step, so that nobody ever sees half of it.
pub fn write(file: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let written = draft(file, bytes.as_ref()).and_then(|(draft, file)| rename(&draft, &file));
    written.with_context(|| format!("cannot write {}", shown(file)))
}

/// Fails if `file` could not be replaced by one that is a little longer. It is left as it is.
pub fn rehearse_write(file: &Path) -> Result<()> {
    let longer = vec![b' '; file.metadata().map_or(0, |old| old.len() as usize) + 4096];
    draft(file, &longer).map(drop).with_context(|| format!("cannot write {}", shown(file)))
}

/// A file with `bytes` that can be renamed over `file`, and the path to rename it to.
fn draft(file: &Path, bytes: &[u8]) -> io::Result<(TempPath, PathBuf)> {
    // People link their inputs to a private repository, and the link has to survive.
    let is_link = file.is_symlink();
    let file = behind_links(file)?;
    let folder = file.with_file_name("");
    if is_link && !folder.is_dir() {
        // To make it would get in the way of cloning that repository.
        let why = format!("it is a link to {}, whose folder is missing", file.display());
        return Err(io::Error::other(why));
    }
    fs::create_dir_all(&folder)?;
    leftovers::remove_from(&folder);
    let mut draft = (tempfile::Builder::new().prefix(leftovers::PREFIX))
        .make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    if let Ok(old) = fs::metadata(&file) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    Ok((draft.into_temp_path(), file))
}

/// Where `file` leads. Unlike `fs::canonicalize`, this follows a link to what is not there yet.
fn behind_links(file: &Path) -> io::Result<PathBuf> {
    let mut file = std::path::absolute(file)?;
    // As many as Linux follows.
    for _ in 0..40 {
        let Ok(target) = file.read_link() else { return Ok(file) };
        file = file.with_file_name("").join(target);
    }
    Err(io::Error::other("it is a link that leads round in a circle"))
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry(|| fs::rename(from, to))
}

/// Tries `change` for some seconds on Windows, where it is refused while another program has the
/// file open. A virus scanner opens each new file for a moment.
pub fn retry<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    for doublings in 0..9 {
        match change() {
            Err(error) if is_held(&error) => thread::sleep(Duration::from_millis(10 << doublings)),
            result => return result,
        }
    }
    change()
}

pub fn write_json(file: &Path, value: &impl Serialize) -> Result<()> {
    write(file, serde_json::to_string_pretty(value)? + "\n")
}

/// Opens `file` to read and to write, and makes it if need be.
pub fn open(file: &Path) -> io::Result<File> {
    fs::create_dir_all(file.with_file_name(""))?;
    File::options().read(true).write(true).create(true).truncate(false).open(file)
}

/// Opens `file` once no other process holds it. Closing it lets the next one in.
///
/// A wait is announced as one for another command's `work`, if that is given.
pub fn lock(file: &Path, work: Option<&str>) -> Result<File> {
    let lock = || -> io::Result<File> {
        let file = open(file)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_write_follows_links_to_a_file_that_is_not_there_but_not_for_ever() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("sub")).unwrap();
        for (link, target) in [("first", "sub/second"), ("sub/second", "../file"), ("loop", "loop")]
        {
            std::os::unix::fs::symlink(target, path(link)).unwrap();
        }
        write(&path("first"), "new").unwrap();
        assert_eq!(read(&path("file")).unwrap(), b"new");
        assert!(format!("{:#}", write(&path("loop"), "").unwrap_err()).contains("circle"));
        assert!(["first", "sub/second", "loop"].iter().all(|link| path(link).is_symlink()));
    }

    #[test]
    #[cfg(windows)]
    fn a_write_waits_for_a_program_that_has_the_file_open() {
        use std::os::windows::fs::OpenOptionsExt;
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        write(&file, "old").unwrap();
        let scanner = File::options().read(true).share_mode(0).open(&file).unwrap();
        assert!(fs::remove_file(&file).is_err());
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(200));
            drop(scanner);
        });
        write(&file, "new").unwrap();
        assert_eq!(read(&file).unwrap(), b"new");
    }
}
