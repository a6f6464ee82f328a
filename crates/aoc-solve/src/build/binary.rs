//! Runs a day's binary, one process per solver, so that no solver can take another down.

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use aoc_records::{Entry, Listing, Record, Report, Status};
use serde::de::DeserializeOwned;

use crate::inputs::Input;
use crate::system::{End, Limits, Listener, Scratch, Setting, files, fingerprint, process};
use crate::workspace::Solution;

/// A day as it was built.
pub struct Binary {
    pub path: PathBuf,
    pub listing: Listing,
    /// Changes whenever Cargo links it anew.
    pub identity: u64,
    scratch: Arc<Scratch>,
}

/// One run of a solver.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// If it is a pair, the one call gives a record for each part.
    pub solver: &'a Entry,
    pub input: &'a Input,
    pub setting: Setting,
    /// For how long to time further calls, once it has answered.
    pub repeat: Option<Duration>,
    pub records_frames: bool,
}

impl Binary {
    /// Asks the binary at `path` for its solvers. The inner error is the day's own fault.
    pub fn open(
        path: PathBuf,
        identity: u64,
        Solution { date, .. }: &Solution,
        scratch: Arc<Scratch>,
    ) -> Result<Result<Self, String>> {
        let mut command = Command::new(&path);
        command.args(["--list", &format!("--day={}", date.day())]);
        // The user's limits are for solving, and may be too tight for a process to start.
        let setting = Setting::within(Limits::default());
        Ok(
            match report::<Listing>(&scratch, command, setting, &mut |_| ControlFlow::Continue(()))?
            {
                Err((_, said)) => {
                    Err(format!("cannot list the solvers of {date}: {}", said.trim()))
                }
                Ok(Listing { year, .. }) if year != date.year() => Err(format!(
                    "its Cargo.toml says {date}, but its solvers are registered for {year}"
                )),
                Ok(listing) => Ok(Self { path, listing, identity, scratch }),
            },
        )
    }

    /// Stands for all that the result of `call` depends on.
    pub fn key(&self, Call { solver, input, .. }: Call) -> u64 {
        let part = Some(solver.part).filter(|_| !solver.pair);
        let question = (self.listing.day, &input.bytes, input.params_of(solver.part));
        // A guess gets less time.
        let is_guess = input.example.as_ref().map(|example| example.guessed);
        fingerprint((self.identity, part, &solver.name, question, is_guess))
    }

    /// Where the run with this key leaves its frames.
    pub fn frames(&self, key: u64) -> PathBuf {
        self.scratch.path().join(format!("frames-{key:x}"))
    }

    /// The bar of the solver that is running, if it reports its progress.
    pub fn progress(&self) -> String {
        fs::read_to_string(self.scratch.path().join("progress")).unwrap_or_default()
    }

    pub fn solve(&self, call: Call, listener: Listener) -> Result<Vec<Record>> {
        let Call { solver, input, mut setting, repeat, .. } = call;
        let mut args = vec![format!("--solver={}", solver.name), format!("--name={}", input.name)];
        args.extend((!solver.pair).then(|| format!("--part={}", solver.part)));
        let params = input.params_of(solver.part);
        args.extend(params.iter().map(|(name, value)| format!("--param={name}={value}")));
        if let Some(time) = repeat {
            args.push(format!("--measure={}", time.as_micros()));
            // The solver may be called once more.
            setting.limits.timeout = 3 * setting.limits.timeout + time;
        }

        let mut command = Command::new(&self.path);
        command.arg(format!("--day={}", self.listing.day));
        // In a file, so that standard input is left for the solver.
        command.args(args).arg(self.scratch.write("input", &input.bytes)?);
        command.env(aoc_output::PROGRESS_FILE, self.scratch.write("progress", b"")?);
        let frames = call.records_frames.then(|| self.frames(self.key(call)));
        command.envs(frames.map(|file| (aoc_harness::FRAMES_FILE, file)));
        // For the threads that it starts, whose 2 MiB would not hold a deep search.
        let stack = std::env::var_os("RUST_MIN_STACK");
        command.env("RUST_MIN_STACK", stack.unwrap_or((64 << 20).to_string().into()));

        let (end, said) = match report::<Report<Record>>(&self.scratch, command, setting, listener)?
        {
            Ok(report) => return Ok(report.results),
            Err(failure) => failure,
        };
        let Limits { timeout, max_memory } = setting.limits;
        let Listing { year, day, .. } = self.listing;
        let mut record = Record::unsolved(year, day, solver.part, &solver.name);
        match end {
            End::Exited(exit) => record.crash(exit, &said),
            End::TimedOut => record.fail(
                Status::TimedOut,
                format!("no answer within {} s; --timeout sets the limit", timeout.as_secs_f64()),
            ),
            End::OutOfMemory => record.fail(
                Status::OutOfMemory,
                format!("it held over {max_memory} MiB of memory; --max-memory sets the limit"),
            ),
        }
        Ok(vec![record])
    }
}

/// Gives the report that `command` leaves in a file, or else its end and the last that it said.
fn report<T: DeserializeOwned>(
    scratch: &Scratch,
    mut command: Command,
    setting: Setting,
    listener: Listener,
) -> Result<Result<T, (End, String)>> {
    let file = scratch.write("report", b"")?;
    command.arg("--report").arg(&file);
    let mut last = Vec::new();
    let end = process::run(command, setting, &mut |piece| {
        last.drain(..last.len().saturating_sub(16 << 10));
        last.extend_from_slice(piece);
        listener(piece)
    })?;
    let said = String::from_utf8_lossy(&last).into_owned();
    if let Some(at) = said.rfind(&format!("cannot write {}", file.display())) {
        bail!("{}", said[at..].trim_end());
    }
    Ok(serde_json::from_slice(&files::read(&file)?).map_err(|_| (end, said)))
}
