//! Finds a day's inputs, and what is known of their answers.

mod verdicts;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use aoc_harness::examples::{self, Example};
use aoc_harness::{Expected, input};
use aoc_records::{Known, Status};
use serde::Serialize;
pub use verdicts::Verdicts;

use crate::system::{files, tools};
use crate::workspace::{Date, Solution, Workspace};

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
    /// The parts that run on it.
    pub parts: Vec<u8>,
    /// What is known of each part's answer, or why nothing can be.
    pub known: Result<[Known; 2], String>,
    /// The example that it is, which has its own parameters.
    pub example: Option<Example>,
    params: Vec<(String, String)>,
}

/// Why a part has nothing to run on.
pub type NoInput = (Status, String);

/// The kind of input that `choice` leads to, and those inputs.
pub fn find(
    workspace: &Workspace,
    solution: &Solution,
    choice: Choice,
) -> (Kind, Result<Vec<Input>, NoInput>) {
    let personal = personal_path(workspace, solution.date);
    let bad = |error: &anyhow::Error| (Status::BadInput, format!("{error:#}"));
    let (kind, inputs) = match choice {
        Choice::Given(input) => {
            return (Kind::Personal, input.as_ref().map(|it| vec![it.clone()]).map_err(bad));
        }
        Choice::Best if files::exists(&personal) => (
            Kind::Personal,
            Input::personal(workspace, solution.date, &personal).map(|it| vec![it]),
        ),
        Choice::Best | Choice::Sample => (Kind::Sample, samples(workspace, solution)),
        Choice::Examples => (
            Kind::Example,
            solution.examples().map(|all| all.into_iter().map(Input::from).collect()),
        ),
        Choice::Example(number, part) => {
            let example = solution.examples().and_then(|all| examples::numbered(all, number));
            (Kind::Example, example.map(|it| vec![Input { parts: it.parts(part), ..it.into() }]))
        }
    };
    let inputs = inputs.map_err(|error| bad(&error)).and_then(|inputs| {
        if inputs.is_empty() && matches!(choice, Choice::Best) {
            let [personal, examples] =
                [personal, solution.examples_path()].map(|it| files::shown(&it));
            let advice = format!("save your input as {personal}, or an example in {examples}");
            return Err((Status::NoInput, advice));
        }
        Ok(inputs)
    });
    (kind, inputs)
}

/// The day's sample, or else for each part the first example that gives its answer.
fn samples(workspace: &Workspace, solution: &Solution) -> Result<Vec<Input>> {
    let text = || examples::text_file(&solution.folder).filter(|_| !solution.is_one_of_many);
    if let Some(file) = sample_path(workspace, solution.date).or_else(text) {
        let (bytes, known) = (input::read(&file)?, known(&Expected::beside(&file)?));
        return Ok(vec![Input::new(input::name(&file), bytes, Ok(known))]);
    }
    let examples = solution.examples()?;
    let first = |part| {
        let example = examples.iter().find(|example| example.is_for(part))?;
        Some(Input { parts: vec![part], ..example.clone().into() })
    };
    Ok(solution.date.parts().filter_map(first).collect())
}

fn known(answers: &Expected) -> [Known; 2] {
    [1, 2].map(|part| Known { accepted: answers.answer(part).map(Into::into), wrong: Vec::new() })
}

impl Input {
    /// Reads `file`, which has the site's verdicts if it is the same text as they were given for.
    pub fn personal(workspace: &Workspace, date: Date, file: &Path) -> Result<Self> {
        let bytes = input::read(file)?;
        let known = Verdicts::open(workspace, date, &bytes).map(|verdicts| verdicts.parts());
        Ok(Self::new(input::name(file), bytes, known.map_err(|error| format!("{error:#}"))))
    }

    fn new(name: String, bytes: Vec<u8>, known: Result<[Known; 2], String>) -> Self {
        Self { name, bytes, parts: vec![1, 2], known, example: None, params: Vec::new() }
    }

    /// With `params` from the command line. An example that was asked for as one is still checked.
    pub fn with_params(mut self, params: &[(String, String)], kind: Kind) -> Self {
        self.params = params.to_vec();
        self.example = self.example.map(|example| example.with_params(params));
        if !params.is_empty() && kind != Kind::Example {
            self.known = Err("--param changes the expected answer".to_owned());
        }
        self
    }

    /// Of two parameters with the same name, the later one counts.
    pub fn params_of(&self, part: u8) -> Vec<(String, String)> {
        self.example.as_ref().map_or(self.params.clone(), |example| example.params_of(part))
    }
}

impl From<Example> for Input {
    fn from(example: Example) -> Self {
        let name = format!("the input of example {}", example.number);
        let parts = (1..=2).filter(|&part| example.is_for(part)).collect();
        let input = Self::new(name, example.input.clone(), Ok(known(&example.answers)));
        Self { parts, example: Some(example), ..input }
    }
}

/// A file beside the day's input, and the same in each other worktree.
pub fn beside_each(workspace: &Workspace, date: Date, extension: &str) -> Vec<PathBuf> {
    let file = file_of(date).with_extension(extension);
    workspace.input_folders().iter().map(|folder| folder.join(&file)).collect()
}

/// To be called before anything of `date` is saved. Git ignores a workspace's own inputs/, but a
/// folder that `--inputs` names may be ready to commit.
pub fn keep_out_of_git(workspace: &Workspace, date: Date) -> Result<()> {
    let folder = year_folder(workspace, date);
    let rules = folder.join(".gitignore");
    if workspace.has_inputs_elsewhere() && !files::exists(&rules) {
        _ = fs::create_dir_all(&folder);
        if tools::output(tools::git(&folder).arg("rev-parse")).is_ok() {
            files::write(&rules, include_str!("gitignore.in"))?;
        }
    }
    Ok(())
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
    _ = fs::create_dir(year_folder(workspace, date));
}

/// A file that seems to be meant as the personal input, such as `day09.txt` or `Day9.txt.txt`.
pub fn misnamed(workspace: &Workspace, date: Date) -> Option<PathBuf> {
    let seems_meant = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let number = name.trim_end_matches(".txt").trim_start_matches("day");
        number.trim_start_matches(['-', '_', ' ']).parse() == Ok(date.day())
    };
    let folders = [year_folder(workspace, date), workspace.inputs.clone()];
    let entries = folders.into_iter().flat_map(fs::read_dir).flatten().flatten();
    entries.filter(seems_meant).map(|entry| entry.path()).min()
}

/// Where `cargo aoc` and the workspace both keep a day's input, within their folder of inputs.
pub fn file_of(date: Date) -> PathBuf {
    Path::new(&date.year().to_string()).join(format!("day{}.txt", date.day()))
}

fn year_folder(workspace: &Workspace, date: Date) -> PathBuf {
    workspace.inputs.join(date.year().to_string())
}
