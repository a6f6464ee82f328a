//! All that the tool keeps between commands: JSON files that carry the number of their format, and
//! that are replaced whole or not at all.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::files;

/// The content of a file. Its default stands for a file that is not there.
pub trait Stored: Default + Serialize + DeserializeOwned {
    const FORMAT: u32 = 1;
    /// What to tell someone whose file is damaged.
    const REMEDY: &str = "it is safe to delete";
}

pub fn read<T: Stored>(file: &Path) -> Result<T> {
    if !files::exists(file) {
        return Ok(T::default());
    }
    let shown = files::shown(file);
    let damaged = || format!("{shown} is damaged; {}", T::REMEDY);
    // An editor may have saved it, in its own way.
    let text = aoc_common::text::decode(&files::read(file)?).ok();
    let text =
        text.context("expected JSON, found an empty file or no text").with_context(damaged)?;
    let mut content: Map<String, Value> = serde_json::from_str(&text).with_context(damaged)?;
    let format = content.remove("format").context("expected a format").with_context(damaged)?;
    ensure!(
        format == T::FORMAT,
        "{shown}: expected format {}, found format {format}; to read a later format, install \
         cargo-december again with `cargo install`",
        T::FORMAT
    );
    serde_json::from_value(content.into()).with_context(damaged)
}

pub fn write<T: Stored>(file: &Path, content: &T) -> Result<()> {
    let mut json = serde_json::to_value(content)?;
    json["format"] = T::FORMAT.into();
    files::write_json(file, &json)
}
