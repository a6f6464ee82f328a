//! The user's folders, as each platform places them.
//!
//! They come from the environment alone, so that a temporary home holds on Windows too.

use std::env;
use std::path::PathBuf;

pub fn config() -> Option<PathBuf> {
    folder("APPDATA", "Library/Application Support", ("XDG_CONFIG_HOME", ".config"))
}

pub fn cache() -> Option<PathBuf> {
    folder("LOCALAPPDATA", "Library/Caches", ("XDG_CACHE_HOME", ".cache"))
}

pub fn in_home(path: &str) -> Option<PathBuf> {
    env::home_dir().map(|home| home.join(path))
}

/// The folder in `variable` as aocd reads it: from the current folder, with `~` for the home.
pub fn typed_in(variable: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(env::var_os(variable).filter(|folder| !folder.is_empty())?);
    match (folder.strip_prefix("~"), env::home_dir()) {
        (Ok(below), Some(home)) => Some(home.join(below)),
        _ => Some(folder),
    }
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
