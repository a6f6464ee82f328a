//! The `test` task.

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Result;
use aoc_solve::{
    Choice, End, LIBRARIES, Limits, Listener, Mode, Plan, Scratch, Selection, Setting, Solution,
    Workspace, build, evaluate, files, process, run,
};

use crate::cli::Test;

pub fn run(workspace: &Workspace, args: &Test) -> Result<bool> {
    let solutions = Selection::new(workspace, args.day.as_deref())?.chosen(workspace);
    let built = build::with_progress(workspace, &solutions, Mode::Checked)?;
    let plan = Plan { solver: "all", ..Plan::new(Choice::Examples, args.limits) };
    let rows = evaluate::with_progress(workspace, &built, plan)?;
    solutions.iter().flat_map(|solution| solution.example_warnings()).for_each(aoc_output::warn);
    aoc_output::print(run::table(&rows))?;
    let passes_examples = run::report_problems(&rows);
    if built.iter().any(|built| built.binary.is_err()) {
        return Ok(false);
    }

    let passes_tests = unit_tests(workspace, &solutions, &mut |printed| {
        _ = io::stdout().write_all(printed);
        ControlFlow::Continue(())
    })?;
    Ok(passes_examples && passes_tests)
}

/// Runs the tests of `solutions` and of the player's crates that they use, built as for an answer.
/// Returns whether all passed.
pub fn unit_tests(
    workspace: &Workspace,
    solutions: &[&Solution],
    listener: Listener,
) -> Result<bool> {
    let crates = workspace.crates_of(solutions);
    // To build a crate's tests takes seconds, even if it has none.
    let has_test = |file: &std::path::PathBuf| {
        let text = || files::read_text(file).unwrap_or_default();
        files::is_rust(file)
            && ["test]", "cfg(test)", "```"].iter().any(|mark| text().contains(mark))
    };
    let own = crates.iter().filter(|package| !LIBRARIES.contains(&&*package.name));
    let tested = own.filter(|package| files::below(package.folder()).iter().any(has_test));
    let wanted = Vec::from_iter(tested.flat_map(|package| ["--package", &package.name]));
    if wanted.is_empty() {
        return Ok(true);
    }

    let scratch = Scratch::within(&workspace.own_folder())?;
    let mut cargo = build::cargo(workspace, "test", Mode::Checked, &crates, &scratch)?;
    // The examples have been run already.
    cargo.args(wanted).args([
        "--no-fail-fast",
        "--",
        "--quiet",
        "--skip",
        "every_solver_gets_the_examples",
    ]);
    let end = process::run(cargo, Setting::within(Limits::NONE), listener)?;
    Ok(matches!(end, End::Exited(exit) if exit.success()))
}
