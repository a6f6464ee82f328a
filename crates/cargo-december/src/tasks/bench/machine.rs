//! What a timing was measured on. Whatever cannot be found out is `None`.

use std::process::Command;
use std::{env, fs};

use aoc_common::vector::VectorPath;
use serde::Serialize;

use aoc_solve::system::tools::{git, output};
use aoc_solve::workspace::Workspace;

#[derive(Serialize)]
pub struct Machine {
    pub commit: Option<String>,
    /// Whether the working tree differs from the commit.
    pub dirty: bool,
    pub compiler: Option<String>,
    pub cpu: Option<String>,
    pub os: &'static str,
    pub vector_path: String,
}

impl Machine {
    pub fn detect(workspace: &Workspace) -> Self {
        let root = &workspace.root;
        let changes = output(git(root).args(["--no-optional-locks", "status", "--porcelain"]));
        let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
        Self {
            commit: output(git(root).args(["rev-parse", "HEAD"])).ok(),
            dirty: changes.is_ok_and(|changes| !changes.is_empty()),
            compiler: output(Command::new(rustc).arg("--version").current_dir(root)).ok(),
            cpu: cpu(),
            os: env::consts::OS,
            vector_path: VectorPath::best().to_string(),
        }
    }
}

fn cpu() -> Option<String> {
    match env::consts::OS {
        "macos" => output(Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"])).ok(),
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        _ => {
            let info = fs::read_to_string("/proc/cpuinfo").ok()?;
            let line = info.lines().find(|line| line.starts_with("model name"))?;
            Some(line.split_once(':')?.1.trim().to_owned())
        }
    }
}
