//! The answers that were sent and got no verdict, kept in a file beside the input.
//!
//! Each is noted before it is sent, so that it is known however the command ends.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::system::{files, stored};

const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Pending {
    pub answers: Vec<Sent>,
    #[serde(skip)]
    path: PathBuf,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sent {
    /// The input's hash, as in the verdicts.
    pub input: String,
    pub part: u8,
    pub answer: String,
}

impl Pending {
    pub fn open(input_path: &Path) -> Result<Self> {
        let path = input_path.with_extension("pending.json");
        let Self { answers, .. } = stored::read(&path, FORMAT)?;
        Ok(Self { answers, path })
    }

    pub fn add(&mut self, sent: &Sent) -> Result<()> {
        self.answers.retain(|it| it != sent);
        self.answers.push(sent.clone());
        stored::write(&self.path, FORMAT, self)
    }

    /// Gives the answers that it removed.
    pub fn remove(&mut self, is_settled: impl Fn(&Sent) -> bool) -> Result<Vec<Sent>> {
        let removed = Vec::from_iter(self.answers.extract_if(.., |sent| is_settled(sent)));
        match (removed.is_empty(), self.answers.is_empty()) {
            (true, _) => {}
            (_, false) => stored::write(&self.path, FORMAT, self)?,
            (_, true) => files::patiently(|| fs::remove_file(&self.path))
                .with_context(|| format!("cannot remove {}", files::shown(&self.path)))?,
        }
        Ok(removed)
    }
}
