//! What `--github` reads from GitHub Actions, and writes for it.

use std::env;
use std::fs::{self, File};
use std::io::Write;

use anyhow::{Context, Result};
use serde_json::Value;

use super::revision::Revision;
use crate::workspace::Workspace;

/// The commit that a pull request targets or that a push follows, or else a note for the report.
pub fn base(workspace: &Workspace) -> Result<Revision, String> {
    let event = env::var_os("GITHUB_EVENT_PATH").and_then(|file| fs::read(file).ok());
    let event: Value =
        event.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
    let named = ["/pull_request/base/sha", "/before"].map(|key| event.pointer(key)?.as_str());
    // A new branch follows no commit, and a forced push follows one that is gone.
    (named.into_iter().flatten().chain(["HEAD^"]))
        .find_map(|name| Revision::find(workspace, name).ok())
        .ok_or_else(|| "There is no earlier commit to compare with.".to_owned())
}

pub fn add_to_summary(markdown: &str) -> Result<()> {
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY") else { return Ok(()) };
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(markdown.as_bytes()))
        .context("cannot write to GITHUB_STEP_SUMMARY")
}
