//! The `bench` task: checks the answers, then times every solver, alone or against a revision.

mod chart;
mod compare;
mod github;
mod machine;
mod measure;
mod readme;
mod report;
mod revision;

use anyhow::Result;
use github::NoBase;
use report::Report;
use revision::Revision;

use crate::cli::Bench;
use aoc_solve::build::{self, Mode};
use aoc_solve::evaluate::rows::{self, Problem};
use aoc_solve::evaluate::{self, Plan};
use aoc_solve::inputs::Choice;
use aoc_solve::system::files;
use aoc_solve::workspace::{Workspace, select};

pub fn run(workspace: &Workspace, args: &Bench) -> Result<bool> {
    let days = select::any(workspace, &args.days)?;
    if args.readme {
        // A fault in its markers should not cost a whole benchmark.
        readme::section(workspace)?;
    }
    let (revision, no_base) = match &args.against {
        Some(name) => (Some(Revision::find(workspace, name)?), None),
        None if args.github => {
            let base = github::base(workspace);
            (base.clone().ok(), base.err())
        }
        None => (None, None),
    };

    let input = if args.samples { Choice::Sample } else { Choice::Best };
    let plan = Plan { part: args.part, solver: &args.solver, ..Plan::new(input, args.limits) };
    let built = build::shown(workspace, &days, Mode::Unchecked)?;
    let rows = evaluate::shown(workspace, &built, plan)?;
    let wanted = (!args.days.is_empty()).then_some(&days[..]);
    let base = revision.as_ref().map(|revision| revision.build(workspace, wanted)).transpose()?;

    let mut notes = Vec::from_iter(no_base.map(|why| why.to_string()));
    notes.extend(base.iter().flat_map(|base| base.differences(&built, &rows, plan)));
    let results = measure::measure(rows, base.as_ref(), args.budget, args.limits)?;
    let mut report = Report::new(workspace, revision, results, notes, args.max_slowdown);
    let lacks_base =
        no_base == Some(NoBase::NotFetched) || base.is_some_and(|it| it.problem.is_some());
    if args.max_slowdown.is_some() && lacks_base {
        let text = "--max-slowdown has nothing to compare with".to_owned();
        report.problems.push(Problem { fails: true, text });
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
    aoc_output::print(report.text())?;
    if args.readme {
        readme::update(workspace, &report, aoc_records::is_all(&args.solver))?;
    }
    Ok(rows::report(&report.problems))
}
