//! Runs a process within limits, and leaves nothing of it behind.

use std::io::{self, IsTerminal, Read, Write};
use std::ops::ControlFlow;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result};
use aoc_harness::timing::seconds;
use wait_timeout::ChildExt;

use super::cleanup::KillOnExit;

/// How often a running process is looked at.
pub const TICK: Duration = Duration::from_millis(15);

#[derive(clap::Args, Clone, Copy)]
pub struct Limits {
    /// Give up on a solver after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub timeout: Duration,
    /// On Linux, stop a solver that holds more memory than this
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().max_memory)]
    #[arg(value_parser = clap::value_parser!(u32).range(16..))]
    pub max_memory: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(60), max_memory: 4096 }
    }
}

/// How to look after a process.
#[derive(Clone, Copy)]
pub struct Supervision<'a> {
    pub limits: Limits,
    /// Whether it reads our standard input, and what it prints goes to our standard error.
    pub is_attached: bool,
    pub tick: Option<Tick<'a>>,
}

/// Called at each [`TICK`] with the last of what has been printed. A break stops the process.
pub type Tick<'a> = &'a dyn Fn(&str) -> ControlFlow<()>;

impl Supervision<'_> {
    pub fn quiet(limits: Limits) -> Self {
        Self { limits, is_attached: false, tick: None }
    }
}

impl From<Limits> for Supervision<'_> {
    fn from(limits: Limits) -> Self {
        Self { limits, is_attached: true, tick: None }
    }
}

pub enum End {
    Exited(ExitStatus),
    TimedOut,
    OutOfMemory,
    Stopped,
}

/// Gives how `command` ended, and what it printed.
pub fn run(mut command: Command, supervision: Supervision) -> Result<(End, String)> {
    let (reader, writer) = io::pipe()?;
    command.stdout(writer.try_clone()?).stderr(writer);
    command.stdin(if supervision.is_attached { Stdio::inherit() } else { Stdio::null() });
    let has_keyboard = supervision.is_attached && io::stdin().is_terminal();
    let spawned = KillOnExit::spawn(&mut command, has_keyboard);
    let (mut child, mut killer) = spawned.context("cannot start a day's binary")?;
    // The command holds our end of the pipe, and the reader would wait for it for ever.
    drop(command);

    let (sender, relayed) = mpsc::channel();
    let printed = Printed::default();
    let (filled, is_attached) = (printed.clone(), supervision.is_attached);
    thread::spawn(move || {
        relay(reader, is_attached, &filled);
        sender.send(())
    });
    let end = wait(&mut child, supervision, &printed);
    if matches!(end, Ok(End::Exited(_))) {
        killer.has_exited();
    }
    drop(killer);
    _ = child.kill();
    child.wait()?;
    // A process that has escaped may keep the pipe open.
    _ = relayed.recv_timeout(Duration::from_secs(2));
    Ok((end?, printed.all()))
}

fn wait(child: &mut Child, supervision: Supervision, printed: &Printed) -> io::Result<End> {
    let Supervision { limits, tick, .. } = supervision;
    let start = Instant::now();
    loop {
        if let Some(exit) = child.wait_timeout(TICK.min(limits.timeout))? {
            return Ok(End::Exited(exit));
        } else if tick.is_some_and(|tick| tick(&printed.latest()).is_break()) {
            return Ok(End::Stopped);
        } else if resident_kibibytes(child) > Some(u64::from(limits.max_memory) << 10) {
            return Ok(End::OutOfMemory);
        } else if start.elapsed() >= limits.timeout {
            return Ok(End::TimedOut);
        }
    }
}

/// A limit on address space would be exact, but would also refuse a huge table that is mostly
/// untouched, or a thread with a deep stack.
fn resident_kibibytes(child: &Child) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    resident.trim().strip_suffix(" kB")?.parse().ok()
}

fn relay(mut output: impl Read, is_attached: bool, printed: &Printed) {
    let mut buffer = [0; 1 << 16];
    while let Ok(len @ 1..) = output.read(&mut buffer) {
        if is_attached {
            _ = io::stderr().write_all(&buffer[..len]);
        }
        printed.add(&buffer[..len]);
    }
}

/// What a process has printed. Of a flood, only the start and the end are kept.
#[derive(Clone, Default)]
struct Printed(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    /// How many were taken out after the first [`Printed::START`].
    left_out: usize,
}

impl Printed {
    const START: usize = 2 << 20;

    fn add(&self, bytes: &[u8]) {
        let mut kept = self.kept();
        kept.bytes.extend_from_slice(bytes);
        if kept.bytes.len() > 4 * Self::START {
            kept.bytes.drain(Self::START..3 * Self::START);
            kept.left_out += 2 * Self::START;
        }
    }

    /// Enough to fill a screen.
    fn latest(&self) -> String {
        let bytes = &self.kept().bytes;
        String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(16 << 10)..]).into_owned()
    }

    fn all(&self) -> String {
        let Kept { bytes, left_out } = &*self.kept();
        if *left_out == 0 {
            return String::from_utf8_lossy(bytes).into_owned();
        }
        let [start, end] =
            [&bytes[..Self::START], &bytes[Self::START..]].map(String::from_utf8_lossy);
        format!("{start}\n… {} MiB left out, which `run` would show …\n{end}", left_out >> 20)
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_its_start_and_its_end_and_says_what_is_missing() {
        let printed = Printed::default();
        (b'a'..=b'j').for_each(|letter| printed.add(&vec![letter; 1 << 20]));
        let all = printed.all();
        assert!(all.contains("b\n… 4 MiB left out, which `run` would show …\ng"));
        assert!(all.starts_with('a') && all.ends_with('j') && printed.latest().starts_with('j'));
    }
}
