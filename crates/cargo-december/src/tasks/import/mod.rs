//! The `import` task: brings the player's work from another repository into crates/.
//!
//! Cargo reads the project. One of the layouts, [`clone`], [`cargo_aoc`] or [`plain`], says which
//! of its crates hold days and where its inputs are. Those crates are drafted and compiled in a
//! scratch workspace. Only then do the inputs and the crates come into the real one.

mod cargo_aoc;
mod clone;
mod draft;
mod functions;
mod inputs;
mod manifest;
mod plain;
mod project;
mod read;

use anyhow::{Context, Result, ensure};
use aoc_output::{note, print, table};
use aoc_solve::{Choice, Scratch, Workspace, build, evaluate, files};

use crate::{cli::Import, crates::Members};
use project::Project;

pub fn run(workspace: &Workspace, args: &Import) -> Result<()> {
    let shown = files::shown(&args.folder);
    let folder = dunce::canonicalize(&args.folder).context(format!("cannot open {shown}"))?;
    let crates = dunce::canonicalize(&workspace.root)?.join("crates");
    ensure!(!crates.starts_with(&folder), "{shown} holds this workspace's own crates");

    let members = Members::lock(workspace)?;
    let layouts = [&clone::LAYOUT, &cargo_aoc::LAYOUT, &plain::LAYOUT];
    let mut project = Project::read(folder, layouts, args, &crates).context(shown.clone())?;
    let scratch = Scratch::within(&crates)?;
    draft::write(&mut project, workspace, scratch.path())?;
    if let Some(errors) = draft::try_out(&project, workspace, scratch.path())? {
        ensure!(
            args.keep_broken || project.layout.keeps_broken,
            "{shown} does not compile here, so nothing was imported.\n\n{errors}\n\
             Mend it and import it again, or add `--keep-broken` to mend it here."
        );
    }
    // Each input and each crate arrives whole, and what is here already is passed over. So an
    // import that was cut short is finished by the next.
    inputs::place(&project.inputs, workspace, &project.label)?;
    draft::bring(&project, &workspace.root, scratch.path(), members)?;
    let left = project.left_behind();
    if !left.is_empty() {
        note(format!("Left behind: {left}"));
    }
    run_days(&project, &workspace.reread()?)
}

/// Prints a table of each imported day's answers, or of why it has none.
fn run_days(project: &Project, workspace: &Workspace) -> Result<()> {
    let mut days = Vec::from_iter(&workspace.solutions);
    days.retain(|day| project.crates.iter().any(|krate| krate.name == day.package));
    let built = build::with_progress(workspace, &days, build::Mode::Checked)?;
    let plan = evaluate::Plan::new(Choice::Best, Default::default());
    note("Running the days");
    let rows =
        evaluate::evaluate(workspace, &built, plan, &mut |_| std::ops::ControlFlow::Continue(()))?;
    let rows = rows.iter().map(|row| {
        let answer = format!("{} {}", row.answer(), textwrap::fill(&row.record.reason(), 70));
        vec![
            row.day_label(),
            row.record.part.to_string(),
            row.status_label(),
            row.input_label(),
            answer.trim().into(),
        ]
    });
    print(table(&["Day", ">Part", "Status", "Input", "Answer, or what to mend"], rows))
}
