//! Runs a day's binary, one process per solver, so that no solver can take another down.

use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use aoc_harness::record::{self, Entry, Listing, Record, Report, Status};
use serde::de::DeserializeOwned;
use wait_timeout::ChildExt;

use crate::date::Date;
use crate::inputs::Input;

/// What a solver prints is passed on for debugging, up to this many bytes.
const MOST_SHOWN: usize = 64 << 10;

/// A built day.
pub struct Binary {
    path: PathBuf,
    timeout: Duration,
    pub listing: Listing,
}

/// How a process ended without its report.
type Death = (Status, String);

impl Binary {
    /// Asks the binary at `path` for its solvers.
    pub fn open(path: PathBuf, date: Date, timeout: Duration) -> Result<Self> {
        // The user's timeout is for solving, and may be too short for a process to start.
        let patience = timeout.max(Duration::from_secs(30));
        let listing: Listing = report(Command::new(&path).arg("--list"), &[], patience, true)?
            .map_err(|(_, why)| anyhow::anyhow!("cannot list its solvers: {why}"))?;
        let Listing { format, year, day, .. } = listing;
        ensure!(format == record::FORMAT, "expected format {}, found {format}", record::FORMAT);
        ensure!(
            (year, day) == (date.year(), date.day()),
            "its Cargo.toml says {date}, but its solvers are registered for {year}/{day}"
        );
        Ok(Self { path, timeout, listing })
    }

    /// Runs one solver. With a `budget` it is also measured, and what it prints is dropped.
    pub fn solve(&self, solver: &Entry, input: &Input, budget: Option<Duration>) -> Result<Record> {
        let mut command = Command::new(&self.path);
        command.args(["--part", &solver.part.to_string(), "--solver", &solver.name]);
        command.arg(format!("--name={}", input.name));
        command.args(budget.map(|budget| format!("--measure={}", budget.as_micros())));
        // Measuring calls the solver at least once more.
        let timeout = budget.map_or(self.timeout, |budget| 3 * self.timeout + budget);

        match report::<Report<Record>>(&mut command, &input.bytes, timeout, budget.is_none())? {
            Ok(mut report) => report.results.pop().context("a day reported no result"),
            Err((status, why)) => {
                let Listing { year, day, .. } = self.listing;
                let mut record = Record::unsolved(year, day, solver.part, &solver.name);
                record.fail(status, why);
                Ok(record)
            }
        }
    }
}

/// Runs `command` on `input`, and reads the report that it leaves in a file.
fn report<T: DeserializeOwned>(
    command: &mut Command,
    input: &[u8],
    timeout: Duration,
    show_output: bool,
) -> Result<Result<T, Death>> {
    let report_path = tempfile::NamedTempFile::new()?.into_temp_path();
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let (reader, writer) = io::pipe()?;
    command
        .arg("--report")
        .arg(&report_path)
        .stdin(stdin)
        .stdout(writer.try_clone()?)
        .stderr(writer);
    let mut child = command.spawn().context("cannot start a day's binary")?;
    // The command holds our end of the pipe, and the reader would wait for it for ever.
    command.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::null());

    let (sender, last_words) = mpsc::channel();
    thread::spawn(move || sender.send(relay(reader, if show_output { MOST_SHOWN } else { 0 })));
    let Some(exit) = child.wait_timeout(timeout)? else {
        child.kill()?;
        child.wait()?;
        let why = format!("no answer within {} s; --timeout sets the limit", timeout.as_secs_f64());
        return Ok(Err((Status::TimedOut, why)));
    };
    // A process that the solver started may keep the pipe open.
    let last_words = last_words.recv_timeout(Duration::from_secs(2)).unwrap_or_default();

    Ok(serde_json::from_slice(&fs::read(&report_path)?).map_err(|_| {
        if last_words.contains("overflowed its stack") {
            (Status::StackOverflow, "the solver overflowed its stack".to_owned())
        } else {
            (Status::Crashed, format!("the process ended with no result ({exit})"))
        }
    }))
}

/// Copies the first `room` bytes of `output` to standard error, and returns the last few.
fn relay(mut output: impl Read, mut room: usize) -> String {
    const KEPT: usize = 1024;
    let (mut buffer, mut last) = ([0; 8192], Vec::new());
    while let Ok(len @ 1..) = output.read(&mut buffer) {
        let shown = len.min(room);
        _ = io::stderr().write_all(&buffer[..shown]);
        room -= shown;
        if shown > 0 && room == 0 {
            aoc_harness::output::note("\n(the rest of this solver's output is not shown)");
        }
        last.extend(&buffer[..len]);
        last.drain(..last.len().saturating_sub(KEPT));
    }
    String::from_utf8_lossy(&last).into_owned()
}
