//! Copies what `cargo aoc` keeps in `input/` to the workspace's inputs, and overwrites nothing.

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

/// Each file of a project's `input/`: its path from there, and what it holds.
pub struct Inputs(Vec<(PathBuf, Vec<u8>)>);

/// The files and folders that an import has made. They are removed again unless it is kept.
#[derive(Default)]
pub struct Placed(Vec<PathBuf>);

impl Inputs {
    /// A project need not have the `folder`.
    pub fn read(folder: &Path) -> Result<Self> {
        if !folder.is_dir() {
            return Ok(Self(Vec::new()));
        }
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        let found = files_in(folder, &mut |path| !path.file_name().is_some_and(is_hidden))?;
        let read = found.into_iter().map(|path| {
            let bytes = files::read(&folder.join(&path))?;
            // The workspace commits what it has under these two names.
            let is_public = path.starts_with("samples") || path == Path::new("README.md");
            Ok((if is_public { Path::new("imported").join(path) } else { path }, bytes))
        });
        Ok(Self(read.collect::<Result<_>>()?))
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

    /// Adds each input to the workspace's. One that differs from the file there goes beside it,
    /// with the package's name in its own.
    pub fn place(&self, workspace: &Workspace, report: &mut Report) -> Result<Placed> {
        let name = &report.package.clone();
        let (mut placed, mut set_beside) = (Placed::default(), Vec::new());
        for (path, bytes) in &self.0 {
            let usual = workspace.inputs.join(path);
            let extension = path.extension().unwrap_or("txt".as_ref()).to_string_lossy();
            let spare = |count| match count {
                0 => usual.clone(),
                1 => usual.with_extension(format!("{name}.{extension}")),
                _ => usual.with_extension(format!("{name}-{count}.{extension}")),
            };
            let is_same = |file: &Path| {
                fs::read(file).is_ok_and(|old| verdicts::key(&old) == verdicts::key(bytes))
            };
            let file = (0..).map(spare).find(|file| !files::exists(file) || is_same(file));
            let file = file.expect("there is no end to the names");

            if file != usual {
                set_beside.push(file.clone());
            }
            if files::exists(&file) {
                report.inputs_there += 1;
                continue;
            }
            placed
                .create(&file, bytes)
                .with_context(|| format!("cannot write {}", files::shown(&file)))?;
            ensure!(
                !git_would_take(workspace, &file),
                "{} would be committed: have .gitignore list it, as the site asks",
                files::shown(&file)
            );
            report.inputs_new += 1;
        }
        if let Some(first) = set_beside.first() {
            report.needs_hand(format!(
                "Runs go on using the inputs that were here, and the project's differ in {}. Each \
                 lies beside yours, as {} does: swap the two, or give it to `run --input`.",
                set_beside.len(),
                files::shown(first)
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

/// False if there is no Git or no repository, and for a folder that is linked in from elsewhere:
/// people keep their inputs in a private repository.
fn git_would_take(workspace: &Workspace, file: &Path) -> bool {
    let Ok(file) = std::path::absolute(file) else { return false };
    let mut git = tools::git(&workspace.root);
    git.args(["check-ignore", "--quiet", "--no-index"]).arg(file);
    git.output().is_ok_and(|output| output.status.code() == Some(1))
}
