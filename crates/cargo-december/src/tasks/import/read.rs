//! Ways to look at a project's files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use regex_lite::Regex;
use walkdir::{DirEntry, WalkDir};

use aoc_solve::system::tools;

/// The files below `folder` in order, apart from Git's and those that a build makes. A link is
/// followed unless it leads back up. One that leads nowhere is listed as a file.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let Ok(real) = folder.canonicalize() else { return Ok(Vec::new()) };
    let is_wanted = |entry: &DirEntry| {
        let path = entry.path();
        let leads_up = path.canonicalize().is_ok_and(|target| real.starts_with(target));
        entry.depth() == 0 || !(leads_up || path.ends_with(".git") || is_built(path))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) => files.extend(entry.file_type().is_file().then(|| entry.into_path())),
            Err(error) => match error.path() {
                Some(link) if link.is_symlink() => files.push(link.into()),
                _ => return Err(error.into()),
            },
        }
    }
    Ok(files)
}

/// The text of all the Rust files below `folder`.
pub fn source_in(folder: &Path) -> Result<String> {
    Ok(files_in(folder)?.iter().filter(|file| is_rust(file)).map(text_of).collect())
}

pub fn is_rust(file: &Path) -> bool {
    file.extension().is_some_and(|end| end == "rs")
}

/// Whether Cargo or a day's build script has made this. An `input` may also be the player's own.
pub fn is_built(path: &Path) -> bool {
    path.ends_with("target") && path.with_file_name("Cargo.toml").exists()
        || path.read_link().is_ok_and(|target| target == Path::new("../../inputs"))
        || ["CACHEDIR.TAG", "last-copy"].iter().any(|mark| path.join(mark).exists())
}

/// `file` from `folder`, as a manifest or a .gitignore spells it on every platform.
pub fn relative(folder: &Path, file: &Path) -> String {
    let path = file.strip_prefix(folder).unwrap_or(file);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn is_hidden(relative: &str) -> bool {
    relative.split('/').any(|name| name.starts_with('.'))
}

/// What `file` says, or nothing if it is missing or is not text.
pub fn text_of(file: impl AsRef<Path>) -> String {
    fs::read_to_string(file).unwrap_or_default()
}

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are written in this program")
}

/// The files that a Git command lists in `folder`, or none if it fails.
pub fn git_files(folder: &Path, args: &str) -> Vec<PathBuf> {
    let list = git(folder, args).unwrap_or_default();
    list.split_terminator('\0').map(|file| folder.join(file)).collect()
}

/// No argument can have a space in it.
pub fn git(folder: &Path, args: &str) -> Result<String> {
    tools::output(tools::git(folder).args(args.split(' ')))
}
