//! The error for input that cannot be used.

use std::fmt;

/// What is wrong with an input, and where.
#[derive(Clone, PartialEq, Eq)]
pub struct ParseError {
    line: usize,
    column: Option<usize>,
    cause: String,
}

impl ParseError {
    /// An error in a whole line, numbered from 1.
    pub fn on_line(line: usize, cause: impl fmt::Display) -> Self {
        Self { line, column: None, cause: cause.to_string() }
    }

    /// An error just after `before`, which is all of the input up to that point.
    #[cold]
    pub(crate) fn after(before: &str, cause: impl fmt::Display) -> Self {
        let this_line = before.rsplit('\n').next().unwrap_or_default();
        Self {
            column: Some(this_line.chars().count() + 1),
            ..Self::on_line(before.matches('\n').count() + 1, cause)
        }
    }

    /// The line at fault, numbered from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.column {
            Some(column) => write!(f, "line {}, column {column}: {}", self.line, self.cause),
            None => write!(f, "line {}: {}", self.line, self.cause),
        }
    }
}

// `cargo aoc` shows errors to people through `Debug`.
impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ParseError {}
