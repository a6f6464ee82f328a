//! Prints what an import has left behind, and how each day fares here.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use aoc_output::print;
use aoc_solve::evaluate::{self, rows::Row};
use aoc_solve::{build, inputs::Choice, workspace::Workspace};
use itertools::Itertools;

use super::plan::Plan;
use super::project::Project;
use super::read::{regex, relative, text_of};

/// The tables that only a workspace's root can have, apart from a clone's own profile for `dev`.
const ROOT_TABLE: &str = r"\[(patch|replace|profile)(?:\]|\.[^d])";

/// Names the player's files and settings that have no copy here. A folder stands for its files if
/// they all stay.
pub fn left_behind(project: &Project, plan: &Plan) -> Result<()> {
    let inputs = plan.inputs.iter().map(|input| &input.source);
    let settled = inputs.chain(&plan.settled).chain([&project.folder]);
    let settled: HashSet<&Path> = settled.flat_map(|file| file.ancestors()).collect();
    let own = project.files.iter().filter(|file| !file.with_extension("").ends_with("Cargo"));
    let left = own.flat_map(|file| file.ancestors().take_while(|it| !settled.contains(it)).last());
    let mut left = left.map(|path| relative(&project.folder, path)).collect_vec();

    let roots = plan.crates.iter().map(|krate| text_of(krate.root.join("Cargo.toml"))).join("\n");
    left.extend(regex(ROOT_TABLE).captures_iter(&roots).map(|table| format!("[{}]", &table[1])));
    if left.is_empty() {
        return Ok(());
    }
    print(aoc_common::text::printable(&format!("Left behind: {}", left.iter().unique().join(", "))))
}

/// Runs the imported days, and prints a table of their answers and of what keeps any from running.
pub fn days(plan: &Plan, workspace: &Workspace) -> Result<()> {
    let workspace = workspace.reread(|name| plan.crates.iter().any(|krate| krate.name == name))?;
    let solutions = workspace.solutions.iter().collect_vec();
    let built = build::shown(&workspace, &solutions, build::Mode::Checked)?;
    let usual = evaluate::Plan::new(Choice::Best, Default::default());
    let rows = evaluate::shown(&workspace, &built, usual)?;

    let mut lines = Vec::new();
    for krate in &plan.crates {
        for (date, day) in &krate.days {
            let is_own =
                |row: &&Row| row.solution.date == *date && row.solution.package == krate.name;
            let (solved, failed): (Vec<_>, Vec<_>) =
                rows.iter().filter(is_own).partition(|row| row.record.answer.is_some());
            let failures = failed.iter().map(|row| row.record.explain());
            let trouble = day.trouble.clone().filter(|_| solved.len() < 2);
            lines.push(vec![
                date.to_string(),
                krate.name.clone(),
                solved.iter().map(|row| row.input_label()).dedup().join(" "),
                solved.iter().map(|row| row.answer()).join("  "),
                textwrap::fill(&trouble.unwrap_or(failures.dedup().join("\n")), 60),
            ]);
        }
    }
    print(aoc_output::table(&["Day", "Crate", "Input", "Answers", "To mend"], lines))
}
