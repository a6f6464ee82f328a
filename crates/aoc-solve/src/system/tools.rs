//! Calls Cargo and Git.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder);
    // `cargo run` describes xtask in these. Some build scripts watch them, and would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    // Cargo would take these from `folder`, and they were meant from where the player is.
    for name in ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_HOME"] {
        if let Some(Ok(path)) = env::var_os(name).map(std::path::absolute) {
            command.env(name, path);
        }
    }
    command
}

pub fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder);
    git
}

/// What a tool prints, or what it complains of.
pub fn output(command: &mut Command) -> Result<String> {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default().to_owned();
    let output = command.output().with_context(|| format!("cannot run {}", program.display()))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{} failed: {}", program.display(), complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
