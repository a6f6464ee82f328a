//! `cargo december`. `aoc-solve` finds, builds and runs the days, and this adds the site, the
//! screen and the other tasks.

// Each module uses only those that are listed after it.
mod tasks;

mod cli;

mod answers;

mod stars;

mod site;

mod decide;

mod crates;

mod ui;

use std::process::ExitCode;

fn main() -> ExitCode {
    aoc_output::exit_code(tasks::run(cli::Cli::read()))
}
