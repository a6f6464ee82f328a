//! The answers that were sent and got no verdict, kept in a file beside the input.
//!
//! Each is noted before it is sent, so that it is known however the command ends.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use aoc_solve::{Date, Stored, Workspace, files, inputs, store};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The file, as seen for one part of one input.
pub struct Pending {
    file: File,
    input: String,
    part: u8,
    /// Ours, and then its copies in other worktrees.
    paths: Vec<PathBuf>,
}

#[derive(Default, Serialize, Deserialize)]
struct File {
    answers: Vec<Sent>,
}

impl Stored for File {
    const REMEDY: &str = "it lists answers that the site may have judged, so look at the puzzle's \
        page in a browser before you remove it";
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Sent {
    /// The input's hash, as in the verdicts.
    input: String,
    part: u8,
    answer: String,
}

impl Pending {
    pub fn open(workspace: &Workspace, date: Date, input: &str, part: u8) -> Result<Self> {
        let paths = inputs::beside_each(workspace, date, "pending.json");
        let files: Vec<File> = paths.iter().map(|path| store::read(path)).try_collect()?;
        let answers = files.into_iter().flat_map(|file| file.answers).unique().collect();
        Ok(Self { file: File { answers }, input: input.to_owned(), part, paths })
    }

    pub fn answers(&self) -> Vec<String> {
        let own = self
            .file
            .answers
            .iter()
            .filter(|sent| sent.input == self.input && sent.part == self.part);
        own.map(|sent| sent.answer.clone()).collect()
    }

    /// Makes these the part's answers, and saves them.
    pub fn set(&mut self, answers: impl IntoIterator<Item = String>) -> Result<()> {
        let Self { file, input, part, paths } = self;
        file.answers.retain(|sent| sent.input != *input || sent.part != *part);
        let sent = |answer| Sent { input: input.clone(), part: *part, answer };
        file.answers.extend(answers.into_iter().unique().map(sent));
        for path in paths {
            if !file.answers.is_empty() {
                store::write(path, file)?;
            } else if files::exists(path) {
                files::retry(|| fs::remove_file(&path))
                    .with_context(|| format!("cannot remove {}", files::shown(path)))?;
            }
        }
        Ok(())
    }
}
