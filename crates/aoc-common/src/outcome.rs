//! What a solver can return in place of an answer without having failed.

use std::fmt;

/// The return type of a part that nobody has written yet. Reports show it as unsolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unsolved;

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(unsolved)")
    }
}

/// The error of a slow solver that is given more than it can do.
///
/// Under `--solver all` this is no failure, because the other solvers still give the answer.
#[derive(Clone, PartialEq, Eq)]
pub struct Declined(String);

impl Declined {
    /// Declines for a reason, which should state the solver's limit.
    pub fn new(reason: impl fmt::Display) -> Self {
        Self(reason.to_string())
    }
}

impl fmt::Display for Declined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; use the default solver", self.0)
    }
}

// `cargo aoc` shows errors to people through `Debug`.
impl fmt::Debug for Declined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Declined {}
