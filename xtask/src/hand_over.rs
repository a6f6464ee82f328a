//! Has the whole of `cargo-december` carry out this very command line.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

const PROGRAM: &str = "cargo-december";

pub fn run() -> Result<bool> {
    let mut build = cargo_december::cargo(Path::new("."));
    build.args(["build", "--package", PROGRAM]);
    // As the alias builds us, so that the two share their dependencies.
    build.args(["--release", "--config", "profile.release.opt-level=0"]);
    // Only the first build takes long enough to want Cargo's progress.
    let file = format!("{PROGRAM}{}", env::consts::EXE_SUFFIX);
    build.args(env::current_exe()?.with_file_name(file).exists().then_some("--quiet"));
    let program = cargo_december::executable(build, PROGRAM)?;

    let mut command = Command::new(program);
    command.arg("xtask").args(env::args_os().skip(1));
    // It becomes this process, so that a signal reaches it.
    #[cfg(unix)]
    let status: std::io::Result<std::process::ExitStatus> =
        Err(std::os::unix::process::CommandExt::exec(&mut command));
    #[cfg(not(unix))]
    let status = command.status();
    let status = status.with_context(|| format!("cannot start {PROGRAM}"))?;
    std::process::exit(status.code().unwrap_or(1))
}
