//! What an import is to bring, and under which names.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use aoc_solve::workspace::Workspace;

use super::inputs::Input;
use super::project::{Crate, members_around};
use super::read::{is_match, text_of};

/// A way to lay out a repository of solutions.
pub struct Layout {
    /// Turns the draft of a crate into one that the tasks can run.
    pub wire_up: fn(&mut Crate, &[Input]) -> Result<()>,
    /// Whether the code was written for other tools, and must be kept from failing our checks.
    pub is_foreign: bool,
    /// Whether what does not compile comes along unasked.
    pub keeps_broken: bool,
    /// Matches the crates that the workspace has its own source for, wherever the project had them from.
    pub provided: &'static str,
}

pub struct Plan {
    pub layout: Layout,
    /// Tells what comes from this project from what the workspace has under the same name.
    pub label: String,
    /// Each comes after those that it needs, once the plan is complete.
    pub crates: Vec<Crate>,
    pub inputs: Vec<Input>,
    /// The project's files that nobody will miss: they have been copied, or are not the player's.
    pub settled: Vec<PathBuf>,
}

impl Plan {
    /// Adds the crates that those of the layout reach by `path`, and settles every name. Of several
    /// crates, each has the `name` that the player asked for before its own.
    pub fn complete(&mut self, workspace: &Workspace, name: Option<&str>) -> Result<()> {
        let mut waiting = std::mem::take(&mut self.crates);
        if let Some(name) = name {
            self.label = name.into();
            match &mut waiting[..] {
                [krate] => krate.name = name.into(),
                all => all.iter_mut().for_each(|it| it.name = format!("{name}-{}", it.name)),
            }
        }
        let mut seen = Vec::new();
        waiting.iter().try_for_each(|krate| self.add(krate.clone(), &waiting, &mut seen, workspace))
    }

    /// Adds `krate` after those that it needs, of which the layout may have `named` some.
    fn add(
        &mut self,
        mut krate: Crate,
        named: &[Crate],
        seen: &mut Vec<PathBuf>,
        workspace: &Workspace,
    ) -> Result<()> {
        if seen.contains(&krate.folder) {
            return Ok(());
        }
        seen.push(krate.folder.clone());
        for dependency in &krate.package.dependencies {
            if let Some(path) = &dependency.path
                && !is_match(self.layout.provided, &dependency.name)
            {
                let others = members_around(path.join("Cargo.toml").as_ref()).unwrap_or_default();
                let needed = named.iter().chain(&others).find(|other| other.folder == *path);
                let lost = format!("cannot find `{}` at {path}", dependency.name);
                self.add(needed.context(lost)?.clone(), named, seen, workspace)?;
            }
        }
        while self.crates.iter().any(|other| other.name == krate.name)
            || is_taken(&krate, workspace)?
        {
            krate.name = format!("{}-{}", self.label, krate.name);
        }
        self.crates.push(krate);
        Ok(())
    }
}

/// Whether other code has the crate's name here. That is an error for a crate of days, which the
/// player asks for by its name.
fn is_taken(krate: &Crate, workspace: &Workspace) -> Result<bool> {
    let name = &krate.name;
    let folder = workspace.root.join("crates").join(name);
    let is_taken = (folder.exists() || workspace.packages.iter().any(|it| it.name == *name))
        && !text_of(folder.join("Cargo.toml")).contains(&krate.fingerprint());
    ensure!(
        !is_taken || krate.days.is_empty(),
        "there is a crate called {name} already: move it away, or choose another name with `--name`"
    );
    Ok(is_taken)
}
