//! The answers that were sent and got no verdict, kept in a file beside the input.
//!
//! Each is noted before it is sent, so that it is known however the command ends.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use aoc_solve::inputs;
use aoc_solve::system::files;
use aoc_solve::system::store::{self, Stored};
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The file, as seen for one part of one input.
pub struct Pending {
    pub answers: Vec<String>,
    /// Those of other parts and inputs.
    others: Vec<Sent>,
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
        let all = files.into_iter().flat_map(|file| file.answers).unique();
        let (own, others): (Vec<_>, _) =
            all.partition(|sent| sent.input == input && sent.part == part);
        let answers = own.into_iter().map(|sent| sent.answer).collect();
        Ok(Self { answers, others, input: input.to_owned(), part, paths })
    }

    /// Returns whether it was not there already.
    pub fn add(&mut self, answer: &str) -> Result<bool> {
        let is_new = self.answers.iter().all(|other| other != answer);
        self.answers.extend(is_new.then(|| answer.to_owned()));
        self.save().map(|()| is_new)
    }

    /// Gives the answers that it removed.
    pub fn remove(&mut self, is_settled: impl Fn(&String) -> bool) -> Result<Vec<String>> {
        let removed = Vec::from_iter(self.answers.extract_if(.., |answer| is_settled(answer)));
        self.save().map(|()| removed)
    }

    fn save(&self) -> Result<()> {
        let sent = |answer: &String| Sent {
            input: self.input.clone(),
            part: self.part,
            answer: answer.clone(),
        };
        let file = File {
            answers: self.others.iter().cloned().chain(self.answers.iter().map(sent)).collect(),
        };
        for path in &self.paths {
            if !file.answers.is_empty() {
                store::write(path, &file)?;
            } else if files::exists(path) {
                files::retry(|| fs::remove_file(path))
                    .with_context(|| format!("cannot remove {}", files::shown(path)))?;
            }
        }
        Ok(())
    }
}
