//! The `new` task.

use std::{env, io};

use anyhow::{Context, Result, ensure};
use aoc_output::{note, print};
use aoc_solve::{Date, Solution, Workspace, command, files, folders, inputs};

use super::init;
use crate::cli::{Init, New};
use crate::crates::{Members, Style, template};
use crate::ui::terminal;

pub fn run(workspace: Workspace, New { date, name, style }: &New) -> Result<()> {
    let package = template::package(*date, name.as_deref())?;
    let workspace = offer_own_workspace(workspace)?;
    let (solution, is_new) = find_or_make(&workspace, *date, &package, name.is_some(), *style)?;
    let advice = if solution.package == package { "" } else { "; give a name to make another" };
    ensure!(is_new, "{date} has a crate already: {}{advice}", solution.package);
    let (places, command) = (places(&workspace, &solution), command());
    print(format_args!("Made {package}.\n\n{places}\n\n`{command} watch` runs it on each save."))
}

/// The crate called `package`, or unless that name `is_typed`, any that the date has. Also gives
/// whether there was anything to make, or to finish making.
pub fn find_or_make(
    workspace: &Workspace,
    date: Date,
    package: &str,
    is_typed: bool,
    style: Option<Style>,
) -> Result<(Solution, bool)> {
    let members = Members::lock(workspace)?;
    // Another command may have added a crate while we waited.
    let find = || -> Result<Option<Solution>> {
        let workspace = workspace.reread()?;
        let all = workspace.solving(date);
        let named = all.iter().find(|solution| solution.package == package);
        Ok(named.or(all.first().filter(|_| !is_typed)).map(|&solution| solution.clone()))
    };
    if let Some(solution) = find()? {
        let was_unfinished = solution.package == package && members.finish(package)?;
        return Ok((solution, was_unfinished));
    }
    members.add(package, |folder| template::write(workspace, folder, package, date, style))?;
    Ok((find()?.with_context(|| format!("{package} is not among the workspace's members"))?, true))
}

/// Where the files are that the player works with.
pub fn places(workspace: &Workspace, solution: &Solution) -> String {
    let source = solution.folder.join(if solution.is_one_of_many { "src" } else { "src/lib.rs" });
    let input = inputs::personal_path(workspace, solution.date);
    let [source, examples, input] =
        [source, solution.examples_path(), input].map(|it| files::shown(&it));
    format!("  Edit        {source}\n  Examples    {examples}\n  Your input  {input}")
}

/// In a clone of the tool's repository, a `git pull` can delete a player's days. So whoever is at
/// the terminal is asked where theirs should go.
pub fn offer_own_workspace(workspace: Workspace) -> Result<Workspace> {
    let is_clone = workspace.packages.iter().any(|package| package.name == env!("CARGO_PKG_NAME"));
    if !is_clone || !terminal::is_present() {
        return Ok(workspace);
    }
    let usual = workspace.root.with_file_name("advent");
    note(format_args!(
        "This is a clone of the tool's repository, where a `git pull` can delete your days. A \
         workspace of your own is safer.\nUse {}? Type y, n to stay here, or another folder. [Y/n]",
        usual.display()
    ));
    let reply =
        io::stdin().lines().next().context("expected y, n or a folder, found no reply")??;
    let folder = match reply.trim().to_lowercase().as_str() {
        "n" | "no" => return Ok(workspace),
        "" | "y" | "yes" => usual,
        _ => folders::typed(reply.trim()),
    };
    if !folder.join("Cargo.lock").exists() {
        init::run(&Init { folder: folder.clone(), source: None })?;
    }
    let inputs =
        Some(std::path::absolute(&workspace.inputs)?).filter(|_| workspace.has_inputs_elsewhere());
    env::set_current_dir(&folder)?;
    aoc_output::note(format_args!("\nWhat follows is in {}.", folder.display()));
    Workspace::current(inputs)
}
