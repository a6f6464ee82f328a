//! Reads an input's bytes from a file or from standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use aoc_common::text::MAX_INPUT_BYTES;

/// Reads `file`, or standard input for `-`, and stops as soon as it passes the size limit.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut fill =
        |source: &mut dyn Read| source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes);
    let read = if is_standard_input(file) {
        fill(&mut io::stdin())
    } else {
        File::open(file).and_then(|mut source| fill(&mut source))
    };
    read.with_context(|| match file.read_link() {
        Ok(target) => format!("cannot read {}, a link to {}", name(file), target.display()),
        Err(_) => format!("cannot read {}", name(file)),
    })?;
    ensure!(
        bytes.len() <= MAX_INPUT_BYTES,
        "{}: the input is over the limit of 16 MiB",
        name(file)
    );
    Ok(bytes)
}

/// What to call `file` in a message: its path from the current folder, if it lies below that.
pub fn name(file: &Path) -> String {
    if is_standard_input(file) {
        return "standard input".to_owned();
    }
    let here = std::env::current_dir().unwrap_or_default();
    let below = file.strip_prefix(here).ok().filter(|below| *below != Path::new(""));
    below.unwrap_or(file).display().to_string()
}

fn is_standard_input(file: &Path) -> bool {
    file == Path::new("-")
}
