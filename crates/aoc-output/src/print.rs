//! Lines and JSON.

use std::env;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Sender;

use anyhow::{Context, Result};
use aoc_common::text::printable;
use serde::Serialize;

static REDIRECTED: Mutex<Option<Sender<String>>> = Mutex::new(None);

/// How many columns the last [`status`] took.
static STATUS_WIDTH: AtomicUsize = AtomicUsize::new(0);

/// Prints a result and ends its line. A closed pipe is no error, but a full disk is.
pub fn print(result: impl Display) -> Result<()> {
    if is_redirected(&result) {
        return Ok(());
    }
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    match writeln!(stdout, "{result}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints `label: answer`. A drawing starts on the next line, so that its rows line up.
pub fn print_answer(label: impl Display, answer: &str) -> Result<()> {
    let gap = if answer.contains('\n') { '\n' } else { ' ' };
    print(format_args!("{label}:{gap}{}", printable(answer)))
}

/// Prints a result as JSON.
pub fn print_json(result: &impl Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(result)?)
}

/// Prints a line on standard error. It may quote a solver, a file or a server, so it stays text.
pub fn note(line: impl Display) {
    let line = printable(&line.to_string());
    if !is_redirected(&line) {
        status("");
        // If that fails, there is nowhere left to say so.
        _ = writeln!(io::stderr(), "{line}");
    }
}

/// Prints a warning on standard error.
pub fn warn(what: impl Display) {
    note(format_args!("warning: {what}"));
}

/// For a step that a command can do without.
pub fn or_warn<T>(result: Result<T>) -> Option<T> {
    result.map_err(|error| warn(format_args!("{error:#}"))).ok()
}

/// Shows `line` on standard error in place of the last such line, if that is a terminal.
pub fn status(line: &str) {
    let width = STATUS_WIDTH.swap(line.len(), Ordering::Relaxed);
    if width + line.len() > 0 && io::stderr().is_terminal() {
        // Spaces rub out the last line, and need no support from the terminal.
        _ = io::stderr().write_all(format!("\r{line:width$}\r").as_bytes());
    }
}

/// Has every thread's results and notes go to `lines`, for a program that has taken the screen.
pub fn redirect(lines: Option<Sender<String>>) {
    if let Ok(mut redirected) = REDIRECTED.lock() {
        *redirected = lines;
    }
}

fn is_redirected(line: &impl Display) -> bool {
    let send = |lines: &Sender<String>| lines.send(line.to_string()).is_ok();
    REDIRECTED.lock().is_ok_and(|lines| lines.as_ref().is_some_and(send))
}

/// Whether standard output may have colours.
pub fn has_colour() -> bool {
    io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
