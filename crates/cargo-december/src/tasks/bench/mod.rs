//! The `bench` task: checks the answers, then times every solver, alone or against a revision.

mod chart;
mod github;
mod measure;
mod readme;
mod report;
mod revision;
mod timing;

use anyhow::Result;
use aoc_output::UsageError;
use aoc_solve::{Choice, Mode, Plan, Problem, Workspace, build, evaluate, files, rows, select};
use report::Report;
use revision::Revision;

use crate::cli::Bench;

pub fn run(workspace: &Workspace, args: &Bench) -> Result<bool> {
    let days = select::any(workspace, &args.days)?;
    if args.readme {
        // A fault in its markers should not cost a whole benchmark.
        crate::ui::readme::read(workspace, readme::TITLE)?;
    }
    let name = match &args.against {
        None if args.github => github::base(workspace),
        name => Ok(name.clone()),
    };
    let build = |name| Revision::build(workspace, name, &days);
    let mut problems = Vec::new();
    let against = match name.and_then(|name| name.map(build).transpose()) {
        // Our own side is worth timing all the same.
        Err(error) if !error.is::<UsageError>() => {
            let text = format!("there is nothing to compare with: {error:#}");
            problems.push(Problem { fails: args.max_slowdown.is_some(), text });
            None
        }
        revision => revision?,
    };

    let input = if args.samples { Choice::Sample } else { Choice::Best };
    let plan = Plan { part: args.part, solver: &args.solver, ..Plan::new(input, args.limits) };
    let built = build::with_progress(workspace, &days, Mode::Unchecked)?;
    let rows = evaluate::with_progress(workspace, &built, plan)?;
    let results = measure::measure(workspace, &rows, &built, against.as_ref(), plan, args.budget)?;
    problems.extend(rows::problems(results.iter().map(|timed| &timed.row)));
    problems.extend(results.iter().filter_map(|timed| timed.problem(args.max_slowdown)));
    let report = Report::new(workspace, against, results, &problems);

    // The files come first and regardless, since a failure is when they are most wanted.
    let markdown = report.markdown();
    if let Some(folder) = &args.out {
        files::write(&folder.join("report.md"), &markdown)?;
        files::write_json(&folder.join("report.json"), &report)?;
        files::write_json(&folder.join("benchmark.json"), &github::benchmarks(&report))?;
        files::write(&folder.join("chart.svg"), chart::draw(&report).to_string())?;
    }
    if args.github {
        github::add_to_summary(&markdown)?;
    }
    aoc_output::print(report.text())?;
    if args.readme {
        readme::update(workspace, &report, aoc_records::is_all(&args.solver))?;
    }
    Ok(rows::report(&problems))
}
