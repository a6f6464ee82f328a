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

    /// Places an error from reading `part` in the input, of which `before` is all that precedes it.
    ///
    /// A position is taken from the message, because only the message is left of a `ParseError`
    /// that has passed through `anyhow` or a `Box<dyn Error>`.
    #[cold]
    pub(crate) fn within(before: &str, part: &str, error: &dyn fmt::Display) -> Self {
        let start = Self::after(before, "");
        let message = format!("{error:#}");
        // Context that was added to an error comes before its position.
        let clauses = message.match_indices(": ").map(|(at, mark)| at + mark.len());
        let inner = [0].into_iter().chain(clauses).find_map(|at| {
            let inner = Self::from_message(&message[at..])?;
            let is_in_part = (1..=part.split('\n').count()).contains(&inner.line);
            is_in_part.then(|| Self { cause: [&message[..at], &inner.cause].concat(), ..inner })
        });
        let Some(Self { line, column, cause }) = inner else {
            return Self::on_line(start.line, message);
        };
        let indent = start.column.filter(|_| line == 1).map_or(0, |column| column - 1);
        let column = column.map(|column| column.saturating_add(indent));
        Self { line: start.line + line - 1, column, cause }
    }

    /// The opposite of `to_string`.
    fn from_message(message: &str) -> Option<Self> {
        let (position, cause) = message.strip_prefix("line ")?.split_once(": ")?;
        let (line, column) = match position.split_once(", column ") {
            Some((line, column)) => (line, Some(column.parse().ok()?)),
            None => (position, None),
        };
        Some(Self { column, ..Self::on_line(line.parse().ok()?, cause) })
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
