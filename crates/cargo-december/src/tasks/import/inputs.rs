//! Copies a project's inputs to the workspace's, and overwrites nothing.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use aoc_solve::inputs::verdicts::hash;
use aoc_solve::system::{files, tools};
use aoc_solve::workspace::Workspace;

use super::read::{files_in, is_match, regex, relative};

/// An input, or a file that is kept with one.
pub struct Input {
    pub source: PathBuf,
    /// Where it goes, from the folder of inputs.
    pub path: String,
    pub bytes: Vec<u8>,
    /// The same whatever its line ends.
    pub hash: String,
}

/// The files of a `folder` that is laid out like ours, apart from those that match `unwanted`. A
/// sample that `is_private` is moved out of the samples.
pub fn read(
    folder: &Path,
    unwanted: &str,
    is_private: impl Fn(&PathBuf) -> bool,
) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for file in files_in(folder) {
        let mut path = relative(folder, &file);
        if path.starts_with("samples/") && is_private(&file) {
            path.insert_str(0, "imported/");
        }
        if file.is_file() && !is_match(unwanted, &path) {
            inputs.push(Input::read(file, path)?);
        }
    }
    Ok(inputs)
}

/// Adds each file to the workspace's inputs. One that differs from the file there goes beside it,
/// with `label` in its name.
pub fn place(inputs: &[Input], workspace: &Workspace, label: &str) -> Result<()> {
    let mut new = 0;
    for input in inputs {
        let mut mark = String::new();
        while inputs.iter().any(|it| it.goes_with(input) && !it.has_room(workspace, &mark)) {
            mark += &format!(".{label}");
        }
        let file = input.target(workspace, &mark);
        let shown = files::shown(&file);
        if !files::exists(&file) {
            ensure!(
                input.is_sample() || !git_would_take(workspace, &file)?,
                "{shown} would be committed: have .gitignore list it, as the site asks"
            );
            files::write(&file, &input.bytes)?;
            new += 1;
        }
        if !mark.is_empty() {
            aoc_output::print(format!("{shown} lies beside yours, from which it differs."))?;
        }
    }
    aoc_output::print(format!("Inputs: {new} new, {} there already", inputs.len() - new))
}

impl Input {
    pub fn read(source: PathBuf, path: String) -> Result<Self> {
        let bytes = files::read(&source)?;
        Ok(Self { source, path, hash: hash(&bytes), bytes })
    }

    /// The workspace commits its samples.
    pub fn is_sample(&self) -> bool {
        self.path.starts_with("samples/")
    }

    /// A sample and its answers go together, or else each would be taken for the other's.
    fn goes_with(&self, other: &Self) -> bool {
        self.path == other.path
            || self.is_sample() && self.path.split('.').next() == other.path.split('.').next()
    }

    fn has_room(&self, workspace: &Workspace, mark: &str) -> bool {
        let file = self.target(workspace, mark);
        !files::exists(&file) || files::read(&file).is_ok_and(|old| hash(&old) == self.hash)
    }

    /// Such as `day1<mark>.txt`.
    fn target(&self, workspace: &Workspace, mark: &str) -> PathBuf {
        let path = regex(r"\.|$").replace(&self.path, format!("{mark}$0"));
        // Samples belong in the workspace wherever the others are kept.
        let own = workspace.root.join("inputs");
        if self.is_sample() { &own } else { &workspace.inputs }.join(&*path)
    }
}

/// False if there is no Git or no repository, and for a folder that is linked in from elsewhere:
/// people keep their inputs in a private repository.
fn git_would_take(workspace: &Workspace, file: &Path) -> Result<bool> {
    let mut git = tools::git(&workspace.root);
    git.args(["check-ignore", "--quiet", "--no-index"]).arg(std::path::absolute(file)?);
    Ok(git.output().is_ok_and(|output| output.status.code() == Some(1)))
}
