//! The command line of a day's binary.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use aoc_output::{self as output, UsageError, exit_code};
use aoc_records::{Entry, Record, Report, Status};
use clap::{Command, Subcommand};
use serde::Serialize;

use crate::args::{self, Args};
use crate::day::{Day, Solver};
use crate::examples::{self, Example};
use crate::{frames, input, panics, params, solve};

/// The `main` of a day.
pub fn main(day: Day) -> ExitCode {
    let matches = describe(args::command(), &day).get_matches();
    exit_code(list_or_solve(&day, &Args::from(&matches)))
}

/// The `main` of a day that has subcommands of its own, which `run` carries out.
pub fn main_with<C: Subcommand>(day: Day, run: impl FnOnce(C) -> Result<()>) -> ExitCode {
    let matches = describe(C::augment_subcommands(args::command()), &day).get_matches();
    exit_code(match matches.subcommand() {
        Some(_) => run(C::from_arg_matches(&matches).unwrap_or_else(|e| e.exit())).map(|()| true),
        None => list_or_solve(&day, &Args::from(&matches)),
    })
}

fn describe(command: Command, first: &Day) -> Command {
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

impl Args {
    fn wants_json(&self) -> bool {
        self.json || self.report.is_some()
    }

    fn write_json(&self, value: &impl Serialize) -> Result<()> {
        let Some(file) = &self.report else { return output::print_json(value) };
        fs::write(file, serde_json::to_vec(value)?)
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

fn list_or_solve(first: &Day, args: &Args) -> Result<bool> {
    let is_chosen = |day: &&Day| args.day.map_or(!first.is_one_of_many(), |it| it == day.day);
    let Some(day) = first.and_later_days().find(is_chosen) else {
        let found = args.day.map_or("none".to_owned(), |day| day.to_string());
        bail!(UsageError(format!("expected --day with one of {}, found {found}", first.numbers())));
    };
    if args.list {
        return list(day, args).map(|()| true);
    }
    let example = args.example.map(|number| example(first, day, number)).transpose()?;
    solve::on_deep_stack(|| frames::record(|| solve(day, example, args)))
}

fn example(first: &Day, day: &Day, number: usize) -> Result<Example> {
    let folder = first.folder().with_context(|| {
        format!("cannot find crates/{}; run this within its workspace", first.package)
    })?;
    examples::numbered(examples::read(&folder, day.day, first.is_one_of_many())?, number)
}

fn list(day: &Day, args: &Args) -> Result<()> {
    let listing = day.listing();
    if args.wants_json() {
        return args.write_json(&listing);
    }
    output::print("Part  Solver\n------------")?;
    let show = |entry: &Entry| output::print(format_args!("{:>4}  {}", entry.part, entry.name));
    listing.solvers.iter().try_for_each(show)
}

fn solve(day: &Day, example: Option<Example>, args: &Args) -> Result<bool> {
    let listing = day.listing();
    let chosen = listing.select(args.part, &args.solver);
    let solvers = Vec::from_iter(chosen.into_iter().map(|index| day.solvers()[index]));
    if solvers.is_empty() {
        let part = args.part.map(|part| format!(" for part {part}")).unwrap_or_default();
        bail!(UsageError(format!("no solver `{}`{part}: {}", args.solver, listing.describe())));
    }

    panics::listen();
    let mut printer = Printer::new(args);
    let mut records = match example {
        Some(example) => solve_example(day, &solvers, &example, args, &mut printer),
        None => solve_file(day, &solvers, args, &mut printer)?,
    };
    Record::cross_check(&mut records);
    // `cargo december` runs one solver at a time, and another may be the one that reads a parameter.
    if args.report.is_none() && args.example.is_none() {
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

fn solve_file(
    day: &Day,
    solvers: &[Solver],
    args: &Args,
    printer: &mut Printer,
) -> Result<Vec<Record>> {
    if args.file.is_none() && io::stdin().is_terminal() {
        bail!(UsageError("expected an input file, or `-` to type the input; try --help".into()));
    }
    let file = args.file.as_deref().unwrap_or(Path::new("-"));
    let name = args.name.clone().unwrap_or_else(|| input::name(file));
    let text = day.decode(&input::read(file)?);
    aoc_common::params::set(args.params.clone());
    Ok(solve::run(day, solvers, &name, &text, args.repeat, &mut |record| printer.show(record)))
}

/// Both parts run in this process, where a debugger can follow them.
fn solve_example(
    day: &Day,
    solvers: &[Solver],
    example: &Example,
    args: &Args,
    printer: &mut Printer,
) -> Vec<Record> {
    let (text, mut records) = (day.decode(&example.input), Vec::new());
    let example = example.clone().with_params(&args.params);
    let parts = example.parts(args.part);
    for parts in parts.chunk_by(|&a, &b| example.params_of(a) == example.params_of(b)) {
        aoc_common::params::set(example.params_of(parts[0]));
        let solvers = Vec::from_iter(solvers.iter().copied().filter(|it| parts.contains(&it.part)));
        let show = &mut |record: &Record| {
            let mut record = record.clone();
            record.example = Some(example.number);
            printer.show(&record);
        };
        records.extend(solve::run(day, &solvers, "its input", &text, args.repeat, show));
    }
    example.judge(&mut Vec::from_iter(&mut records));
    records
}

/// Shows each answer as it arrives, since the next one may take a while.
struct Printer<'a> {
    args: &'a Args,
    /// Every solver meets the same fault in an input, and once is enough to hear of it.
    explained: BTreeSet<String>,
    written: Result<()>,
}

impl<'a> Printer<'a> {
    fn new(args: &'a Args) -> Self {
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
                output::note(format_args!("{level}: {}", record.explain()));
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
