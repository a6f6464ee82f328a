//! The way from an answer to the site, which `submit` and `watch` share: gather what the decision
//! goes by, carry it out, and keep what came of it.

mod pending;
mod send;

use anyhow::{Context, Result, ensure};
use aoc_output::or_warn;
use aoc_solve::{
    Care, Choice, Earlier, Limits, Mode, Plan, Row, Selection, Solution, Verdicts, Workspace,
    build, command, evaluate, files, inputs,
};
pub use pending::Pending;
pub use send::{Outcome, send};

use crate::crates::guesses;
use crate::decide::Case;
use crate::site::Page;
use crate::stars;

/// The case for `part`, or else for the first that has no accepted answer, as yet with no answer.
/// `None` if there is no such part.
pub fn case(
    workspace: &Workspace,
    selection: &Selection,
    part: Option<u8>,
    solver: &str,
) -> Result<Option<Case>> {
    let date = selection.date;
    let path = inputs::personal_path(workspace, date);
    let name = files::shown(&path);
    ensure!(
        files::exists(&path),
        "{name} is missing, and a sample's answer is never sent; run `{} fetch {date}`",
        command()
    );
    let input = aoc_harness::input::read(&path)?;
    let verdicts = Verdicts::open(workspace, date, &input).context("not sent")?;
    let part = part.or_else(|| date.parts().find(|&part| verdicts.part(part).accepted.is_none()));
    let solutions = selection.with_rivals(workspace);
    Ok(part.map(|part| Case {
        selection: selection.clone(),
        part,
        solver: solver.to_owned(),
        typed: None,
        rows: Vec::new(),
        examples: solutions.iter().flat_map(|solution| solution.examples()).flatten().collect(),
        has_misnamed_examples: solutions.iter().any(|it| it.misnamed_examples().is_some()),
        input,
        input_name: name,
        known: verdicts.parts(),
        is_anothers_input: false,
        unanswered: Vec::new(),
        overruled: Vec::new(),
        force: false,
    }))
}

/// What `watch` would show for one part, for a command that has no screen.
pub fn work_out(
    workspace: &Workspace,
    solutions: &[&Solution],
    part: u8,
    plan: Plan,
) -> Result<Vec<Row>> {
    let plan = Plan { part: Some(part), earlier: Earlier::Slow, ..plan };
    evaluate::with_progress(
        workspace,
        &build::with_progress(workspace, solutions, Mode::Checked)?,
        plan,
    )
}

/// Finds out whether the solver gives an answer that the site `accepted` from elsewhere, as that
/// settles its guessed examples too.
pub fn settle_guesses(
    workspace: &Workspace,
    selection: &Selection,
    part: u8,
    accepted: &str,
    limits: Limits,
) -> Result<()> {
    let mut solutions = selection.chosen(workspace);
    solutions.retain(|it| it.examples().iter().flatten().any(|it| it.guessed && it.is_for(part)));
    if solutions.is_empty() {
        return Ok(());
    }
    let plan = Plan { care: Care::ExamplesFirst, ..Plan::new(Choice::Best, limits) };
    guesses::settle(&work_out(workspace, &solutions, part, plan)?, part, accepted)
}

/// Once `part` is known to be solved: claims the year's last star, or gives the page with part 2.
pub fn follow_up(workspace: &Workspace, selection: &Selection, part: u8) -> Option<Page> {
    let date = selection.date;
    if part == 2 {
        return None;
    } else if date.parts().contains(&2) {
        let again = format!("cannot fetch part 2; `{} read --refresh` tries again", command());
        return or_warn(Page::with_part_2(workspace, date).context(again));
    }
    or_warn(stars::last_star(workspace, date));
    None
}
