//! Runs a process within limits, passes on what it prints, and leaves nothing of it behind.

use std::io::{self, IsTerminal, Read};
use std::ops::ControlFlow;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use aoc_harness::timing::seconds;

use super::cleanup::KillOnExit;
use super::stdin;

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

impl Limits {
    pub const NONE: Self = Self { timeout: Duration::MAX, max_memory: u32::MAX };
}

impl Default for Limits {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(60), max_memory: 4096 }
    }
}

/// What a process reads, where it prints, and how much it may use.
#[derive(Clone, Copy)]
pub struct Setting {
    pub limits: Limits,
    pub stdin: Stdin,
    pub connect: Connect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stdin {
    Empty,
    /// Our terminal, if we have one.
    Keyboard,
    /// That, or else a copy of what is piped to us.
    Shared,
}

/// Gives a command somewhere to print, and us the other end.
pub type Connect = fn(&mut Command) -> io::Result<Box<dyn Read + Send>>;

impl Setting {
    /// It reads nothing, and prints to a [`pipe`].
    pub fn within(limits: Limits) -> Self {
        Self { limits, stdin: Stdin::Empty, connect: pipe }
    }
}

/// One pipe for standard output and standard error, which keeps their order.
pub fn pipe(command: &mut Command) -> io::Result<Box<dyn Read + Send>> {
    let (reader, writer) = io::pipe()?;
    command.stdout(writer.try_clone()?).stderr(writer);
    Ok(Box::new(reader))
}

/// Hears each piece of what a process prints, and an empty one after a [`TICK`] of silence. A break
/// stops the process, and is an error for whoever was running it.
pub type Listener<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

pub enum End {
    Exited(ExitStatus),
    TimedOut,
    OutOfMemory,
}

pub fn run(mut command: Command, setting: Setting, listener: Listener) -> Result<End> {
    let mut output = (setting.connect)(&mut command)?;
    let has_keyboard = setting.stdin != Stdin::Empty && io::stdin().is_terminal();
    command.stdin(match setting.stdin {
        _ if has_keyboard => Stdio::inherit(),
        Stdin::Shared => Stdio::piped(),
        _ => Stdio::null(),
    });
    let (mut child, mut killer) = KillOnExit::spawn(&mut command, has_keyboard)
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    // The command holds the process's end of the pipe, and the reader would wait for it for ever.
    drop(command);
    child.stdin.take().into_iter().for_each(stdin::replay);

    // It is bounded, so that a flood waits for its listener and does not fill our memory.
    let (sender, pieces) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(length @ 1..) = output.read(&mut buffer)
            && sender.send(buffer[..length].to_vec()).is_ok()
        {}
    });

    let end = wait(&mut child, setting.limits, &pieces, listener);
    if matches!(end, Ok(End::Exited(_))) {
        killer.has_exited();
    }
    drop(killer);
    _ = child.kill();
    child.wait()?;
    // A process that has escaped may keep the pipe open.
    let deadline = Instant::now() + Duration::from_secs(2);
    while end.is_ok()
        && let Some(left) = deadline.checked_duration_since(Instant::now())
        && let Ok(piece) = pieces.recv_timeout(left)
    {
        _ = listener(&piece);
    }
    end
}

fn wait(
    child: &mut Child,
    limits: Limits,
    pieces: &Receiver<Vec<u8>>,
    listener: Listener,
) -> Result<End> {
    let start = Instant::now();
    loop {
        let piece = pieces.recv_timeout(TICK.min(limits.timeout));
        if piece == Err(RecvTimeoutError::Disconnected) {
            // It has closed its output, so it is most likely about to exit.
            thread::sleep(TICK / 50);
        }
        ensure!(listener(&piece.unwrap_or_default()).is_continue(), "stopped");
        if let Some(exit) = child.try_wait()? {
            return Ok(End::Exited(exit));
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
