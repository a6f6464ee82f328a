//! Runs a day's binary, one process per solver, so that no solver can take another down.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;
use std::{fmt, fs};

use anyhow::{Context, Result, bail};
use aoc_records::{Entry, FORMAT, Listing, Record, Report, Status};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::inputs::Input;
use crate::system::cleanup::Scratch;
use crate::system::files;
use crate::system::process::{self, End, Limits, Supervision};
use crate::workspace::Day;

/// A built day.
pub struct Binary {
    launcher: Launcher,
    pub listing: Listing,
}

/// What a solver does once it has answered, and for how long.
#[derive(Clone, Copy)]
pub enum Repeat {
    Measure(Duration),
    Busy(Duration),
}

/// How a process ended without its report.
type Failure = (Status, String);

struct Launcher {
    path: PathBuf,
    /// Only a crate of many days is told which, as older revisions lack the flag.
    day: Option<u8>,
    scratch: Rc<Scratch>,
}

impl Binary {
    /// Asks the binary at `path` for its solvers. The inner error is the day's own fault.
    pub fn open(path: PathBuf, day: &Day, scratch: Rc<Scratch>) -> Result<Result<Self, String>> {
        let launcher = Launcher { path, day: day.is_one_of_many.then(|| day.date.day()), scratch };
        // The user's limits are for solving, and may be too tight for a process to start.
        let supervision = Supervision::quiet(Limits::default());
        let (listing, said) = launcher.report::<Listing>(["--list".into()], supervision)?;
        let (year, date) = (day.date.year(), day.date);
        Ok(match listing {
            Err((_, why)) => Err(format!("cannot list its solvers: {why} {}", said.trim())),
            Ok(listing) if (listing.year, listing.day) != (year, date.day()) => Err(format!(
                "its Cargo.toml says {date}, but its solvers are registered for {}/{}",
                listing.year, listing.day
            )),
            Ok(listing) => Ok(Self { launcher, listing }),
        })
    }

    pub fn path(&self) -> &Path {
        &self.launcher.path
    }

    /// Runs one solver. Gives its record, and what it printed.
    pub fn solve(
        &self,
        solver: &Entry,
        input: &Input,
        repeat: Option<Repeat>,
        mut supervision: Supervision,
    ) -> Result<(Record, String)> {
        let mut args = vec![
            format!("--part={}", solver.part),
            format!("--solver={}", solver.name),
            format!("--name={}", input.name),
        ];
        let params = input.params_of(solver.part);
        args.extend(params.iter().map(|(name, value)| format!("--param={name}={value}")));
        if let Some(repeat @ (Repeat::Measure(time) | Repeat::Busy(time))) = repeat {
            args.push(match repeat {
                Repeat::Measure(_) => format!("--measure={}", time.as_micros()),
                Repeat::Busy(_) => format!("--repeat={}", time.as_secs_f64()),
            });
            // The solver is called at least once more.
            supervision.limits.timeout = 3 * supervision.limits.timeout + time;
        }

        // In a file, so that standard input is left for the solver.
        let file = self.launcher.write("input", &input.bytes)?;
        let args = args.into_iter().map(OsString::from).chain([file.into()]);
        let (report, said) = self.launcher.report::<Report<_>>(args, supervision)?;
        let record = match report {
            Ok(mut report) => report.results.pop().context("a day reported no result")?,
            Err((status, why)) => {
                let Listing { year, day, .. } = self.listing;
                let mut record = Record::unsolved(year, day, solver.part, &solver.name);
                record.fail(status, why);
                record
            }
        };
        Ok((record, said))
    }
}

impl Launcher {
    fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let file = self.scratch.path().join(name);
        fs::write(&file, bytes)
            .with_context(|| format!("cannot write in {}", files::shown(self.scratch.path())))?;
        Ok(file)
    }

    /// Runs the binary, and reads the report that it leaves in a file.
    fn report<T: DeserializeOwned>(
        &self,
        args: impl IntoIterator<Item = OsString>,
        supervision: Supervision,
    ) -> Result<(Result<T, Failure>, String)> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }

        let report = self.write("report", b"")?;
        let mut command = Command::new(&self.path);
        command.args(self.day.map(|day| format!("--day={day}"))).args(args);
        command.arg("--report").arg(&report);

        let (end, said) = process::run(command, supervision)?;
        let Limits { timeout, max_memory } = supervision.limits;
        let json = files::read(&report)?;
        let format = serde_json::from_slice(&json).map(|it: Version| it.format);
        let failure = match end {
            End::Exited(exit) => match format {
                Ok(FORMAT) => match serde_json::from_slice(&json) {
                    Ok(report) => return Ok((Ok(report), said)),
                    Err(error) => mismatch(format_args!("cannot read its report ({error})")),
                },
                Ok(other) => mismatch(format_args!("expected format {FORMAT}, found {other}")),
                Err(_) if exit.code() == Some(2) && said.contains("Usage: ") => {
                    mismatch(format_args!("its binary refused the arguments"))
                }
                Err(_) if said.contains(&format!("cannot write {}", report.display())) => {
                    bail!(
                        "{}",
                        said.lines().last().unwrap_or_default().trim_start_matches("error: ")
                    )
                }
                Err(_) if said.contains("overflowed its stack") => {
                    (Status::StackOverflow, "the solver overflowed its stack".to_owned())
                }
                Err(_) if said.contains("memory allocation of") => {
                    (Status::OutOfMemory, "it asked for more memory than there is".to_owned())
                }
                Err(_) => (Status::Crashed, format!("the process ended with no result ({exit})")),
            },
            End::TimedOut => {
                let seconds = timeout.as_secs_f64();
                (
                    Status::TimedOut,
                    format!("no answer within {seconds} s; --timeout sets the limit"),
                )
            }
            End::OutOfMemory => (
                Status::OutOfMemory,
                format!("it held over {max_memory} MiB of memory; --max-memory sets the limit"),
            ),
            End::Stopped => bail!("stopped"),
        };
        Ok((Err(failure), said))
    }
}

/// The day's libraries and this program are of releases that cannot talk to each other.
fn mismatch(sign: fmt::Arguments) -> Failure {
    let mend = "Run `cargo update`, and install cargo-december again with `cargo install`.";
    (Status::Error, format!("{sign}, so its libraries are of another release. {mend}"))
}
