//! Copies a project's inputs to the workspace's, and overwrites nothing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use aoc_common::text;
use itertools::Itertools;

use super::report::Report;
use super::walk::files_in;
use crate::inputs;
use crate::inputs::verdicts;
use crate::system::{files, tools};
use crate::workspace::Workspace;
use crate::workspace::date::Date;

/// Each file of a project's folder of inputs: its path from there, and what it holds.
pub struct Inputs(Vec<(PathBuf, Vec<u8>)>);

/// The files and folders that an import has made. They are removed again unless it is kept.
#[derive(Default)]
pub struct Placed(Vec<PathBuf>);

impl Inputs {
    /// Takes the files of `folder` that `is_wanted` accepts. A project need not have the folder.
    pub fn read(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Self> {
        let found = if folder.is_dir() { files_in(folder, is_wanted)? } else { Vec::new() };
        let found = found.into_iter().filter(|path| folder.join(path).exists());
        found
            .map(|path| Ok((path.clone(), files::read(&folder.join(path))?)))
            .try_collect()
            .map(Self)
    }

    /// Moves aside what lies under the two names that the workspace commits.
    pub fn all_private(mut self) -> Self {
        for (path, _) in &mut self.0 {
            if is_sample(path) || path == Path::new("README.md") {
                *path = Path::new("imported").join(&path);
            }
        }
        self
    }

    /// Whether a personal input has this text, whatever its line ends.
    pub fn has_text(&self, text: &[u8]) -> bool {
        let lines = |text| <[u8]>::trim_ascii(text).iter().filter(|&&byte| byte != b'\r');
        let mut personal = self.files().filter(|(path, _)| !is_sample(path));
        lines(text).next().is_some() && personal.any(|(_, own)| lines(own).eq(lines(text)))
    }

    pub fn files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.0.iter().map(|(path, bytes)| (&**path, &**bytes))
    }

    fn of(&self, date: Date) -> Option<&[u8]> {
        let file = inputs::file_of(date);
        self.0.iter().find(|(path, _)| *path == file).map(|(_, bytes)| &bytes[..])
    }

    /// For an input with `\r\n` line ends: what `cargo aoc` leaves after its last line.
    pub fn crlf_tail(&self, date: Date) -> Option<&str> {
        let text = str::from_utf8(self.of(date)?).ok().filter(|text| text.contains("\r\n"))?;
        let text = text.trim_end_matches('\n');
        Some(&text[text.trim_end_matches(['\r', '\n']).len()..])
    }

    /// Reports the days whose input is missing, or is one that a run would refuse.
    pub fn point_out_gaps(&self, report: &mut Report) {
        let dates = report.dates.clone();
        let missing = dates.iter().filter(|&&date| self.of(date).is_none()).join(", ");
        if !missing.is_empty() {
            report.needs_hand(format!(
                "It has no input for {missing}: `{} fetch` gets one.",
                crate::show::command()
            ));
        }
        for date in dates {
            let filled = self.of(date).filter(|input| !input.trim_ascii().is_empty());
            if let Some(Err(why)) = filled.map(text::decode) {
                report.needs_hand(format!(
                    "Replace the input of {date}, which a run refuses: {why}."
                ));
            }
        }
    }

    /// Adds each file to the workspace's inputs. One that differs from the file there goes beside
    /// it, with `name` in its own.
    pub fn place(&self, workspace: &Workspace, name: &str, report: &mut Report) -> Result<Placed> {
        let (mut placed, mut set_beside) = (Placed::default(), Vec::new());
        for (path, bytes) in &self.0 {
            // Samples are committed, so they belong in the workspace wherever the others are kept.
            let store = if is_sample(path) {
                workspace.root.join("inputs")
            } else {
                workspace.inputs.clone()
            };
            let spare = |path: &Path, count| {
                let whole = path.file_name().unwrap_or_default().to_string_lossy();
                let (stem, rest) = whole.split_once('.').unwrap_or((&whole, "txt"));
                store.join(path).with_file_name(match count {
                    0 => whole.to_string(),
                    1 => format!("{stem}.{name}.{rest}"),
                    _ => format!("{stem}.{name}-{count}.{rest}"),
                })
            };
            // A sample and its answers go together, or else each would be taken for the other's.
            let stem = |it: &Path| it.with_extension("").with_extension("");
            let together = self
                .files()
                .filter(|(it, _)| it == path || is_sample(it) && stem(it) == stem(path));
            let together = together.collect_vec();
            let has_room = |count: &usize| {
                together.iter().all(|(path, bytes)| {
                    let file = spare(path, *count);
                    !files::exists(&file)
                        || fs::read(file)
                            .is_ok_and(|old| verdicts::key(&old) == verdicts::key(bytes))
                })
            };
            let count = (0..).find(has_room).expect("there is no end to the names");
            let file = spare(path, count);

            if count > 0 {
                set_beside.push(files::shown(&file));
            }
            if files::exists(&file) {
                report.inputs_there += 1;
                continue;
            }
            placed
                .create(&file, bytes)
                .with_context(|| format!("cannot write {}", files::shown(&file)))?;
            ensure!(
                is_sample(path) || !git_would_take(workspace, &file),
                "{} would be committed: have .gitignore list it, as the site asks",
                files::shown(&file)
            );
            report.inputs_new += 1;
        }
        if !set_beside.is_empty() {
            report.needs_hand(format!(
                "Runs go on using the files that were here. Those of the project that differ lie \
                 beside them, for you to swap or to give to `run --input`: {}.",
                set_beside.join(", ")
            ));
        }
        Ok(placed)
    }
}

impl Placed {
    pub fn keep(mut self) {
        self.0.clear();
    }

    fn create(&mut self, file: &Path, bytes: &[u8]) -> Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !files::exists(folder);
        let folders = Vec::from_iter(file.ancestors().skip(1).take_while(is_missing));
        for folder in folders.into_iter().rev() {
            fs::create_dir(folder)?;
            self.0.push(folder.to_owned());
        }
        files::create(file, bytes)?;
        self.0.push(file.to_owned());
        Ok(())
    }
}

impl Drop for Placed {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}

fn is_sample(path: &Path) -> bool {
    path.starts_with("samples")
}

/// False if there is no Git or no repository, and for a folder that is linked in from elsewhere:
/// people keep their inputs in a private repository.
fn git_would_take(workspace: &Workspace, file: &Path) -> bool {
    let Ok(file) = std::path::absolute(file) else { return false };
    let mut git = tools::git(&workspace.root);
    git.args(["check-ignore", "--quiet", "--no-index"]).arg(file);
    git.output().is_ok_and(|output| output.status.code() == Some(1))
}
