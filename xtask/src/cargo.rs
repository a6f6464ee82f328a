//! Asks Cargo what is in a workspace, and has it build the days.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::child::Binary;
use crate::workspace::{DayCrate, Workspace};

#[derive(Deserialize)]
pub struct Metadata {
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    pub packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub manifest_path: PathBuf,
    pub metadata: serde_json::Value,
}

pub fn metadata(folder: &Path) -> Result<Metadata> {
    let json = output(cargo(folder).args(["metadata", "--no-deps", "--format-version", "1"]))?;
    serde_json::from_str(&json).context("cannot read the output of `cargo metadata`")
}

/// Builds `days` in release mode, and gives each one's binary or why it has none.
pub fn build(
    workspace: &Workspace,
    days: &[&DayCrate],
    timeout: Duration,
) -> Result<Vec<Result<Binary, String>>> {
    #[derive(Deserialize)]
    struct Artifact {
        target: Target,
        executable: PathBuf,
    }

    #[derive(Deserialize)]
    struct Target {
        name: String,
    }

    // With no `--package`, Cargo would build everything.
    if days.is_empty() {
        return Ok(Vec::new());
    }
    let built = cargo(&workspace.root)
        .args(["build", "--release", "--keep-going", "--message-format=json-render-diagnostics"])
        .arg("--target-dir")
        .arg(&workspace.target)
        .args(days.iter().flat_map(|day| ["--package", &day.name]))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    // Only what Cargo vouches for counts: a day that fails may have left an old binary behind.
    let lines = built.stdout.split(|&byte| byte == b'\n');
    let artifacts = lines.filter_map(|line| serde_json::from_slice::<Artifact>(line).ok());
    let mut paths: HashMap<_, _> =
        artifacts.map(|built| (built.target.name, built.executable)).collect();
    let open = |day: &&DayCrate| match paths.remove(&day.name) {
        Some(path) => Binary::open(path, day.date, timeout)
            .map_err(|error| format!("{}: {error:#}", day.name)),
        None => Err(format!("{} failed to compile", day.name)),
    };
    Ok(days.iter().map(open).collect())
}

/// Adds new members to Cargo.lock, and changes no versions.
pub fn update_lock_file(root: &Path) -> Result<()> {
    let update = |flags: &[&str]| output(cargo(root).args(["update", "--workspace"]).args(flags));
    update(&["--offline"]).or_else(|_| update(&[])).map(drop)
}

fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder);
    command
}

/// What a tool prints, or what it complains of.
pub fn output(command: &mut Command) -> Result<String> {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default().to_owned();
    let output = command.output().with_context(|| format!("cannot run {}", program.display()))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{} failed: {}", program.display(), complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
