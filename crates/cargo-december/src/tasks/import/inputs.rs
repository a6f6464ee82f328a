//! Copies a project's inputs to the workspace's, and overwrites nothing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::read::{files_in, regex, relative};
use aoc_solve::inputs::verdicts::hash;
use aoc_solve::system::{files, tools};
use aoc_solve::workspace::Workspace;

/// An input, or a file that is kept with one.
pub struct Input {
    pub source: PathBuf,
    /// Where it goes, from the folder of inputs.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The same whatever its line ends.
    pub hash: String,
}

/// What [`place`] has done.
#[derive(Default)]
pub struct Placed {
    pub new: usize,
    /// The files that differ from those that had their names.
    pub beside: Vec<String>,
}

/// The files of a `folder` that is laid out like ours, apart from those that match `unwanted`.
pub fn read(folder: &Path, unwanted: &str) -> Result<Vec<Input>> {
    let files = files_in(folder)?.into_iter().map(|file| (relative(folder, &file), file));
    let wanted = files.filter(|(path, file)| file.exists() && !regex(unwanted).is_match(path));
    wanted.map(|(path, file)| Input::read(file, path.into())).collect()
}

/// Adds each file to the workspace's inputs. One that differs from the file there goes beside it,
/// with `label` in its name.
pub fn place(inputs: &[Input], workspace: &Workspace, label: &str) -> Result<Placed> {
    let has_room = |input: &Input, count| {
        let file = input.target(workspace, label, count);
        !files::exists(&file) || fs::read(file).is_ok_and(|old| hash(&old) == input.hash)
    };
    let mut placed = Placed::default();
    for input in inputs {
        let mut count = 0;
        while inputs.iter().any(|other| other.goes_with(input) && !has_room(other, count)) {
            count += 1;
        }
        let file = input.target(workspace, label, count);
        let shown = files::shown(&file);
        if !files::exists(&file) {
            ensure!(
                input.is_sample() || !git_would_take(workspace, &file)?,
                "{shown} would be committed: have .gitignore list it, as the site asks"
            );
            files::write(&file, &input.bytes)?;
            placed.new += 1;
        }
        placed.beside.extend((count > 0).then_some(shown));
    }
    Ok(placed)
}

impl Input {
    pub fn read(source: PathBuf, path: PathBuf) -> Result<Self> {
        let bytes = files::read(&source)?;
        Ok(Self { source, path, hash: hash(&bytes), bytes })
    }

    /// The workspace commits its samples.
    pub fn is_sample(&self) -> bool {
        self.path.starts_with("samples")
    }

    /// Moves it out of the samples.
    pub fn keep_private(&mut self) {
        if self.is_sample() {
            self.path = Path::new("imported").join(&self.path);
        }
    }

    /// A sample and its answers go together, or else each would be taken for the other's.
    fn goes_with(&self, other: &Self) -> bool {
        let stem = |input: &Self| input.path.with_extension("").with_extension("");
        self.source == other.source || self.is_sample() && stem(self) == stem(other)
    }

    /// As `count` rises: `day1.txt`, then `day1.<label>.txt`, then `day1.<label>-2.txt`.
    fn target(&self, workspace: &Workspace, label: &str, count: usize) -> PathBuf {
        let mark = match count {
            0 => String::new(),
            1 => format!(".{label}"),
            _ => format!(".{label}-{count}"),
        };
        let path = self.path.to_string_lossy();
        let (stem, rest) = path.split_at(path.find('.').unwrap_or(path.len()));
        // Samples belong in the workspace wherever the others are kept.
        let own = workspace.root.join("inputs");
        if self.is_sample() { &own } else { &workspace.inputs }.join(format!("{stem}{mark}{rest}"))
    }
}

/// False if there is no Git or no repository, and for a folder that is linked in from elsewhere:
/// people keep their inputs in a private repository.
fn git_would_take(workspace: &Workspace, file: &Path) -> Result<bool> {
    let mut git = tools::git(&workspace.root);
    git.args(["check-ignore", "--quiet", "--no-index"]).arg(std::path::absolute(file)?);
    Ok(git.output().is_ok_and(|output| output.status.code() == Some(1)))
}
