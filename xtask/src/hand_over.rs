//! Has the whole of `cargo-december` carry out this very command line.

use std::env;
use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use aoc_solve::{compile, files, tools};

const PROGRAM: &str = "cargo-december";

/// It returns only if it fails.
pub fn run() -> Result<()> {
    let usual_place = env::current_exe()?.with_file_name(PROGRAM);
    // On macOS, Cargo removes even a fresh program to copy it again. So no other command may build
    // between our building it and our starting it.
    let turn = files::lock(&usual_place.with_extension("lock"), Some("build"))?;

    let mut build = tools::cargo(Path::new("."));
    build.args(["build", "--package", PROGRAM]);
    // As the alias builds us, so that the two share their dependencies.
    build.args(["--release", "--config", "profile.release.opt-level=0"]);
    // Only the first build takes long enough to want Cargo's progress.
    let is_built = usual_place.with_extension(env::consts::EXE_EXTENSION).exists();
    build.args(is_built.then_some("--quiet"));
    let program = compile::run(build, None)?.executables.remove(PROGRAM);
    let program = program.with_context(|| format!("cannot build {PROGRAM}"))?;
    let status = start(&program, turn).with_context(|| format!("cannot start {PROGRAM}"))?;
    std::process::exit(status)
}

fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.arg("xtask").args(env::args_os().skip(1));
    command
}

/// The program becomes this process, so that a signal reaches it. That also ends our turn.
#[cfg(unix)]
fn start(program: &Path, _turn: File) -> Result<i32> {
    Err(std::os::unix::process::CommandExt::exec(&mut command(program)).into())
}

/// Windows lets Cargo replace no file that is running, and `watch` runs for hours. So the program
/// runs from a copy, and our own file, which can still be renamed, changes places with a copy.
#[cfg(windows)]
fn start(program: &Path, turn: File) -> Result<i32> {
    use std::fs;

    use aoc_solve::{KillOnExit, Scratch};

    let us = env::current_exe()?;
    let scratch = Scratch::within(&us.with_file_name(""))?;
    let [copy, spare, aside] =
        ["cargo-december.exe", "spare.exe", "xtask.exe"].map(|name| scratch.path().join(name));
    fs::copy(program, &copy)?;
    // If this fails, only a later build is refused, and Cargo will say why.
    _ = fs::copy(&us, &spare)
        .and_then(|_| fs::rename(&us, &aside))
        .and_then(|()| fs::rename(&spare, &us));
    drop(turn);

    let (mut child, mut killer) = KillOnExit::spawn(&mut command(&copy), true)?;
    let status = child.wait()?;
    killer.has_exited();
    Ok(status.code().unwrap_or(1))
}
