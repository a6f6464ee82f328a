//! Ways to look at a project's files.

use std::path::{Path, PathBuf};

use aoc_solve::tools;
use regex_lite::Regex;
use walkdir::{DirEntry, WalkDir};

/// The files below `folder` in order, each with its [`relative`] path, apart from Git's and those
/// that a build makes. A link is followed unless it leads back up. Whatever cannot be opened is
/// listed as if it were a file.
pub fn files_in(folder: &Path) -> Vec<(PathBuf, String)> {
    let real = folder.canonicalize().unwrap_or_default();
    let is_wanted = |entry: &DirEntry| {
        let path = entry.path();
        let leads_up = path.canonicalize().is_ok_and(|target| real.starts_with(target));
        entry.depth() == 0 || !(leads_up || path.ends_with(".git") || is_built(path))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let files = walk.into_iter().filter_entry(is_wanted).filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
        Err(error) => error.path().map(PathBuf::from),
    });
    files.map(|file| (file.clone(), relative(folder, file))).collect()
}

/// Whether Cargo or a day's build script has made this. An `input` may also be the player's own.
fn is_built(path: &Path) -> bool {
    path.ends_with("target") && path.with_file_name("Cargo.toml").exists()
        || path.read_link().is_ok_and(|target| target.ends_with("../../inputs"))
        || ["CACHEDIR.TAG", "last-copy"].iter().any(|mark| path.join(mark).exists())
}

/// The text of all the Rust files below `folder`.
pub fn source_in(folder: &Path) -> String {
    files_in(folder).iter().filter(|it| it.1.ends_with(".rs")).map(|it| text_of(&it.0)).collect()
}

/// `file` from `folder`, as a manifest or a .gitignore spells it on every platform.
pub fn relative(folder: &Path, file: impl AsRef<Path>) -> String {
    let path = file.as_ref().strip_prefix(folder).unwrap_or(file.as_ref());
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// What `file` says, or nothing if it is missing or is not text.
pub fn text_of(file: impl AsRef<Path>) -> String {
    std::fs::read_to_string(file).unwrap_or_default()
}

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are written in this program")
}

pub fn is_match(pattern: &str, text: &str) -> bool {
    regex(pattern).is_match(text)
}

/// What the first group of `pattern` matches in `text`.
pub fn capture<'a>(pattern: &str, text: &'a str) -> Option<&'a str> {
    Some(regex(pattern).captures(text)?.get(1)?.as_str())
}

/// The files that a Git command lists in `folder`, or none if it fails.
pub fn git_files(folder: &Path, args: &str) -> Vec<PathBuf> {
    let list = git(folder, args).unwrap_or_default();
    list.split_terminator('\0').map(|file| folder.join(file)).collect()
}

/// No argument can have a space in it.
pub fn git(folder: &Path, args: &str) -> Option<String> {
    tools::output(tools::git(folder).args(args.split(' '))).ok()
}
