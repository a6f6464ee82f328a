//! Runs a `cargo build`, and reads what it says.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{fs, thread};

use anyhow::{Context, Result, bail};

use crate::system::cleanup::KillOnExit;
use crate::system::messages::Event;
use crate::system::process::{TICK, Tick};

#[derive(Clone, Copy)]
pub enum Progress<'a> {
    /// Cargo's progress and the compiler's messages go to standard error.
    Shown,
    /// They are kept in [`Compiled`].
    Hidden(Option<Tick<'a>>),
}

#[derive(Default)]
pub struct Compiled {
    /// By name. Only what Cargo vouches for is here, since a failure leaves the old file behind.
    pub executables: HashMap<String, PathBuf>,
    /// With colour codes.
    pub errors: String,
    /// With colour codes.
    pub warnings: BTreeSet<String>,
    /// The files that the errors point at, from the workspace's root.
    pub blamed: Vec<PathBuf>,
}

/// Runs a `cargo build` on the terminal, and gives the executable called `name`.
pub fn executable(build: Command, name: &str) -> Result<PathBuf> {
    let executable = run(build, Progress::Shown)?.executables.remove(name);
    executable.with_context(|| format!("cannot build {name}"))
}

pub fn run(mut build: Command, progress: Progress) -> Result<Compiled> {
    let output = match progress {
        // It shares our terminal, and the signals that come from it.
        Progress::Shown => {
            build.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
            build.output().context("cannot run cargo")?
        }
        Progress::Hidden(tick) => {
            hidden(build.args(["--quiet", "--message-format=json-diagnostic-rendered-ansi"]), tick)?
        }
    };

    let mut compiled = Compiled::default();
    let stdout = String::from_utf8_lossy(&output.stdout);
    // Most lines are about libraries, and not worth parsing.
    for line in stdout.lines().filter(|line| !line.contains(r#""executable":null"#)) {
        let Ok(Event { target, executable, message, .. }) = serde_json::from_str(line) else {
            continue;
        };
        compiled.executables.extend(executable.map(|path| (target.name, path)));
        let Some(message) = message else { continue };
        if message.level.starts_with("error") {
            compiled.errors += &message.rendered;
            compiled.blamed.extend(message.spans.into_iter().map(|span| span.file_name));
        } else if message.level == "warning" && !message.spans.is_empty() {
            compiled.warnings.insert(message.rendered);
        }
    }
    if compiled.errors.is_empty() && !output.status.success() {
        compiled.errors = String::from_utf8_lossy(&output.stderr).into_owned();
    }
    Ok(compiled)
}

/// Gives all that Cargo printed. It does not outlive us.
pub fn hidden(build: &mut Command, tick: Option<Tick>) -> Result<Output> {
    build.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (child, mut killer) = KillOnExit::spawn(build, false).context("cannot run cargo")?;
    let (sender, finished) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait_with_output()));
    loop {
        match finished.recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) if tick.is_none_or(|tick| tick("").is_continue()) => {}
            Err(_) => bail!("stopped"),
            Ok(output) => {
                killer.has_exited();
                return output.context("cannot run cargo");
            }
        }
    }
}

impl Compiled {
    /// The files that the executables were built from, as Cargo lists them beside each.
    pub fn sources(&self) -> BTreeSet<PathBuf> {
        let list = |executable: &Path| fs::read_to_string(executable.with_extension("d"));
        let lists = self.executables.values().flat_map(|executable| list(executable));
        lists.flat_map(|list| prerequisites(&list)).collect()
    }
}

/// The files after the colon in a rule of a makefile. A backslash keeps a space within a name.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let (_, files) = rule.split_once(": ").unwrap_or_default();
    let files = files.replace("\\ ", "\0");
    files
        .split([' ', '\n'])
        .filter(|it| !it.is_empty())
        .map(|it| it.replace('\0', " ").into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_may_have_spaces_and_a_drive_in_its_path() {
        let files = prerequisites("C:\\my\\ days\\a.exe: C:\\my\\ days\\a.rs /b.rs\n");
        assert_eq!(files, ["C:\\my days\\a.rs", "/b.rs"].map(PathBuf::from));
    }
}
