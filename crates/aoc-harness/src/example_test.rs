//! The test behind [`test_examples!`](crate::test_examples).
//!
//! The test starts itself again for each solver and example. So neither a parameter nor a solver's
//! own statics outlast an example, and a crash names the example that caused it.

use std::path::Path;
use std::process::{self, Command, ExitCode};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, anyhow, ensure};
use aoc_common::text::printable;
use aoc_records::{Record, Status};

use crate::day::{Day, Solver};
use crate::examples::{self, Example};
use crate::{check, input, panics, solve, timing};

/// Names the one run that a process is for, and marks its record among what the solver prints.
const RUN: &str = "AOC_EXAMPLE_RUN";

/// The seconds that a solver may take on an example, where a minute does not suit.
const TIMEOUT: &str = "AOC_EXAMPLE_TIMEOUT";

impl Day {
    /// `test` is the path of the calling test, from its crate's name on.
    #[doc(hidden)]
    pub fn test_examples(&self, folder: &str, test: &str) -> ExitCode {
        let mut status = ExitCode::SUCCESS;
        let folder = self.folder().unwrap_or_else(|| folder.into());
        for day in self.and_later_days() {
            let file = examples::file(&folder, day.day, self.is_one_of_many());
            let examples = examples::read(&folder, day.day, self.is_one_of_many());
            if let Err(error) = examples.and_then(|examples| day.pass(&examples, &file, test)) {
                println!("{}/{}: {}", day.year, day.day, printable(&format!("{error:#}")));
                status = ExitCode::FAILURE;
            }
        }
        status
    }

    fn pass(&self, examples: &[Example], file: &Path, test: &str) -> Result<()> {
        let mut all = Vec::new();
        for example in examples {
            // Standard error is written directly, as the test runner hides what a passing test prints.
            if let Some(warning) = example.warning().filter(|_| env::var_os(RUN).is_none()) {
                aoc_output::warn(warning);
            }
            let mut records = Vec::new();
            for solver in self.solvers().iter().filter(|solver| example.is_for(solver.part())) {
                let run =
                    format!("{} {} {} {}", self.day, example.number, solver.part(), solver.name());
                match env::var(RUN) {
                    Ok(wanted) if wanted == run => self.run_here(solver, example)?,
                    Ok(_) => {}
                    Err(_) => records.push(self.run_apart(solver, &run, test)?),
                }
            }
            example.judge(&mut Vec::from_iter(&mut records));
            all.extend(records);
        }
        if env::var_os(RUN).is_some() {
            return Ok(());
        }
        check::no_failures(&all)?;

        let is_solved = self.solvers().iter().any(|solver| solver.is_written);
        ensure!(
            !all.is_empty() || !is_solved || self.is_imported || examples::says_none(file),
            "nothing was checked: expected an example with an answer in {}, or `example = []` there \
             if the puzzle has none",
            input::name(file)
        );
        if all.is_empty() {
            aoc_output::note(format_args!("note: {}/{} has no example", self.year, self.day));
        }
        Ok(())
    }

    /// Prints the record and ends the process.
    fn run_here(&self, solver: &Solver, example: &Example) -> Result<()> {
        aoc_common::params::set(example.params_of(solver.part()));
        panics::listen();
        let timeout =
            env::var(TIMEOUT).map_or(Ok(Duration::from_secs(60)), |it| timing::seconds(&it));
        let timeout = timeout.map_err(|why| anyhow!("{TIMEOUT}: {why}"))?;
        let mut late = self.unsolved(solver);
        let seconds = timeout.as_secs_f64();
        late.fail(
            Status::TimedOut,
            format!("no answer within {seconds} s; {TIMEOUT} sets the limit"),
        );
        thread::spawn(move || {
            thread::sleep(timeout);
            finish(&late)
        });
        let text = self.decode(&example.input);
        finish(&solve::run(self, &[*solver], "its input", &text, None, &mut |_| {})[0])
    }

    fn run_apart(&self, solver: &Solver, run: &str, test: &str) -> Result<Record> {
        let mut record = self.unsolved(solver);
        let (_, test) = test.split_once("::").unwrap_or_default();
        let output = Command::new(env::current_exe()?)
            .args([test, "--exact", "--nocapture", "--quiet"])
            .env(RUN, run)
            .env("RUST_MIN_STACK", solve::STACK_BYTES.to_string())
            .output()
            .context("cannot start the test again")?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        let printed = stdout.trim_start().trim_start_matches("running 1 test\n");
        let stderr = String::from_utf8_lossy(&output.stderr);
        let (complaints, json) = stderr.rsplit_once(&format!("{RUN}=")).unwrap_or((&stderr, ""));
        print!("{printed}{}", printable(complaints));
        record.crash(output.status, complaints);
        Ok(serde_json::from_str(json.lines().next().unwrap_or_default()).unwrap_or(record))
    }
}

fn finish(record: &Record) -> Result<()> {
    // A solver that is past its time may hold the lock of standard output.
    eprintln!("{RUN}={}", serde_json::to_string(record)?);
    process::exit(0)
}
