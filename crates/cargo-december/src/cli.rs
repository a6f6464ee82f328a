//! Every task's arguments. They are all here so that help and usage errors need no further build.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use aoc_harness::params;
use aoc_harness::timing::seconds;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, value_parser};

use crate::show;
use crate::system::process::Limits;
use crate::workspace::date::Date;

const DAYS: &str = "A DAY is written 9, 2018/9, day09-marble, or CRATE/9 for one day of a crate \
    of many. Left out, it is the day whose folder you are in, or else whose source changed last.";

/// Plays Advent of Code in the Rust workspace around the current folder.
#[derive(Parser)]
#[command(name = "cargo-december", version, after_help = DAYS)]
pub struct Cli<T: Subcommand> {
    #[command(subcommand)]
    pub task: T,
    /// Keep inputs here, in place of the workspace's inputs/
    #[arg(long, global = true, value_name = "DIR")]
    pub inputs: Option<PathBuf>,
}

impl<T: Subcommand> Cli<T> {
    /// Reads the `args` that were typed after `command`. Help or a usage error ends the process.
    pub fn read(command: &'static str, args: impl Iterator<Item = OsString>) -> Self {
        show::set_command(command);
        let mut parser = Self::command().bin_name(command).no_binary_name(true);
        let matches = parser.try_get_matches_from_mut(args).unwrap_or_else(|error| {
            // clap repeats the word at fault, and a board's link may hold a secret.
            if error.to_string().contains("view_key=") {
                let advice = "a link with a view key goes only in `leaderboard ID|URL`";
                parser.error(error.kind(), advice).exit();
            }
            error.exit()
        });
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

#[derive(Subcommand)]
pub enum Task {
    #[command(flatten)]
    Full(FullTask),
    /// Solve one day
    #[command(after_help = DAYS)]
    Run(Run),
    /// Solve every day, and show the answers and timings
    RunAll(RunAll),
}

/// The tasks that need the `full` feature.
#[derive(Subcommand)]
pub enum FullTask {
    /// Make a workspace of your own
    Init(Init),
    /// Bring in your days from another repository
    Import(Import),
    /// Wait for a puzzle, fetch it, make its crate, find its examples and show it
    Start(Start),
    /// Make a day's crate, offline
    New(New),
    /// On each save, run a day's examples and then its input
    #[command(after_help = DAYS)]
    Watch(Watch),
    /// Send the answer for your input to the site
    #[command(after_help = DAYS)]
    Submit(Submit),
    /// Forget what the site said of an answer, so that it can be sent again
    Forget(Forget),
    /// Show a puzzle
    #[command(after_help = DAYS)]
    Read(Read),
    /// Download your inputs
    Fetch(Fetch),
    /// Show your stars, for every year or day by day
    Stars(Stars),
    /// Show a private leaderboard
    Leaderboard(Leaderboard),
    /// Time every solver with care, and compare with another revision
    Bench(Bench),
}

#[derive(Args)]
pub struct Stars {
    /// Show this year's days
    pub year: Option<u16>,
    /// Ask the site, however fresh the kept stars are
    #[arg(long)]
    pub refresh: bool,
    /// Keep a table of them in README.md
    #[arg(long)]
    pub readme: bool,
    /// How to print them
    #[arg(long, value_enum, default_value = "table")]
    pub format: TableOrJson,
}

#[derive(Args)]
pub struct Leaderboard {
    /// The board's id, or its link with or without a view key [default: the last one, or yours]
    #[arg(value_name = "ID|URL")]
    pub board: Option<String>,
    /// Show this year [default: the link's, or the latest]
    #[arg(long)]
    pub year: Option<u16>,
    /// Show this day's race
    #[arg(long, value_name = "N")]
    pub day: Option<u8>,
    /// Read a saved board, and ask the site nothing
    #[arg(long, value_name = "JSON", conflicts_with = "board")]
    pub file: Option<PathBuf>,
    /// How to print it
    #[arg(long, value_enum, default_value = "table")]
    pub format: TableOrJson,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TableOrJson {
    Table,
    Json,
}

#[derive(Args)]
pub struct Init {
    /// A new or empty folder
    pub folder: PathBuf,
    /// The Git URL or checkout to take the libraries from [default: where this program came from]
    #[arg(long, value_name = "URL|PATH")]
    pub source: Option<String>,
}

#[derive(Args)]
pub struct RunAll {
    /// Solve only this year's days
    pub year: Option<u16>,
    #[command(flatten)]
    pub options: RunOptions,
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
    /// Check the solvers on this one of the examples, counting from 1
    #[arg(long, value_name = "N", conflicts_with_all = ["samples", "examples", "input"])]
    pub example: Option<usize>,
    /// Set a parameter that the day reads
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = params::parse)]
    pub params: Vec<(String, String)>,
    /// Keep each solver busy for this long, with symbols, for a profiler
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub repeat: Option<Duration>,
    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(Args, Default)]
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
    /// Go straight on to `watch`
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct Read {
    /// Such as 9, day09-marble, or a date like 2022/1 that has no crate
    pub day: Option<String>,
    /// Fetch the page again, as after answering in a browser
    #[arg(long)]
    pub refresh: bool,
}

#[derive(Args, Default)]
pub struct Submit {
    /// Such as 9, 2018/9 or day09-marble
    pub day: Option<String>,
    /// 1 or 2 [default: the first part with no accepted answer]
    #[arg(value_parser = submitted_part)]
    pub part: Option<u8>,
    /// Send this in place of the solver's answer, such as the letters of a drawing
    #[arg(allow_negative_numbers = true)]
    pub answer: Option<String>,
    /// Send it in spite of doubts, such as a failing example or an overflow
    #[arg(long)]
    pub force: bool,
    /// If the site has asked for a wait, count it down and then send
    #[arg(long)]
    pub wait: bool,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Forget {
    /// Such as 9, 2018/9 or day09-marble
    pub day: String,
    /// 1 or 2
    #[arg(value_parser = value_parser!(u8).range(1..=2))]
    pub part: u8,
    /// The answer whose verdict to forget [default: every answer of the part]
    #[arg(allow_negative_numbers = true)]
    pub answer: Option<String>,
}

fn submitted_part(text: &str) -> Result<u8, &'static str> {
    let part = text.parse().ok().filter(|part| (1..=2).contains(part));
    part.ok_or("expected 1 or 2; an answer comes after it, as in `submit DAY PART ANSWER`")
}

#[derive(Args, Default)]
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
    /// Call a failure a warning, as `run` does, which goes on without the input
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
    /// A repository of solutions in Rust, which is only read
    pub folder: PathBuf,
    /// What to call its crate here [default: its own name]
    #[arg(long, value_parser = crate_name)]
    pub name: Option<String>,
    /// The year to take days of plain functions from [default: the one in their paths]
    #[arg(long)]
    pub year: Option<u16>,
    /// Keep it even if it does not compile
    #[arg(long)]
    pub keep_broken: bool,
}

fn crate_name(name: &str) -> Result<String, &'static str> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let is_valid = name.starts_with(char::is_alphabetic) && name.chars().all(is_plain);
    is_valid.then(|| name.into()).ok_or("expected a letter, and then letters, digits, `-` and `_`")
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("base").multiple(true))]
pub struct Bench {
    /// Such as 9, 2018/9, day09-marble or 2018 [default: every day]
    #[arg(value_name = "DAY|YEAR")]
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
