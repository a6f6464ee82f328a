//! Finds a day's inputs, and what is known of their answers.

#[cfg(feature = "full")]
pub mod pending;
pub mod verdicts;

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use aoc_harness::examples::{self, Example};
use aoc_harness::{Expected, input};
use aoc_records::{Record, Status, is_drawing};
use serde::Serialize;
use verdicts::Verdicts;

use crate::system::files;
use crate::workspace::date::Date;
use crate::workspace::{Day, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Personal,
    Sample,
    Example,
}

/// Which inputs to use.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    /// The personal one if there is one, and otherwise the sample.
    Best,
    Sample,
    Examples,
    /// The example with this number, for the part that is named or else for those that it is for.
    Example(usize, Option<u8>),
    /// One that [`Input::personal`] has read, or failed to.
    Given(&'a Result<Input>),
}

/// An input, read once, so that every solver and the verdicts see the same bytes.
#[derive(Clone)]
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
    /// From the command line.
    pub params: Vec<(String, String)>,
    /// The parts that run on it.
    pub parts: Vec<u8>,
    pub answers: Answers,
}

#[derive(Clone)]
pub enum Answers {
    Committed(Expected),
    Submitted(Rc<Verdicts>),
    Example(Rc<Example>),
    /// Why none can be had.
    Unknown(String),
}

/// Why a part has nothing to run on.
pub type NoInput = (Status, String);

/// The kind of input that `choice` leads to, and those inputs.
pub fn find(
    workspace: &Workspace,
    day: &Day,
    choice: Choice,
) -> (Kind, Result<Vec<Input>, NoInput>) {
    let personal = personal_path(workspace, day.date);
    let bad = |error: &anyhow::Error| (Status::BadInput, format!("{error:#}"));
    let (kind, inputs) = match choice {
        Choice::Given(input) => {
            return (Kind::Personal, input.as_ref().map(|it| vec![it.clone()]).map_err(bad));
        }
        Choice::Best if files::exists(&personal) => {
            (Kind::Personal, Input::personal(workspace, day.date, &personal).map(|it| vec![it]))
        }
        Choice::Best | Choice::Sample => (Kind::Sample, samples(workspace, day)),
        Choice::Examples => {
            (Kind::Example, day.examples().map(|all| all.into_iter().map(Input::from).collect()))
        }
        Choice::Example(number, part) => {
            let example = day.examples().and_then(|all| examples::numbered(all, number));
            (Kind::Example, example.map(|it| vec![Input { parts: it.parts(part), ..it.into() }]))
        }
    };
    let inputs = inputs.map_err(|error| bad(&error)).and_then(|inputs| {
        if inputs.is_empty() && matches!(choice, Choice::Best) {
            let [personal, examples] = [personal, day.examples_path()].map(|it| files::shown(&it));
            let advice = format!("save your input as {personal}, or an example in {examples}");
            return Err((Status::NoInput, advice));
        }
        Ok(inputs)
    });
    (kind, inputs)
}

/// The day's sample, or else for each part the first example that gives its answer.
fn samples(workspace: &Workspace, day: &Day) -> Result<Vec<Input>> {
    let text = || examples::text_file(&day.folder).filter(|_| !day.is_one_of_many);
    if let Some(file) = sample_path(workspace, day.date).or_else(text) {
        let (bytes, answers) = (input::read(&file)?, Answers::Committed(Expected::beside(&file)?));
        return Ok(vec![Input::new(input::name(&file), bytes, answers)]);
    }
    let examples = day.examples()?;
    let first = |part| {
        let example = examples.iter().find(|example| example.is_for(part))?;
        Some(Input { parts: vec![part], ..example.clone().into() })
    };
    Ok(day.date.parts().filter_map(first).collect())
}

impl Input {
    /// Reads `file`, which has the site's verdicts if it is the same text as they were given for.
    pub fn personal(workspace: &Workspace, date: Date, file: &Path) -> Result<Self> {
        let bytes = input::read(file)?;
        let answers = match Verdicts::open(&personal_path(workspace, date), &bytes) {
            Ok(verdicts) => Answers::Submitted(verdicts.into()),
            Err(error) => Answers::Unknown(format!("{error:#}")),
        };
        Ok(Self::new(input::name(file), bytes, answers))
    }

    fn new(name: String, bytes: Vec<u8>, answers: Answers) -> Self {
        Self { name, bytes, params: Vec::new(), parts: vec![1, 2], answers }
    }

    pub fn example(&self) -> Option<&Example> {
        if let Answers::Example(example) = &self.answers { Some(example) } else { None }
    }

    /// Of two parameters with the same name, the later one counts.
    pub fn params_of(&self, part: u8) -> Vec<(String, String)> {
        let own = self.example().map(|example| example.params_of(part));
        [own.unwrap_or_default(), self.params.clone()].concat()
    }

    /// Marks a wrong answer. Returns whether the right one is on record.
    pub fn check(&self, record: &mut Record) -> bool {
        match &self.answers {
            Answers::Committed(expected) => record.check_against(expected.answer(record.part)),
            Answers::Example(example) => record.check_against(example.answers.answer(record.part)),
            Answers::Submitted(verdicts) => record.check(&verdicts.part(record.part)),
            Answers::Unknown(_) => false,
        }
    }

    /// Why the answer in `record` was not checked, where there is more to it than a lack of records.
    pub fn why_unchecked<'a>(&'a self, record: &Record) -> Option<&'a str> {
        match &self.answers {
            Answers::Unknown(why) => Some(why),
            _ if record.letters.is_none() && record.answer.as_deref().is_some_and(is_drawing) => {
                Some("its drawing cannot be read as letters")
            }
            _ => None,
        }
    }
}

impl From<Example> for Input {
    fn from(example: Example) -> Self {
        let (name, bytes) =
            (format!("the input of example {}", example.number), example.input.clone());
        let parts = (1..=2).filter(|&part| example.is_for(part)).collect();
        Self { parts, ..Self::new(name, bytes, Answers::Example(example.into())) }
    }
}

pub fn personal_path(workspace: &Workspace, date: Date) -> PathBuf {
    workspace.inputs.join(file_of(date))
}

/// The day's committed sample, if it has one.
pub fn sample_path(workspace: &Workspace, date: Date) -> Option<PathBuf> {
    let folders = [workspace.inputs.clone(), workspace.root.join("inputs")];
    let samples = folders.map(|folder| folder.join("samples").join(file_of(date)));
    samples.into_iter().find(|file| file.metadata().is_ok_and(|file| file.len() > 0))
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

/// Where `cargo aoc` and the workspace both keep a day's input, within their folder of inputs.
pub fn file_of(date: Date) -> PathBuf {
    year_folder(Path::new(""), date).join(format!("day{}.txt", date.day()))
}

fn year_folder(folder: &Path, date: Date) -> PathBuf {
    folder.join(date.year().to_string())
}
