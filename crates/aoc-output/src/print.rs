//! Lines and JSON.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use aoc_common::text::printable;
use serde::Serialize;

/// Prints a result and ends its line. A closed pipe is no error, but a full disk is.
pub fn print(result: impl Display) -> Result<()> {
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

/// Prints a line on standard error.
pub fn note(line: impl Display) {
    // If that fails, there is nowhere left to say so.
    _ = writeln!(io::stderr(), "{line}");
}
