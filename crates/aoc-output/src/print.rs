//! Lines, tables and JSON.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use aoc_common::text::printable;
use comfy_table::{CellAlignment, LineStyle, Table, TableStyle};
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

/// Lays out an aligned table. A heading that starts with `>` aligns its column to the right.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('-')));
    table.set_header(headings.iter().map(|heading| heading.trim_start_matches('>')));
    for row in rows {
        table.add_row(row.iter().map(|cell| printable(cell)));
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        if headings.get(index).is_some_and(|heading| heading.starts_with('>')) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
