//! The user's folders, as each platform places them.

use std::env;
use std::path::PathBuf;

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

/// On macOS, other tools keep their settings with their data.
pub fn config() -> Option<PathBuf> {
    let folders = choose_native_strategy().ok()?;
    Some(if cfg!(target_os = "macos") { folders.data_dir() } else { folders.config_dir() })
}

pub fn cache() -> Option<PathBuf> {
    Some(choose_native_strategy().ok()?.cache_dir())
}

/// A path as a person types it: from the current folder, or with `~` for the home.
pub fn typed(path: impl Into<PathBuf>) -> PathBuf {
    let path = path.into();
    env::home_dir().and_then(|home| Some(home.join(path.strip_prefix("~").ok()?))).unwrap_or(path)
}
