//! What `--github` reads from GitHub Actions, and writes for it.

use std::fs::{self, File};
use std::io::Write;
use std::{env, fmt};

use anyhow::{Context, Result};
use serde_json::Value;

use super::revision::Revision;
use aoc_solve::system::tools::{git, output};
use aoc_solve::workspace::Workspace;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoBase {
    FirstCommit,
    NotFetched,
}

/// The commit that a pull request is merged into, or that a push follows.
pub fn base(workspace: &Workspace) -> Result<Revision, NoBase> {
    let event = env::var_os("GITHUB_EVENT_PATH").and_then(|file| fs::read(file).ok());
    let event: Value =
        event.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
    let named = |key| event.pointer(key)?.as_str().filter(|sha| sha.bytes().any(|it| it != b'0'));
    let find = |name: &str| Revision::find(workspace, name).ok();
    let ask = |args: &[&str]| output(git(&workspace.root).args(args)).ok();

    if let Some(target) = named("/pull_request/base/sha") {
        // GitHub checks out a merge into the branch as it is now, which `base.sha` may lag behind.
        let head = find("HEAD").map(|head| head.commit);
        let is_merge =
            find("HEAD^2").is_some() && head.as_deref() != named("/pull_request/head/sha");
        let fork = || ask(&["merge-base", "--end-of-options", target, "HEAD"]);
        let base = if is_merge { Some("HEAD^1".to_owned()) } else { fork() };
        return base.and_then(|name| find(&name)).ok_or(NoBase::NotFetched);
    }
    let is_shallow = ask(&["rev-parse", "--is-shallow-repository"]).as_deref() == Some("true");
    match named("/before").map(find) {
        Some(Some(before)) => Ok(before),
        Some(None) if is_shallow => Err(NoBase::NotFetched),
        // A new branch follows no commit, and a forced push follows one that is gone.
        _ => find("HEAD^").ok_or(if is_shallow { NoBase::NotFetched } else { NoBase::FirstCommit }),
    }
}

impl fmt::Display for NoBase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::FirstCommit => "There is no earlier commit to compare with.",
            Self::NotFetched => {
                "This clone lacks the base commit; check out with `fetch-depth: 0`."
            }
        })
    }
}

pub fn add_to_summary(markdown: &str) -> Result<()> {
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY") else { return Ok(()) };
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(markdown.as_bytes()))
        .context("cannot write to GITHUB_STEP_SUMMARY")
}
