//! What is read from GitHub Actions, and written for it.

use std::env;
use std::fs::{self, File};
use std::io::Write;

use anyhow::{Context, Result, ensure};
use aoc_solve::Workspace;
use serde_json::{Value, json};

use super::report::Report;
use super::revision::{ask_git, commit};

const NOT_FETCHED: &str = "this clone lacks the base commit; check out with `fetch-depth: 0`";

/// The commit that a pull request is merged into, or that a push follows. The first has none.
pub fn base(workspace: &Workspace) -> Result<Option<String>> {
    let event = fs::read(env::var_os("GITHUB_EVENT_PATH").unwrap_or_default()).unwrap_or_default();
    let event: Value = serde_json::from_slice(&event).unwrap_or_default();
    let find = |name| commit(workspace, name).ok();
    let pull = &event["pull_request"];
    if let Some(target) = pull["base"]["sha"].as_str() {
        // GitHub checks out a merge into the branch as it is now, which `base.sha` may lag behind.
        if find("HEAD^2").is_some_and(|merged| pull["head"]["sha"] == merged) {
            return Ok(find("HEAD^1"));
        }
        let fork = ask_git(workspace, &["merge-base", "--end-of-options", target, "HEAD"]);
        return fork.map(Some).context(NOT_FETCHED);
    }

    // A new branch follows no commit, which is written as zeros.
    let before = event["before"].as_str().filter(|sha| sha.contains(|digit| digit != '0'));
    let base = find(before.unwrap_or("HEAD^"));
    let is_shallow = ask_git(workspace, &["rev-parse", "--is-shallow-repository"]);
    ensure!(base.is_some() || !is_shallow.is_ok_and(|answer| answer == "true"), NOT_FETCHED);
    // A forced push follows one that is gone.
    Ok(base.or(find("HEAD^")))
}

pub fn add_to_summary(markdown: &str) -> Result<()> {
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY") else { return Ok(()) };
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(markdown.as_bytes()))
        .context("cannot write to GITHUB_STEP_SUMMARY")
}

/// The timings in github-action-benchmark's `customSmallerIsBetter` format.
pub fn benchmarks(report: &Report) -> Vec<Value> {
    let mut entries = Vec::new();
    for timed in &report.results {
        for (step, spread) in timed.steps() {
            entries.push(json!({
                "name": format!("{} {step}", timed.name()),
                "unit": "ns",
                "value": spread.median,
                "range": format!("± {:.1}", (spread.high - spread.low) / 2.0),
            }));
        }
    }
    entries
}
