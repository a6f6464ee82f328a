//! Cleans up after this process however it ends, even by `SIGKILL`.
//!
//! [`AtExit`] is a small shell that waits on a pipe from us. The pipe closes when we drop it or
//! die, and the shell then does its one job. Only Unix has one. On Windows, Cargo ends every
//! process that `cargo xtask` started.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{fs, io};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::files;

/// A folder for files that must not outlive us.
pub struct Scratch {
    folder: TempDir,
    _removal: Option<AtExit>,
}

impl Scratch {
    pub fn within(parent: &Path) -> Result<Self> {
        let folder = fs::create_dir_all(parent)
            .and_then(|()| tempfile::Builder::new().prefix(".scratch-").tempdir_in(parent))
            .with_context(|| format!("cannot make a folder in {}", files::shown(parent)))?;
        let removal = AtExit::new(r#"rm -rf -- "$0""#, folder.path());
        Ok(Self { folder, _removal: removal })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Ends a process, and all that it started, when this is dropped.
pub struct KillOnExit {
    job: Option<AtExit>,
    /// Whether the process is known only by its number, which another may get once it has exited.
    is_by_number: bool,
}

impl KillOnExit {
    /// The process gets a group of its own, so that one signal ends it and all that it started. But
    /// only the terminal's own group may read the keyboard, so one that `has_keyboard` stays in
    /// ours, and its descendants are looked up.
    pub fn spawn(command: &mut Command, has_keyboard: bool) -> io::Result<(Child, Self)> {
        const KILL_TREE: &str = r#"end() { for it in $(pgrep -P "$1"); do end "$it"; done; kill -s KILL "$1"; }; end "$0""#;
        if has_keyboard {
            let child = command.spawn()?;
            let job = AtExit::new(KILL_TREE, child.id().to_string().as_ref());
            return Ok((child, Self { job, is_by_number: true }));
        }
        let job = AtExit::new("kill -s KILL 0", Path::new("sh"));
        #[cfg(unix)]
        if let Some(AtExit(leader)) = &job {
            std::os::unix::process::CommandExt::process_group(command, leader.id().cast_signed());
        }
        Ok((command.spawn()?, Self { job, is_by_number: false }))
    }

    pub fn has_exited(&mut self) {
        if let Some(AtExit(shell)) = self.job.as_mut().filter(|_| self.is_by_number) {
            _ = shell.kill();
        }
    }
}

struct AtExit(Child);

impl AtExit {
    /// `job` sees `argument` as `$0`.
    fn new(job: &str, argument: &Path) -> Option<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.arg("-c").arg(format!("trap '' HUP INT TERM; read -r _; {job}")).arg(argument);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, it outlives a signal to ours.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        cfg!(unix).then(|| shell.spawn().ok().map(Self)).flatten()
    }
}

impl Drop for AtExit {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        _ = self.0.wait();
    }
}
