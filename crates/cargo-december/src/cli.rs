//! Every task's arguments.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use aoc_harness::timing::seconds;
use aoc_solve::run::Run;
use aoc_solve::run::RunAll;
use aoc_solve::{Date, Limits};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, value_parser};

use crate::crates::Style;
use crate::ui::Format;

const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (", env!("DECEMBER_COMMIT"), ")");

/// Plays Advent of Code in the Rust workspace around the current folder.
#[derive(Parser)]
#[command(name = "cargo-december", version = VERSION)]
pub struct Cli {
    #[command(subcommand)]
    pub task: Task,
    /// Keep inputs here, in place of the workspace's inputs/
    #[arg(long, global = true, value_name = "DIR")]
    pub inputs: Option<PathBuf>,
}

impl Cli {
    /// Help or a usage error ends the process.
    pub fn read() -> Self {
        // Cargo passes on the word that was typed after it, and so does xtask.
        let mut args = env::args_os().skip(1).peekable();
        let mut parser = Self::command().no_binary_name(true);
        let command = match args.next_if(|word| word == "december" || word == "xtask") {
            Some(word) if word == "xtask" => {
                parser =
                    parser.after_help("In this repository, `web` builds the page for browsers.");
                "cargo xtask"
            }
            Some(_) => "cargo december",
            None => "cargo-december",
        };
        aoc_solve::set_command(command);
        let mut parser = parser.bin_name(command);
        let matches = parser.try_get_matches_from_mut(args);
        // clap and the other tasks repeat a word that they cannot use, and a view key is a secret.
        let has_key = |word: String| word.replace('\\', "").contains("view_key=");
        if !matches.as_ref().is_ok_and(|matches| matches.subcommand_name() == Some("leaderboard"))
            && env::args_os().flat_map(OsString::into_string).any(has_key)
        {
            let advice = "a link with a view key goes only in `leaderboard ID|URL`";
            parser.error(ErrorKind::InvalidValue, advice).exit();
        }
        let matches = matches.unwrap_or_else(|error| error.exit());
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

#[derive(Subcommand)]
pub enum Task {
    /// Make a workspace of your own
    Init(Init),
    /// Bring in your days from another repository
    Import(Import),
    /// Wait for a puzzle, fetch it, make its crate, find its examples and show it
    Start(Start),
    /// Make a day's crate, offline
    New(New),
    /// On each save, run a day's examples and then its input
    Watch(Watch),
    /// Send the answer for your input to the site
    Submit(Submit),
    /// Solve one day
    Run {
        #[command(flatten)]
        args: Run,
        /// Write the solver's frames here, as an animation
        #[arg(long, value_name = "FILE")]
        gif: Option<PathBuf>,
    },
    /// Solve every day, and show the answers and timings
    RunAll(RunAll),
    /// Check a day on its examples, and run its unit tests
    Test(Test),
    /// Show a puzzle
    Read(Read),
    /// Download your inputs
    Fetch(Fetch),
    /// Forget what the site said of an answer, so that it can be sent again
    Forget(Forget),
    /// Show your stars, for every year or day by day
    Stars(Stars),
    /// Show a private leaderboard
    Leaderboard(Leaderboard),
    /// Time every solver with care, and compare with another revision
    Bench(Bench),
    /// Print a script that completes the tasks and flags in your shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Stars {
    /// Show this year's days
    pub year: Option<u16>,
    /// Ask the site, even if it was asked in the last 15 minutes
    #[arg(long)]
    pub refresh: bool,
    /// Keep a table of them in README.md
    #[arg(long)]
    pub readme: bool,
    /// How to print them
    #[arg(long, value_enum, default_value = "table")]
    pub format: Format,
}

#[derive(Args)]
pub struct Leaderboard {
    /// The board's id, join code or address, with any view key [default: the last one, or yours]
    #[arg(value_name = "ID|URL")]
    pub board: Option<String>,
    /// Show this year [default: the link's, or the latest]
    #[arg(long)]
    pub year: Option<u16>,
    /// Show this day's race
    #[arg(long, value_name = "N")]
    pub day: Option<u8>,
    /// How to order the members
    #[arg(long, value_enum, default_value = "points")]
    pub sort: Sort,
    /// Hide the members who have no star
    #[arg(long)]
    pub active: bool,
    /// Read a saved board, and ask the site nothing
    #[arg(long, value_name = "JSON", conflicts_with = "board")]
    pub file: Option<PathBuf>,
    /// How to print it
    #[arg(long, value_enum, default_value = "table")]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Sort {
    /// The most points first
    Points,
    /// The shortest time from part 1 to part 2 first
    Delta,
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
pub struct Test {
    /// Such as 9, 2018/9, day09-marble or CRATE/9 [default: the day whose folder you are in, or
    /// else whose source changed last]
    pub day: Option<String>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Watch {
    /// Such as 9, 2018/9, day09-marble or CRATE/9 [default: the day whose folder you are in, or
    /// else whose source changed last]
    pub day: Option<String>,
    #[command(flatten)]
    pub options: WatchOptions,
}

#[derive(Args, Clone)]
pub struct WatchOptions {
    /// Solve only this part
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    pub part: Option<u8>,
    /// Run only on this one of the examples, counting from 1
    #[arg(long, value_name = "N")]
    pub example: Option<usize>,
    /// Use this solver, or run them all and compare their answers
    #[arg(long, value_name = "NAME|all", default_value = "default")]
    pub solver: String,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Start {
    /// Such as 2022/1, or 2022 for that year's first day that lacks a star [default: the puzzle
    /// that is about to unlock, or else the latest]
    pub date: Option<String>,
    /// A word or two for the crate's name [default: the puzzle's title]
    pub name: Option<String>,
    /// How to write the day [default: the workspace's style]
    #[arg(long, value_enum)]
    pub style: Option<Style>,
    /// Go straight on to `watch`
    #[arg(long)]
    pub watch: bool,
    #[command(flatten, next_help_heading = "With --watch")]
    pub options: WatchOptions,
}

#[derive(Args)]
pub struct Read {
    /// Such as 9, day09-marble, or a date like 2022/1 that has no crate [default: as for watch]
    pub day: Option<String>,
    /// Fetch the page again, as after answering in a browser
    #[arg(long)]
    pub refresh: bool,
}

#[derive(Args)]
pub struct Submit {
    /// Such as 9, 2018/9 or day09-marble. In a day's folder, `submit PART ANSWER` works too
    /// [default: the day whose folder you are in, or else whose source changed last]
    pub day: Option<String>,
    /// 1 or 2 [default: the first part with no accepted answer]
    #[arg(allow_negative_numbers = true)]
    pub part: Option<String>,
    /// Send this in place of the solver's answer, such as the letters of a drawing
    #[arg(allow_negative_numbers = true)]
    pub answer: Option<String>,
    /// Send this solver's answer, or with `all` the one that they agree on
    #[arg(long, value_name = "NAME|all", default_value = "default")]
    pub solver: String,
    /// Send it in spite of doubts, such as a failing example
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
}

#[derive(Args)]
pub struct New {
    /// Such as 2022/1
    pub date: Date,
    /// A word or two for the crate's name, such as calories or rock-paper [default: the year]
    pub name: Option<String>,
    /// How to write the day [default: the workspace's style]
    #[arg(long, value_enum)]
    pub style: Option<Style>,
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
    /// Use the inputs in inputs/samples/, or else the examples, and never your own
    #[arg(long)]
    pub samples: bool,
    /// Time only this solver
    #[arg(long, value_name = "NAME|all", default_value = "all")]
    pub solver: String,
    /// A solver that outlasts this is called only three times. Warm calls go on for this long
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = seconds)]
    pub budget: Duration,
    #[command(flatten)]
    pub limits: Limits,
}
