//! The parts of xtask that are built only when they are needed.

use std::env;
use std::process::Command;

use anyhow::{Context, Result};

use super::{build, tools};

/// A package under `xtask/` that takes the same arguments as xtask does.
#[derive(Clone, Copy)]
pub struct Program(&'static str);

impl Program {
    pub const SITE: Self = Self("xtask-site");
    pub const WATCH: Self = Self("xtask-watch");

    /// Has the program carry out this very command line.
    pub fn take_over(self) -> Result<bool> {
        let mut command = self.command()?;
        command.args(env::args_os().skip(1));
        // It becomes this process, so that a signal reaches it.
        #[cfg(unix)]
        let status: std::io::Result<std::process::ExitStatus> =
            Err(std::os::unix::process::CommandExt::exec(&mut command));
        #[cfg(not(unix))]
        let status = command.status();
        let status = status.with_context(|| format!("cannot start {}", self.0))?;
        std::process::exit(status.code().unwrap_or(1))
    }

    /// Builds the program, and gives the command that starts it.
    pub fn command(self) -> Result<Command> {
        let mut cargo = self.cargo_build();
        // The first build takes long enough to want Cargo's progress.
        let file = format!("{}{}", self.0, env::consts::EXE_SUFFIX);
        if env::current_exe()?.with_file_name(file).exists() {
            cargo.arg("--quiet");
        }
        let path = build::executables(cargo, true)?.0.remove(self.0);
        Ok(Command::new(path.with_context(|| format!("cannot build {}", self.0))?))
    }

    /// The `cargo build` of the program, in our own profile so that it shares our dependencies.
    pub fn cargo_build(self) -> Command {
        let mut cargo = tools::cargo(tools::xtask_folder());
        cargo.args(["build", "--package", self.0]);
        cargo.args((!cfg!(debug_assertions)).then_some("--release"));
        cargo
    }
}
