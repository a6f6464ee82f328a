//! The command line of a day's binary.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use std::{fmt, fs};

use anyhow::{Context, Result, bail};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};
use serde::Serialize;

use crate::record::{self, Record, Report, Status};
use crate::{Day, input, output, solve};

/// The `main` of a day.
pub fn main(day: Day) -> ExitCode {
    #[derive(Subcommand)]
    enum NoCommand {}

    main_with(day, |command: NoCommand| match command {})
}

/// The `main` of a day that has subcommands of its own, which `run` carries out.
pub fn main_with<C: Subcommand>(day: Day, run: impl FnOnce(C) -> Result<()>) -> ExitCode {
    let name = day.package;
    let command = Cli::<C>::command()
        .name(name)
        .about(format!("Solves day {} of Advent of Code {}", day.day, day.year))
        .long_about(None)
        .after_help(format!(
            "Solvers: {}.\n\nExamples:\n  {name} input.txt\n  {name} --part 2 --json < input.txt",
            day.listing().describe()
        ));
    let cli = Cli::<C>::from_arg_matches(&command.get_matches()).unwrap_or_else(|e| e.exit());
    exit_code(match cli.command {
        Some(command) => run(command).map(|()| true),
        None if cli.solve.list => list(&day, &cli.solve).map(|()| true),
        None => solve(&day, &cli.solve),
    })
}

/// An error in how a command was called, which gives exit status 2.
#[derive(Debug)]
pub struct UsageError(pub String);

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

/// Prints a command's error, if any. `Ok(false)` is a failure that has been reported already.
pub fn exit_code(succeeded: Result<bool>) -> ExitCode {
    match succeeded {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
        }
    }
}

#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli<C: Subcommand> {
    #[command(flatten)]
    solve: Solve,
    #[command(subcommand)]
    command: Option<C>,
}

#[derive(Args)]
struct Solve {
    /// The puzzle input, in UTF-8 or UTF-16; `-` or nothing reads standard input
    file: Option<PathBuf>,
    /// Solve only this part
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    part: Option<u8>,
    /// Use this solver, or run them all and compare their answers
    #[arg(long, value_name = "NAME|all", default_value = "default")]
    solver: String,
    /// Print JSON, with timings
    #[arg(long)]
    json: bool,
    /// List the solvers
    #[arg(long, conflicts_with = "file")]
    list: bool,

    // The rest is for xtask.
    /// Write the JSON here, where nothing that a solver prints can mix with it
    #[arg(long, hide = true)]
    report: Option<PathBuf>,
    /// What messages call the input
    #[arg(long, hide = true)]
    name: Option<String>,
    /// Time repeated calls for this many microseconds
    #[arg(long, hide = true)]
    measure: Option<u64>,
}

impl Solve {
    fn wants_json(&self) -> bool {
        self.json || self.report.is_some()
    }

    fn write_json(&self, value: &impl Serialize) -> Result<()> {
        let Some(file) = &self.report else { return output::print_json(value) };
        fs::write(file, serde_json::to_vec(value)?)
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

fn list(day: &Day, args: &Solve) -> Result<()> {
    let listing = day.listing();
    if args.wants_json() {
        return args.write_json(&listing);
    }
    let rows = listing.solvers.into_iter().map(|entry| vec![entry.part.to_string(), entry.name]);
    output::print(output::table(&[">Part", "Solver"], rows))
}

fn solve(day: &Day, args: &Solve) -> Result<bool> {
    let listing = day.listing();
    let chosen = listing.select(args.part, &args.solver);
    let solvers = Vec::from_iter(chosen.into_iter().map(|index| day.solvers()[index]));
    if solvers.is_empty() {
        let part = args.part.map(|part| format!(" for part {part}")).unwrap_or_default();
        bail!(UsageError(format!("no solver `{}`{part}: {}", args.solver, listing.describe())));
    }
    if args.file.is_none() && io::stdin().is_terminal() {
        bail!(UsageError("expected an input file, or `-` to type the input; try --help".into()));
    }

    let file = args.file.as_deref().unwrap_or(Path::new("-"));
    let name = args.name.clone().unwrap_or_else(|| input::name(file));
    let text = aoc_common::text::decode(&input::read(file)?).map_err(|error| error.to_string());

    let mut printer = Printer::new(args);
    let budget = args.measure.map(Duration::from_micros);
    let mut records = solve::run(day, &solvers, &name, &text, budget, |r| printer.show(r));
    Record::cross_check(&mut records);
    records.iter().filter(|r| r.status == Status::Disagreed).for_each(|r| printer.show(r));
    printer.written?;

    let succeeded = !records.iter().any(|record| record.fails_among(&records));
    if args.wants_json() {
        args.write_json(&Report::new(records))?;
    }
    Ok(succeeded)
}

/// Shows each answer as it arrives, since the next one may take a while.
struct Printer<'a> {
    args: &'a Solve,
    /// Every solver meets the same fault in an input, and once is enough to hear of it.
    explained: BTreeSet<String>,
    written: Result<()>,
}

impl<'a> Printer<'a> {
    fn new(args: &'a Solve) -> Self {
        Self { args, explained: BTreeSet::new(), written: Ok(()) }
    }

    fn show(&mut self, record: &Record) {
        if self.args.report.is_some() {
            return;
        }
        let is_all = record::is_all(&self.args.solver);
        if record.status.is_failure() {
            let level = if is_all && record.status == Status::Declined { "note" } else { "error" };
            if self.explained.insert(record.explain()) {
                output::note(format_args!("{level}: {}", record.explain()));
            }
        } else if !self.args.json && self.written.is_ok() {
            let solver = if is_all { format!(" ({})", record.solver) } else { String::new() };
            let answer = record.answer.clone().unwrap_or(aoc_common::Unsolved.to_string());
            self.written =
                output::print_answer(format_args!("Part {}{solver}", record.part), &answer);
        }
    }
}
