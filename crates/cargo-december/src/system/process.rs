//! Runs a process within limits, and leaves nothing of it behind.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result};
use aoc_harness::timing::seconds;
use wait_timeout::ChildExt;

use super::cleanup::KillOnExit;

/// What a solver prints is passed on for debugging, up to this many bytes.
const MOST_SHOWN: usize = 64 << 10;

/// How often a running process is looked at.
const TICK: Duration = Duration::from_millis(20);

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
    /// Whether what it prints goes to standard error.
    pub is_heard: bool,
    /// Another thread may set this to end it early.
    pub stop: Option<&'a AtomicBool>,
    pub each_second: Option<Listener<'a>>,
}

/// Hears how many seconds have passed, and the last of what has been printed.
pub type Listener<'a> = &'a dyn Fn(u64, &str);

impl From<Limits> for Supervision<'_> {
    fn from(limits: Limits) -> Self {
        Self { limits, is_heard: true, stop: None, each_second: None }
    }
}

pub enum End {
    Exited(ExitStatus),
    TimedOut,
    OutOfMemory,
    Stopped,
}

/// Gives how `command` ended, and the last of what it printed.
pub fn run(mut command: Command, supervision: Supervision) -> Result<(End, String)> {
    let (reader, writer) = io::pipe()?;
    let leash = KillOnExit::on(command.stdout(writer.try_clone()?).stderr(writer));
    let mut child = command.spawn().context("cannot start a day's binary")?;
    // The command holds our end of the pipe, and the reader would wait for it for ever.
    drop(command);

    let (sender, relayed) = mpsc::channel();
    let tail = Tail::default();
    let filled = tail.clone();
    let room = if supervision.is_heard { MOST_SHOWN } else { 0 };
    thread::spawn(move || {
        relay(reader, room, &filled);
        sender.send(())
    });
    let end = wait(&mut child, supervision, &tail);
    if !matches!(end, Ok(End::Exited(_))) {
        kill(&mut child)?;
    }
    drop(leash);
    // A process that has slipped the leash may keep the pipe open.
    _ = relayed.recv_timeout(Duration::from_secs(2));
    Ok((end?, tail.text()))
}

fn wait(child: &mut Child, supervision: Supervision, tail: &Tail) -> io::Result<End> {
    let Supervision { limits, stop, each_second, .. } = supervision;
    let (start, mut seconds) = (Instant::now(), 0);
    loop {
        if let Some(exit) = child.wait_timeout(TICK.min(limits.timeout))? {
            return Ok(End::Exited(exit));
        } else if stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            return Ok(End::Stopped);
        } else if resident_kibibytes(child) > Some(u64::from(limits.max_memory) << 10) {
            return Ok(End::OutOfMemory);
        } else if start.elapsed() >= limits.timeout {
            return Ok(End::TimedOut);
        } else if let Some(tell) = each_second.filter(|_| start.elapsed().as_secs() > seconds) {
            seconds = start.elapsed().as_secs();
            tell(seconds, &tail.text());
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

fn kill(child: &mut Child) -> io::Result<()> {
    if cfg!(windows) {
        let mut tree = Command::new("taskkill");
        tree.args(["/T", "/F", "/PID", &child.id().to_string()]);
        _ = tree.stdout(Stdio::null()).stderr(Stdio::null()).status();
    }
    child.kill()?;
    child.wait().map(drop)
}

/// Copies the first `room` bytes of `output` to standard error, and keeps the last few.
fn relay(mut output: impl Read, mut room: usize, tail: &Tail) {
    let mut buffer = [0; Tail::KEPT];
    while let Ok(len @ 1..) = output.read(&mut buffer) {
        let shown = len.min(room);
        _ = io::stderr().write_all(&buffer[..shown]);
        room -= shown;
        if shown > 0 && room == 0 {
            aoc_output::note("\n(the rest of this solver's output is not shown)");
        }
        tail.add(&buffer[..len]);
    }
}

/// The last of what a process has printed.
#[derive(Clone, Default)]
struct Tail(Arc<Mutex<Vec<u8>>>);

impl Tail {
    const KEPT: usize = 8192;

    fn add(&self, bytes: &[u8]) {
        if let Ok(mut tail) = self.0.lock() {
            tail.extend_from_slice(bytes);
            let excess = tail.len().saturating_sub(Self::KEPT);
            tail.drain(..excess);
        }
    }

    fn text(&self) -> String {
        self.0.lock().map(|tail| String::from_utf8_lossy(&tail).into_owned()).unwrap_or_default()
    }
}
