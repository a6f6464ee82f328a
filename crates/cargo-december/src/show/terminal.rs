//! What standard output can show.

use std::env;
use std::io::{self, IsTerminal};

pub fn has_colour() -> bool {
    io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|it| it.is_empty())
}
