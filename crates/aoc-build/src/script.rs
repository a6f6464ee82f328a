//! What every part of the build script needs.

use std::error::Error;
use std::path::Path;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Has Cargo run the build script again when `path` changes or is missing.
pub fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
