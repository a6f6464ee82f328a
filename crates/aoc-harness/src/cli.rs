//! The command line of a day's binary.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use aoc_output::{self as output, UsageError, exit_code};
use aoc_records::{Entry, Listing, Record, Report, Status};
use clap::{Command, Subcommand};
use serde::Serialize;

use crate::args::{self, Args};
use crate::day::{Day, Solver};
use crate::examples::{self, Example};
use crate::{frames, input, panics, params, solve};

/// The `main` of a day.
pub fn main(day: Day) -> ExitCode {
    main_with(day, |()| Ok(()))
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
    let solvers = if first.is_one_of_many() {
        "choose a --day, and see --list".to_owned()
    } else {
        first.listing().describe()
    };
    command
        .name(name)
        .about(format!("Solves day {} of Advent of Code {year}", first.numbers()))
        .long_about(None)
        .after_help(format!("Solvers: {solvers}.\n\nExamples:\n  {name} input.txt\n  {name} --part 2 --json < input.txt"))
}

fn list_or_solve(first: &Day, args: &Args) -> Result<bool> {
    let is_chosen = |day: &&Day| args.day.map_or(!first.is_one_of_many(), |it| it == day.day);
    let Some(day) = first.and_later_days().find(is_chosen) else {
        let found = args.day.map_or("none".to_owned(), |day| day.to_string());
        bail!(UsageError(format!("expected --day with one of {}, found {found}", first.numbers())));
    };
    let listing = day.listing();
    if args.list {
        return list(&listing, args).map(|()| true);
    }

    let chosen = listing.select(args.part, &args.solver);
    let solvers = Vec::from_iter(chosen.into_iter().map(|index| day.solvers()[index]));
    if solvers.is_empty() {
        let part = args.part.map(|part| format!(" for part {part}")).unwrap_or_default();
        bail!(UsageError(format!("no solver `{}`{part}: {}", args.solver, listing.describe())));
    }
    let example = chosen_input(first, day, args)?.with_params(&args.params);
    solve::on_deep_stack(|| frames::record(|| solve(day, &solvers, &example, args)))
}

fn list(listing: &Listing, args: &Args) -> Result<()> {
    if !write_json(listing, args)? {
        output::print("Part  Solver\n------------")?;
        for Entry { part, name, .. } in &listing.solvers {
            output::print(format_args!("{part:>4}  {name}"))?;
        }
    }
    Ok(())
}

/// The example that `--example` names, or else the given file as an example with no answers.
fn chosen_input(first: &Day, day: &Day, args: &Args) -> Result<Example> {
    if let Some(number) = args.example {
        let folder = first.folder().with_context(|| {
            format!("cannot find crates/{}; run this within its workspace", first.package)
        })?;
        return examples::numbered(
            examples::read(&folder, day.day, first.is_one_of_many())?,
            number,
        );
    }
    if args.file.is_none() && io::stdin().is_terminal() {
        bail!(UsageError("expected an input file, or `-` to type the input; try --help".into()));
    }
    let file = args.file.as_deref().unwrap_or(Path::new("-"));
    let place = args.name.clone().unwrap_or_else(|| input::name(file));
    Ok(Example { place, input: input::read(file)?, ..Example::default() })
}

/// Both parts run in this process, where a debugger can follow them.
fn solve(day: &Day, solvers: &[Solver], example: &Example, args: &Args) -> Result<bool> {
    panics::listen();
    let mut printer = Printer { args, explained: BTreeSet::new(), written: Ok(()) };
    let name = if args.example.is_some() { "its input" } else { &example.place };
    let (text, mut records) = (day.decode(&example.input), Vec::new());
    let parts = example.parts(args.part);
    for parts in parts.chunk_by(|&a, &b| example.params_of(a) == example.params_of(b)) {
        aoc_common::params::set(example.params_of(parts[0]));
        let solvers = Vec::from_iter(solvers.iter().copied().filter(|it| parts.contains(&it.part)));
        let show = &mut |record: &Record| printer.show(record);
        records.extend(solve::run(day, &solvers, name, &text, args.repeat, show));
    }

    if args.example.is_some() {
        example.judge(&mut Vec::from_iter(&mut records));
    } else if args.report.is_none() {
        // `cargo december` runs one solver at a time, and another may read the parameter.
        params::require_read(&args.params, &mut Vec::from_iter(&mut records));
    }
    Record::cross_check(&mut records);
    records.iter().filter(|r| r.status.is_failure()).for_each(|r| printer.show(r));
    printer.written?;

    let succeeded = !records.iter().any(|record| record.fails_among(&records));
    write_json(&Report::new(records), args)?;
    Ok(succeeded)
}

/// Writes `value` wherever the arguments ask for JSON, and returns whether they do.
fn write_json(value: &impl Serialize, args: &Args) -> Result<bool> {
    if let Some(file) = &args.report {
        fs::write(file, serde_json::to_vec(value)?)
            .with_context(|| format!("cannot write {}", file.display()))?;
    } else if args.json {
        output::print_json(value)?;
    }
    Ok(args.json || args.report.is_some())
}

/// Shows each answer as it arrives, since the next one may take a while.
struct Printer<'a> {
    args: &'a Args,
    /// Every solver meets the same fault in an input, and once is enough to hear of it.
    explained: BTreeSet<String>,
    written: Result<()>,
}

impl Printer<'_> {
    fn show(&mut self, record: &Record) {
        let Self { args, explained, written } = self;
        if args.report.is_some() {
            return;
        }
        let is_all = aoc_records::is_all(&args.solver);
        if record.status.is_failure() {
            let level = if is_all && record.status == Status::Declined { "note" } else { "error" };
            let mut record = record.clone();
            record.example = args.example;
            if explained.insert(record.explain()) {
                output::note(format_args!("{level}: {}", record.explain()));
            }
        } else if !args.json && written.is_ok() {
            let solver = if is_all { format!(" ({})", record.solver) } else { String::new() };
            let answer = record.answer.clone().unwrap_or(aoc_common::Unsolved.to_string());
            let letters = record.letters.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
            *written =
                output::print_answer(format!("Part {}{solver}{letters}", record.part), &answer);
        }
    }
}
