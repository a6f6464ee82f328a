//! The `bench` task: checks the answers, then times every solver, alone or against a revision.

mod chart;
mod compare;
mod github;
mod machine;
mod measure;
mod report;
mod revision;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use aoc_harness::output;

use crate::files;
use crate::inputs::Choice;
use crate::solve::{self, Request, Timeout};
use crate::workspace::Workspace;
use report::Report;
use revision::Revision;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("base").multiple(true))]
pub struct Args {
    /// Such as 9, 2018/9 or day09-marble [default: every day]
    #[arg(value_name = "DAY")]
    days: Vec<String>,
    /// Compare with this revision, measuring the two in alternation
    #[arg(long, value_name = "GIT-REV", group = "base")]
    against: Option<String>,
    /// Fail if anything is surely slower than the revision by more than this
    #[arg(long, value_name = "PERCENT", requires = "base")]
    max_slowdown: Option<u16>,
    /// Write report.md, report.json, benchmark.json and chart.svg here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// In GitHub Actions: compare with the event's base commit, and add to the job's summary
    #[arg(long, group = "base")]
    github: bool,
    /// Use the samples, even where there is a personal input
    #[arg(long)]
    samples: bool,
    /// Time only this solver
    #[arg(long, value_name = "NAME|all", default_value = "all")]
    solver: String,
    /// The time to spend measuring each solver
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = solve::seconds)]
    budget: Duration,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let days = workspace.days(&args.days)?;
    let mut notes = Vec::new();
    let revision = match &args.against {
        Some(name) => Some(Revision::find(workspace, name)?),
        None if args.github => github::base(workspace).map_err(|why| notes.push(why)).ok(),
        None => None,
    };

    let input = if args.samples { Choice::Sample } else { Choice::Best };
    let request =
        Request { days: &days, part: None, solver: &args.solver, input, timeout: args.timeout };
    let solved = solve::solve(workspace, &request)?;
    let is_wanted = |date| args.days.is_empty() || days.iter().any(|day| day.date == date);
    let base = revision.as_ref().map(|revision| revision.build(workspace, is_wanted, args.timeout));
    let base = base.transpose()?;

    let results = measure::measure(&solved, base.as_ref(), args.budget)?;
    if let Some(base) = &base {
        notes.extend(base.differences(&solved, &args.solver));
    }
    let mut report = Report::new(workspace, revision, results, notes, args.max_slowdown);
    if args.max_slowdown.is_some() && base.is_some_and(|base| base.problem.is_some()) {
        report.problems.push((true, "--max-slowdown has nothing to compare with".to_owned()));
    }

    // The files come first and regardless, since a failure is when they are most wanted.
    if let Some(folder) = &args.out {
        files::write(&folder.join("report.md"), report.markdown())?;
        files::write_json(&folder.join("report.json"), &report)?;
        files::write_json(&folder.join("benchmark.json"), &report.for_benchmark_action())?;
        files::write(&folder.join("chart.svg"), chart::draw(&report).to_string())?;
    }
    if args.github {
        github::add_to_summary(&report.markdown())?;
    }
    output::print(report.text())?;
    Ok(solve::report(&report.problems))
}
