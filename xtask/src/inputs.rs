//! Finds a day's input, and what is known of its answers.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use aoc_harness::record::{Record, Status};
use aoc_harness::{Expected, input};
use serde::Serialize;

use crate::date::Date;
use crate::files;
use crate::journal::Journal;
use crate::workspace::{DayCrate, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Personal,
    Sample,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Personal => "personal",
            Self::Sample => "sample",
        }
    }
}

/// Which input to use.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    /// The personal one if there is one, and otherwise the sample.
    Best,
    Sample,
    File(&'a Path),
}

/// An input, read once, so that every solver and the journal see the same bytes.
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
    answers: Answers,
}

enum Answers {
    Committed(Expected),
    Submitted(Journal),
}

pub fn personal_path(workspace: &Workspace, date: Date) -> PathBuf {
    dated(&workspace.inputs, date)
}

/// Makes the year's folder, so that an input can be saved where the user is told to save it.
pub fn make_room(workspace: &Workspace, date: Date) {
    // It is only a courtesy. It may exist already, and a mistyped `--inputs` should stay missing.
    _ = fs::create_dir(year_folder(&workspace.inputs, date));
}

/// A file that seems to be meant as the personal input, such as `day09.txt` or `Day9.txt.txt`.
pub fn misnamed(workspace: &Workspace, date: Date) -> Option<PathBuf> {
    let seems_meant = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let number = name.trim_end_matches(".txt").trim_start_matches("day");
        number.trim_start_matches(['-', '_', ' ']).parse() == Ok(date.day())
    };
    let folders = [year_folder(&workspace.inputs, date), workspace.inputs.clone()];
    let entries = folders.into_iter().flat_map(fs::read_dir).flatten().flatten();
    entries.filter(seems_meant).map(|entry| entry.path()).min()
}

fn dated(folder: &Path, date: Date) -> PathBuf {
    year_folder(folder, date).join(format!("day{}.txt", date.day()))
}

fn year_folder(folder: &Path, date: Date) -> PathBuf {
    folder.join(date.year().to_string())
}

/// The kind of input that `choice` leads to, and its file if there is one.
pub fn locate(workspace: &Workspace, day: &DayCrate, choice: Choice) -> (Kind, Option<PathBuf>) {
    let personal = personal_path(workspace, day.date);
    match choice {
        Choice::File(file) => (Kind::Personal, Some(file.to_owned())),
        Choice::Best if files::exists(&personal) => (Kind::Personal, Some(personal)),
        Choice::Best | Choice::Sample => {
            let samples = [
                dated(&workspace.inputs.join("samples"), day.date),
                dated(&workspace.root.join("inputs").join("samples"), day.date),
                day.folder.join("example.txt"),
            ];
            // A new day's example is empty until someone pastes one in.
            let is_filled = |file: &PathBuf| file.metadata().is_ok_and(|file| file.len() > 0);
            (Kind::Sample, samples.into_iter().find(is_filled))
        }
    }
}

impl Input {
    pub fn read(workspace: &Workspace, date: Date, kind: Kind, file: &Path) -> Result<Self> {
        let name = input::name(Path::new(&files::shown(file)));
        let bytes = input::read(file)?;
        let answers = match kind {
            Kind::Personal => {
                Answers::Submitted(Journal::open(&personal_path(workspace, date), &bytes)?)
            }
            Kind::Sample => Answers::Committed(expected(&file.with_extension("answers.json"))?),
        };
        Ok(Self { name, bytes, answers })
    }

    /// Marks a wrong answer. Returns whether the right one is on record.
    pub fn check(&self, record: &mut Record) -> bool {
        match &self.answers {
            Answers::Committed(expected) => record.check_against(expected.answer(record.part)),
            Answers::Submitted(journal) => {
                let part = journal.part(record.part);
                if let Some(why) = record.answer.as_ref().and_then(|answer| part.rules_out(answer))
                {
                    record.fail(Status::Wrong, why);
                }
                record.check_against(part.accepted.as_deref())
            }
        }
    }
}

fn expected(file: &Path) -> Result<Expected> {
    if !files::exists(file) {
        return Ok(Expected::default());
    }
    Expected::parse(&files::read(file)?).with_context(|| files::shown(file))
}
