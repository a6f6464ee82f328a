//! What an import is to bring, and under which names.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::inputs::Input;
use super::krate::{Crate, Place};
use super::project::members_around;
use super::read::{regex, source_in, text_of};
use aoc_solve::inputs::verdicts::hash;
use aoc_solve::system::files;
use aoc_solve::workspace::Workspace;

/// A way to lay out a repository of solutions.
pub struct Layout {
    /// Turns the draft of a crate of days into one that the tasks can run.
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
    /// The project's files that are not the player's work, so that nobody misses them.
    pub stock: Vec<PathBuf>,
}

impl Plan {
    /// Adds the crates that those of the layout reach by `path`, and finds each one's place.
    pub fn complete(&mut self, workspace: &Workspace) -> Result<()> {
        let (named, mut seen) = (std::mem::take(&mut self.crates), Vec::new());
        for krate in &named {
            self.add(krate, &named, &mut seen)?;
        }
        for krate in &mut self.crates {
            krate.place = place(krate, workspace)?;
            // The player asks for a day by its name, but not for a helper.
            if krate.place == Place::Taken && krate.dates.is_empty() {
                krate.name = format!("{}-{}", self.label, krate.name);
                krate.place = place(krate, workspace)?;
            }
        }
        Ok(())
    }

    /// Adds `krate` after those that it needs, of which the layout may have `named` some.
    fn add(&mut self, krate: &Crate, named: &[Crate], seen: &mut Vec<PathBuf>) -> Result<()> {
        if seen.contains(&krate.folder) {
            return Ok(());
        }
        seen.push(krate.folder.clone());
        for dependency in &krate.package.dependencies {
            if let Some(path) = &dependency.path
                && !regex(self.layout.provided).is_match(&dependency.name)
            {
                let lost = || format!("cannot find `{}` at {path}", dependency.name);
                let others = members_around(path.join("Cargo.toml").as_ref()).with_context(lost)?;
                let needed = named.iter().chain(&others).find(|other| other.folder == *path);
                self.add(needed.with_context(lost)?, named, seen)?;
            }
        }
        self.crates.push(krate.clone());
        Ok(())
    }

    /// The new members of the workspace that find their `place` so.
    pub fn names(&self, place: Place) -> Vec<&str> {
        let crates = self.crates.iter().filter(|it| it.place == place && !it.is_template());
        crates.map(|krate| krate.name.as_str()).collect()
    }
}

/// A hash of the crate's source, which its manifest keeps so that a later import knows it again.
pub fn fingerprint(krate: &Crate) -> Result<String> {
    Ok(hash(source_in(&krate.folder)?.as_bytes()))
}

fn place(krate: &Crate, workspace: &Workspace) -> Result<Place> {
    let folder = workspace.root.join(krate.path());
    let is_name_taken = workspace.packages.iter().any(|package| package.name == krate.name);
    Ok(if text_of(folder.join("Cargo.toml")).contains(&fingerprint(krate)?) {
        Place::Imported
    } else if is_name_taken || files::exists(&folder) {
        Place::Taken
    } else {
        Place::Free
    })
}
