//! `cargo december`.

use std::process::ExitCode;

use cargo_december::Cli;

fn main() -> ExitCode {
    // Cargo passes on the word that was typed after it, and so does xtask.
    let mut args = std::env::args_os().skip(1).peekable();
    let command = match args.next_if(|word| word == "december" || word == "xtask") {
        Some(word) if word == "xtask" => "cargo xtask",
        Some(_) => "cargo december",
        None => "cargo-december",
    };
    let Cli { task, inputs } = Cli::read(command, args);
    aoc_output::exit_code(cargo_december::run(task, inputs))
}
