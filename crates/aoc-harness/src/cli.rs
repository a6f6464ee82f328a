//! The command line of a day's binary.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use aoc_common::text::printable;
use aoc_output::{self as output, UsageError, exit_code};
use aoc_records::{Record, Report, Status};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};
use serde::Serialize;

use crate::day::Day;
use crate::solve::{self, Repeat};
use crate::{input, panics, params, timing};

/// The `main` of a day.
pub fn main(day: Day) -> ExitCode {
    #[derive(Subcommand)]
    enum NoCommand {}

    main_with(day, |command: NoCommand| match command {})
}

/// The `main` of a day that has subcommands of its own, which `run` carries out.
pub fn main_with<C: Subcommand>(day: Day, run: impl FnOnce(C) -> Result<()>) -> ExitCode {
    let command = describe(Cli::<C>::command(), &day);
    let cli = Cli::<C>::from_arg_matches(&command.get_matches()).unwrap_or_else(|e| e.exit());
    exit_code(match cli.command {
        Some(command) => run(command).map(|()| true),
        None => list_or_solve(&day, &cli.solve),
    })
}

fn describe(command: clap::Command, first: &Day) -> clap::Command {
    let Day { package: name, year, .. } = first;
    let (days, solvers, flag) = if first.is_one_of_many() {
        let days = format!("days {}", first.numbers());
        (days, "Solvers: see --list".to_owned(), format!(" --day {}", first.day))
    } else {
        let solvers = format!("Solvers: {}", first.listing().describe());
        (format!("day {}", first.day), solvers, String::new())
    };
    let examples = format!("{name}{flag} input.txt\n  {name}{flag} --part 2 --json < input.txt");
    command
        .name(name)
        .about(format!("Solves {days} of Advent of Code {year}"))
        .long_about(None)
        .after_help(format!("{solvers}.\n\nExamples:\n  {examples}"))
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
    /// The day to solve, in a crate that has several
    #[arg(long, value_name = "N")]
    day: Option<u8>,
    /// Solve only this part
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    part: Option<u8>,
    /// Use this solver, or run them all and compare their answers
    #[arg(long, value_name = "NAME|all", default_value = "default")]
    solver: String,
    /// Set a parameter that the day reads
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = params::parse)]
    params: Vec<(String, String)>,
    /// Keep each solver busy for this long, for a profiler
    #[arg(long, value_name = "SECONDS", value_parser = timing::seconds)]
    repeat: Option<Duration>,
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

fn list_or_solve(first: &Day, args: &Solve) -> Result<bool> {
    let is_chosen = |day: &&Day| args.day.map_or(!first.is_one_of_many(), |it| it == day.day);
    let Some(day) = first.and_later_days().find(is_chosen) else {
        let found = args.day.map_or("none".to_owned(), |day| day.to_string());
        bail!(UsageError(format!("expected --day with one of {}, found {found}", first.numbers())));
    };
    if args.list { list(day, args).map(|()| true) } else { solve(day, args) }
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
    let text = day.decode(&input::read(file)?);

    aoc_common::params::set(args.params.clone());
    panics::listen();
    let mut printer = Printer::new(args);
    let measure = args.measure.map(|micros| Repeat::Measure(Duration::from_micros(micros)));
    let repeat = measure.or(args.repeat.map(Repeat::Busy));
    let mut records = solve::run(day, &solvers, &name, &text, repeat, &mut |r| printer.show(r));
    Record::cross_check(&mut records);
    // xtask runs one solver at a time, and another may be the one that reads a parameter.
    if args.report.is_none() {
        params::require_read(&args.params, &mut Vec::from_iter(&mut records));
    }
    records.iter().filter(|r| r.status.is_failure()).for_each(|r| printer.show(r));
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
        let is_all = aoc_records::is_all(&self.args.solver);
        if record.status.is_failure() {
            let level = if is_all && record.status == Status::Declined { "note" } else { "error" };
            if self.explained.insert(record.explain()) {
                output::note(format_args!("{level}: {}", printable(&record.explain())));
            }
        } else if !self.args.json && self.written.is_ok() {
            let solver = if is_all { format!(" ({})", record.solver) } else { String::new() };
            let answer = record.answer.clone().unwrap_or(aoc_common::Unsolved.to_string());
            let letters = record.letters.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
            let label = format!("Part {}{solver}{letters}", record.part);
            self.written = output::print_answer(label, &answer);
        }
    }
}
