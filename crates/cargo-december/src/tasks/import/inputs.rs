//! Copies a project's inputs to the workspace's, and overwrites nothing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use aoc_common::text;
use itertools::Itertools;

use super::report::Report;
use super::walk::files_in;
use aoc_solve::inputs;
use aoc_solve::sha256;
use aoc_solve::system::{files, tools};
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;

/// Each file of a project's folder of inputs: its path from there, and what it holds.
pub struct Inputs(Vec<(PathBuf, Vec<u8>)>);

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
                aoc_solve::system::command()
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
    /// it, with `label` in its name. Nothing is written if Git would take a personal one.
    pub fn place(&self, workspace: &Workspace, label: &str, report: &mut Report) -> Result<()> {
        let (mut new, mut set_beside) = (BTreeMap::new(), Vec::new());
        for (path, bytes) in self.files() {
            // Samples are committed, so they belong in the workspace wherever the others are kept.
            let own = workspace.root.join("inputs");
            let store = if is_sample(path) { &own } else { &workspace.inputs };
            let target = |path: &Path, count| numbered(&store.join(path), label, count);
            // A sample and its answers go together, or else each would be taken for the other's.
            let stem = |it: &Path| it.with_extension("").with_extension("");
            let goes_along = |it: &Path| it == path || is_sample(it) && stem(it) == stem(path);
            let has_room = |&count: &usize| {
                let mut together = self.files().filter(|it| goes_along(it.0));
                together.all(|(path, bytes)| is_free_for(&target(path, count), bytes, &new))
            };
            let count = (0..).find(has_room).expect("there is no end to the names");
            let file = target(path, count);
            ensure!(
                files::exists(&file) || is_sample(path) || !git_would_take(workspace, &file),
                "{} would be committed: have .gitignore list it, as the site asks",
                files::shown(&file)
            );
            set_beside.extend((count > 0).then(|| files::shown(&file)));
            new.extend((!files::exists(&file)).then_some((file, bytes)));
        }
        (report.inputs_new, report.inputs_there) = (new.len(), self.0.len() - new.len());
        if !set_beside.is_empty() {
            report.needs_hand(format!(
                "Runs go on using the files that were here. Those of the project that differ lie \
                 beside them, for you to swap or to give to `run --input`: {}.",
                set_beside.join(", ")
            ));
        }
        new.iter().try_for_each(|(file, bytes)| {
            files::create(file, bytes)
                .with_context(|| format!("cannot write {}", files::shown(file)))
        })
    }
}

/// `day1.txt`, then `day1.<label>.txt`, then `day1.<label>-2.txt`.
fn numbered(file: &Path, label: &str, count: usize) -> PathBuf {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let (stem, rest) = name.split_once('.').unwrap_or((&name, "txt"));
    match count {
        0 => file.to_owned(),
        1 => file.with_file_name(format!("{stem}.{label}.{rest}")),
        _ => file.with_file_name(format!("{stem}.{label}-{count}.{rest}")),
    }
}

/// Whether `file` has the text of `bytes` or none, once the `planned` files are written.
fn is_free_for(file: &Path, bytes: &[u8], planned: &BTreeMap<PathBuf, &[u8]>) -> bool {
    planned.get(file).is_none_or(|other| sha256(other) == sha256(bytes))
        && (!files::exists(file) || fs::read(file).is_ok_and(|old| sha256(&old) == sha256(bytes)))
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
