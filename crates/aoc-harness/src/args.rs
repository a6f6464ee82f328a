//! The arguments of a day's binary. They are listed by hand, as clap's derive would add seconds
//! to a player's first build.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::{params, timing};

pub(crate) struct Args {
    pub file: Option<PathBuf>,
    pub example: Option<usize>,
    pub day: Option<u8>,
    pub part: Option<u8>,
    pub solver: String,
    pub params: Vec<(String, String)>,
    pub repeat: Option<Duration>,
    pub json: bool,
    pub list: bool,
    pub report: Option<PathBuf>,
    pub name: Option<String>,
}

pub(crate) fn command() -> Command {
    let option = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    let flag = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let shown = [
        Arg::new("file")
            .value_name("FILE")
            .help("The puzzle input, in UTF-8 or UTF-16; `-` or nothing reads standard input")
            .value_parser(value_parser!(PathBuf)),
        option("example", "N", "Solve and check this one of the day's examples, counting from 1")
            .value_parser(value_parser!(usize))
            .conflicts_with("file"),
        option("day", "N", "The day to solve, in a crate that has several")
            .value_parser(value_parser!(u8)),
        option("part", "1|2", "Solve only this part").value_parser(value_parser!(u8).range(1..=2)),
        option("solver", "NAME|all", "Use this solver, or run them all and compare their answers")
            .default_value("default"),
        option("param", "NAME=VALUE", "Set a parameter that the day reads")
            .value_parser(params::parse)
            .action(ArgAction::Append),
        option("repeat", "SECONDS", "Keep each solver busy for this long, for a profiler")
            .value_parser(timing::seconds),
        flag("json", "Print JSON, with timings"),
        flag("list", "List the solvers").conflicts_with("file"),
    ];
    let for_the_tool = [
        option("report", "FILE", "Write the JSON here, where a solver's output cannot mix with it")
            .value_parser(value_parser!(PathBuf)),
        option("name", "TEXT", "What messages call the input"),
        option("measure", "MICROSECONDS", "Time repeated calls for this long")
            .value_parser(value_parser!(u64)),
    ];
    Command::new("day")
        .version(env!("CARGO_PKG_VERSION"))
        .args_conflicts_with_subcommands(true)
        .args(shown)
        .args(for_the_tool.map(|arg| arg.hide(true)))
}

impl From<&ArgMatches> for Args {
    fn from(matches: &ArgMatches) -> Self {
        let measure = matches.get_one("measure").map(|&micros| Duration::from_micros(micros));
        Self {
            file: matches.get_one("file").cloned(),
            example: matches.get_one("example").copied(),
            day: matches.get_one("day").copied(),
            part: matches.get_one("part").copied(),
            solver: matches.get_one("solver").cloned().unwrap_or_default(),
            params: matches.get_many("param").into_iter().flatten().cloned().collect(),
            repeat: measure.or(matches.get_one("repeat").copied()),
            json: matches.get_flag("json"),
            list: matches.get_flag("list"),
            report: matches.get_one("report").cloned(),
            name: matches.get_one("name").cloned(),
        }
    }
}
