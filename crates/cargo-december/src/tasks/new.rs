//! The `new` task.

use anyhow::{Result, bail, ensure};

use crate::cli::New;
use crate::inputs;
use crate::show::command;
use crate::system::files;
use crate::workspace::members::Members;
use crate::workspace::{Workspace, template};

pub fn run(workspace: &Workspace, New { date, name }: &New) -> Result<()> {
    let package = template::package(*date, name.as_deref())?;
    let members = Members::lock(workspace)?;
    // Another command may have added a crate while we waited.
    let now = workspace.reread(|_| true)?;
    let others = now.solving(*date);
    if others.iter().any(|day| day.package == package) {
        ensure!(members.finish(&package)?, "{date} has a crate already: {package}");
    } else if let (Some(other), None) = (others.first(), name) {
        bail!("{date} has a crate already: {}; give a name to make another", other.package);
    } else {
        members
            .add(&package, |folder| template::write(&workspace.root, folder, &package, *date))?;
    }

    let shown = |file: &str| files::shown(&members.folder(&package).join(file));
    aoc_output::print(format_args!(
        "Made {package}.\n\n  Solvers     {}\n  Examples    {}\n  Your input  {}\n\n\
         `{} watch` runs it on each save.",
        shown("src/lib.rs"),
        shown("examples.toml"),
        files::shown(&inputs::personal_path(workspace, *date)),
        command(),
    ))
}
