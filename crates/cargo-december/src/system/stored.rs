//! JSON files that carry the number of their format, and that hold nothing which cannot be had again.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files;

#[derive(Serialize, Deserialize)]
struct Numbered<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

/// The default if there is no such file.
pub fn read<T: Default + DeserializeOwned>(file: &Path, format: u32) -> Result<T> {
    if !files::exists(file) {
        return Ok(T::default());
    }
    let (bytes, shown) = (files::read(file)?, files::shown(file));
    let damaged = || format!("{shown} is damaged; it is safe to delete");
    match serde_json::from_slice(&bytes).with_context(damaged)? {
        Numbered { format: found, content: () } if found != format => {
            bail!(
                "{shown}: expected format {format}, found {found}, so install cargo-december again"
            )
        }
        _ => serde_json::from_slice(&bytes).with_context(damaged),
    }
}

pub fn write(file: &Path, format: u32, content: &impl Serialize) -> Result<()> {
    files::write_json(file, &Numbered { format, content })
}
