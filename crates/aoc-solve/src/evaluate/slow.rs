//! Keeps the answers that were slow to come, so that `submit` need not wait for one again.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use aoc_records::{Record, Status};
use serde::{Deserialize, Serialize};

use crate::system::{Stored, fingerprint, stdin, store};
use crate::workspace::Workspace;

/// A quicker solver just runs again, which also notices what no key covers, such as a file that it
/// reads.
const SLOW: Duration = Duration::from_secs(1);

#[derive(Default, Serialize, Deserialize)]
struct Answers {
    records: Vec<Record>,
}

impl Stored for Answers {}

/// Any other result takes the place of the one that was kept.
pub fn keep(workspace: &Workspace, key: u64, records: &[Record], time: Duration) {
    let file = file(workspace, key);
    if time >= SLOW && records.iter().any(|record| record.status == Status::Ok) {
        _ = store::write(&file, &Answers { records: records.to_vec() });
    } else {
        _ = std::fs::remove_file(file);
    }
}

pub fn recall(workspace: &Workspace, key: u64) -> Option<Vec<Record>> {
    let Answers { records } = store::read(&file(workspace, key)).ok()?;
    (!records.is_empty()).then_some(records).inspect(|_| {
        aoc_output::note("Taking a slow answer from its last run; `run` works it out afresh.");
    })
}

/// Another command may give the solver another environment, or pipe it something else.
fn file(workspace: &Workspace, key: u64) -> PathBuf {
    let is_shells = |name: &OsString| ["_", "PWD", "OLDPWD", "SHLVL"].iter().any(|own| name == own);
    let variables = BTreeSet::from_iter(env::vars_os().filter(|(name, _)| !is_shells(name)));
    let key = fingerprint((key, variables, stdin::so_far()));
    workspace.own_folder().join(format!("answers/{key:x}.json"))
}
