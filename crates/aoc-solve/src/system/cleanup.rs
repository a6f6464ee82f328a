//! Cleans up after this process however it ends, even by `SIGKILL`.
//!
//! On Unix, a small shell waits on a pipe from us. The pipe closes when we drop it or die, and the
//! shell then does its one job. On Windows, the system ends the processes in a job object once its
//! last handle closes, and a scratch folder waits for a later command to remove it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{files, leftovers};

/// A folder for files that must not outlive us.
pub struct Scratch {
    _claim: File,
    folder: TempDir,
    #[cfg(unix)]
    _removal: Option<AtExit>,
}

impl Scratch {
    pub fn within(parent: &Path) -> Result<Self> {
        let make = || -> io::Result<Self> {
            fs::create_dir_all(parent)?;
            leftovers::remove_from(parent);
            let folder = tempfile::Builder::new().prefix(leftovers::PREFIX).tempdir_in(parent)?;
            Ok(Self {
                #[cfg(unix)]
                _removal: AtExit::new(r#"rm -rf -- "$0""#, folder.path()),
                _claim: leftovers::claim(folder.path())?,
                folder,
            })
        };
        make().with_context(|| format!("cannot make a folder in {}", files::shown(parent)))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Gives the path of the file that it has written.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        let file = self.path().join(name);
        fs::write(&file, bytes).with_context(|| format!("cannot write {}", files::shown(&file)))?;
        Ok(file)
    }
}

/// Ends a process, and all that it started, when this is dropped.
#[cfg(unix)]
pub struct KillOnExit {
    job: Option<AtExit>,
    /// Whether the process is known only by its number, which another may get once it has exited.
    is_by_number: bool,
}

#[cfg(unix)]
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
        if let Some(AtExit(leader)) = &job {
            std::os::unix::process::CommandExt::process_group(command, leader.id().cast_signed());
        }
        Ok((command.spawn()?, Self { job, is_by_number: false }))
    }

    /// To be called once the process has ended by itself.
    pub fn has_exited(&mut self) {
        if let Some(AtExit(shell)) = self.job.as_mut().filter(|_| self.is_by_number) {
            _ = shell.kill();
        }
    }
}

/// Ends a process, and all that it started, when this is dropped.
#[cfg(windows)]
pub struct KillOnExit(Option<win32job::Job>);

#[cfg(windows)]
impl KillOnExit {
    /// The process joins the job while it is still being loaded, and those that it starts follow.
    pub fn spawn(command: &mut Command, _has_keyboard: bool) -> io::Result<(Child, Self)> {
        let child = command.spawn()?;
        let handle = std::os::windows::io::AsRawHandle::as_raw_handle(&child) as isize;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close());
        Ok((child, Self(job.ok().filter(|job| job.assign_process(handle).is_ok()))))
    }

    /// To be called once the process has ended by itself. What it has left running is then spared,
    /// because the linker and sccache leave a server that other builds go on to use.
    pub fn has_exited(&mut self) {
        if let Some(job) = &self.0 {
            _ = job.set_extended_limit_info(&win32job::ExtendedLimitInfo::new());
        }
    }
}

#[cfg(unix)]
struct AtExit(Child);

#[cfg(unix)]
impl AtExit {
    /// `job` sees `argument` as `$0`.
    fn new(job: &str, argument: &Path) -> Option<Self> {
        use std::process::Stdio;
        let mut shell = Command::new("/bin/sh");
        shell.arg("-c").arg(format!("trap '' HUP INT TERM; read -r _; {job}")).arg(argument);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, it outlives a signal to ours.
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        // QEMU lets `spawn` return before that group exists, and nothing could join it yet. This
        // pipe closes as the shell starts, which elsewhere has happened already.
        let (mut started, starting) = io::pipe().ok()?;
        let shell = shell.spawn().ok().map(Self);
        drop(starting);
        _ = io::copy(&mut started, &mut io::sink());
        shell
    }
}

#[cfg(unix)]
impl Drop for AtExit {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        _ = self.0.wait();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_process_can_join_its_group_at_once() {
        for _ in 0..50 {
            let (mut child, _killer) = KillOnExit::spawn(&mut Command::new("true"), false).unwrap();
            assert!(child.wait().unwrap().success());
        }
    }
}
