//! Every task's arguments. They are all here so that help and usage errors need no further build.

use std::path::PathBuf;
use std::time::Duration;

use aoc_harness::params;
use aoc_harness::timing::seconds;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::support::date::Date;
use crate::support::process::Limits;

const DAYS: &str = "A DAY is written 9, 2018/9, day09-marble, or CRATE/9 for one day of a crate \
    of many. Left out, it is the day whose folder you are in, or else whose source changed last.";

/// Runs, times, fetches and adds the days of this workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = DAYS)]
pub struct Cli {
    #[command(subcommand)]
    pub task: Task,
    /// Keep inputs here, in place of the workspace's inputs/
    #[arg(long, global = true, value_name = "DIR")]
    pub inputs: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Task {
    /// Solve every day, and show the answers and timings
    RunAll(RunOptions),
    /// Solve one day
    #[command(after_help = DAYS)]
    Run(Run),
    /// On each save, run a day's examples and then its input
    #[command(after_help = DAYS)]
    Watch(Watch),
    #[command(flatten)]
    Site(SiteTask),
    /// Make a day's crate, offline
    New(New),
    /// Bring in a cargo-aoc project, with its inputs
    Import(Import),
    /// Time every solver with care, and compare with another revision
    Bench(Bench),
}

#[derive(Subcommand)]
pub enum SiteTask {
    /// Wait for a puzzle, fetch it, make its crate, find its examples and show it
    Start(Start),
    /// Show a puzzle
    #[command(after_help = DAYS)]
    Read(Read),
    /// Send the answer for your input to the site
    #[command(after_help = DAYS)]
    Submit(Submit),
    /// Download your inputs
    Fetch(Fetch),
}

#[derive(Args)]
pub struct RunOptions {
    /// Use the samples, even where there is a personal input
    #[arg(long)]
    pub samples: bool,
    /// Check the solvers on the examples
    #[arg(long, conflicts_with = "samples")]
    pub examples: bool,
    /// Do not fetch missing inputs
    #[arg(long)]
    pub offline: bool,
    /// Use this solver, or compare them all [default: default, or with --examples all]
    #[arg(long, value_name = "NAME|all")]
    pub solver: Option<String>,
    /// Build unoptimised, with overflow checks, debug assertions and variables for a debugger
    #[arg(long)]
    pub debug: bool,
    #[command(flatten)]
    pub limits: Limits,
    /// How to print the results
    #[arg(long, value_enum, default_value = "table")]
    pub format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Markdown,
}

#[derive(Args)]
pub struct Run {
    /// Such as 9, 2018/9 or day09-marble
    pub day: Option<String>,
    /// Solve only this part
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    pub part: Option<u8>,
    /// Solve this file; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["samples", "examples"])]
    pub input: Option<PathBuf>,
    /// Set a parameter that the day reads
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = params::parse)]
    pub params: Vec<(String, String)>,
    /// Keep each solver busy for this long, with symbols, for a profiler
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub repeat: Option<Duration>,
    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(Args)]
pub struct Watch {
    /// Such as 9, 2018/9 or day09-marble
    pub day: Option<String>,
    /// Solve only this part
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    pub part: Option<u8>,
    /// Use this solver, or run them all and compare their answers
    #[arg(long, value_name = "NAME|all", default_value = "default")]
    pub solver: String,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Start {
    /// Such as 2022/1 [default: the puzzle that unlocks within six hours, or else the latest]
    pub date: Option<String>,
    /// A word or two for the crate's name [default: the puzzle's title]
    pub name: Option<String>,
}

#[derive(Args)]
pub struct Read {
    /// Such as 9, day09-marble, or a date like 2022/1 that has no crate
    pub day: Option<String>,
    /// Fetch the page again, as after answering in a browser
    #[arg(long)]
    pub refresh: bool,
}

#[derive(Args)]
pub struct Submit {
    /// Such as 9, 2018/9 or day09-marble
    pub day: Option<String>,
    /// 1 or 2 [default: the first part with no accepted answer]
    #[arg(value_parser = submitted_part)]
    pub part: Option<u8>,
    /// Send this in place of the solver's answer, such as the letters of a drawing
    #[arg(allow_negative_numbers = true)]
    pub answer: Option<String>,
    /// Send it even if an example fails, the solver overflows, or it is part 1's answer
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub limits: Limits,
}

fn submitted_part(text: &str) -> Result<u8, &'static str> {
    let part = text.parse().ok().filter(|part| (1..=2).contains(part));
    part.ok_or("expected 1 or 2; an answer comes after it, as in `submit DAY PART ANSWER`")
}

#[derive(Args)]
pub struct Fetch {
    /// Such as 9, day09-marble, or a date like 2022/1 that has no crate yet [default: every day]
    #[arg(value_name = "DAY")]
    pub days: Vec<String>,
    /// Fetch again. An old file that differs is kept beside the new one
    #[arg(long)]
    pub force: bool,
    /// Count down to a day that is still locked, then fetch it
    #[arg(long)]
    pub wait: bool,
    /// Also record the answers that the site has accepted from you, for `run` to check against
    #[arg(long)]
    pub answers: bool,
    /// For `run`, which goes on without the input: call a failure a warning
    #[arg(long, hide = true)]
    pub optional: bool,
}

#[derive(Args)]
pub struct New {
    /// Such as 2022/1
    pub date: Date,
    /// A word or two for the crate's name, such as calories or rock-paper [default: the year]
    pub name: Option<String>,
}

#[derive(Args)]
pub struct Import {
    /// The project, which is only read
    pub folder: PathBuf,
    /// What to call its crate here [default: its own name]
    #[arg(long)]
    pub name: Option<String>,
    /// Keep it even if it does not compile
    #[arg(long)]
    pub keep_broken: bool,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("base").multiple(true))]
pub struct Bench {
    /// Such as 9, 2018/9 or day09-marble [default: every day]
    #[arg(value_name = "DAY")]
    pub days: Vec<String>,
    /// Time only this part
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    pub part: Option<u8>,
    /// Compare with this revision, measuring the two in alternation
    #[arg(long, value_name = "GIT-REV", group = "base")]
    pub against: Option<String>,
    /// Fail if anything is surely slower than the revision by more than this
    #[arg(long, value_name = "PERCENT", requires = "base")]
    pub max_slowdown: Option<u16>,
    /// Write report.md, report.json, benchmark.json and chart.svg here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Keep a table of the timings, without the answers, in README.md
    #[arg(long)]
    pub readme: bool,
    /// In GitHub Actions: compare with the event's base commit, and add to the job's summary
    #[arg(long, group = "base")]
    pub github: bool,
    /// Use the samples, even where there is a personal input
    #[arg(long)]
    pub samples: bool,
    /// Time only this solver
    #[arg(long, value_name = "NAME|all", default_value = "all")]
    pub solver: String,
    /// The time to spend measuring each solver
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = seconds)]
    pub budget: Duration,
    #[command(flatten)]
    pub limits: Limits,
}
