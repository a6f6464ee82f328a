//! The user's folders, as each platform places them.
//!
//! They come from the environment alone, so that a temporary home holds on Windows too.

use std::env;
use std::path::{Path, PathBuf};

pub fn config() -> Option<PathBuf> {
    folder("APPDATA", "Library/Application Support", ("XDG_CONFIG_HOME", ".config"))
}

pub fn cache() -> Option<PathBuf> {
    folder("LOCALAPPDATA", "Library/Caches", ("XDG_CACHE_HOME", ".cache"))
}

pub fn in_home(path: impl AsRef<Path>) -> Option<PathBuf> {
    env::home_dir().map(|home| home.join(path))
}

/// A folder as a person types it: from the current folder, or with `~` for the home.
pub fn typed(folder: impl Into<PathBuf>) -> PathBuf {
    let folder = folder.into();
    folder.strip_prefix("~").ok().and_then(in_home).unwrap_or(folder)
}

/// The platforms' own variables count only if they are absolute.
fn named_by(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute())
}

fn folder(windows: &str, macos: &str, (variable, elsewhere): (&str, &str)) -> Option<PathBuf> {
    match env::consts::OS {
        "windows" => named_by(windows),
        "macos" => in_home(macos),
        _ => named_by(variable).or_else(|| in_home(elsewhere)),
    }
}
