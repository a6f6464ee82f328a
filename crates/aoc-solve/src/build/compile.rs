//! Runs a `cargo build`, and reads what it says.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::Result;
use serde::Deserialize;

use crate::system::{Connect, End, Limits, Listener, Setting, Stdin, process};
use crate::workspace::Target;

#[derive(Clone, Default)]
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

/// A line that Cargo prints about a target: that it compiled, or a message from the compiler.
#[derive(Deserialize)]
struct Event {
    target: Target,
    executable: Option<PathBuf>,
    message: Option<Message>,
}

#[derive(Deserialize)]
struct Message {
    level: String,
    rendered: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: PathBuf,
}

/// With a `listener`, the compiler's messages are in the result. Without one, they and Cargo's
/// progress go to standard error.
pub fn run(mut build: Command, mut listener: Option<Listener>) -> Result<Compiled> {
    let mut setting = Setting::within(Limits::NONE);
    if listener.is_none() {
        build.arg("--message-format=json-render-diagnostics");
        // Git may ask for a password.
        setting = Setting { stdin: Stdin::Keyboard, connect: ONLY_STDOUT, ..setting };
    } else {
        build.args(["--quiet", "--message-format=json-diagnostic-rendered-ansi"]);
    }
    let mut printed = Vec::new();
    let end = process::run(build, setting, &mut |piece| {
        printed.extend_from_slice(piece);
        listener.as_mut().map_or(ControlFlow::Continue(()), |listener| listener(piece))
    })?;

    let (mut compiled, printed) = (Compiled::default(), String::from_utf8_lossy(&printed));
    let (json, complaints): (Vec<_>, Vec<_>) = printed.lines().partition(|it| it.starts_with('{'));
    // Most lines are about libraries, and not worth parsing.
    for line in json.into_iter().filter(|line| !line.contains(r#""executable":null"#)) {
        let Ok(Event { target, executable, message }) = serde_json::from_str(line) else {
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
    if compiled.errors.is_empty() && !matches!(end, End::Exited(exit) if exit.success()) {
        compiled.errors = complaints.join("\n");
    }
    Ok(compiled)
}

const ONLY_STDOUT: Connect = |command| {
    let (reader, writer) = io::pipe()?;
    command.stdout(writer);
    Ok(Box::new(reader))
};

/// The files that `executable` was built from, as Cargo lists them beside it.
pub fn sources_of(executable: &Path) -> Vec<PathBuf> {
    prerequisites(&fs::read_to_string(executable.with_extension("d")).unwrap_or_default())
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
