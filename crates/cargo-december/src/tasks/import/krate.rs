//! A package of the project, on its way to the workspace.

use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::{Package, Target};
use toml_edit::{DocumentMut, Item};

use super::read::relative;
use aoc_solve::workspace::date::Date;

#[derive(Clone)]
pub struct Crate {
    /// As it is in the project, with all that it inherits filled in.
    pub package: Package,
    pub folder: PathBuf,
    /// The folder of its old workspace, or else its own.
    pub root: PathBuf,
    /// Its name here.
    pub name: String,
    pub dates: Vec<Date>,
    pub plain_days: Vec<PlainDay>,
    pub place: Place,
    pub draft: Draft,
}

/// A day whose parts are ordinary functions.
#[derive(Clone)]
pub struct PlainDay {
    pub date: Date,
    /// The one that has those functions, from the crate's folder.
    pub file: String,
    pub examples: Vec<PathBuf>,
    /// Why a part does not run, and how to mend it.
    pub trouble: Option<String>,
}

/// What the workspace has where a crate is to go.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Free,
    /// The same crate, from an earlier import.
    Imported,
    Taken,
}

/// The crate's copy in the scratch workspace, and what the player is to hear about it.
#[derive(Clone, Default)]
pub struct Draft {
    pub folder: PathBuf,
    pub manifest: DocumentMut,
    /// The project's files that have a copy in it.
    pub copied: Vec<PathBuf>,
    /// Those of its files that look private.
    pub ignored: Vec<String>,
    pub notes: Vec<String>,
    pub is_broken: bool,
}

impl Crate {
    pub fn new(package: Package, root: &Path) -> Self {
        Self {
            folder: package.manifest_path.with_file_name("").into(),
            root: root.into(),
            name: package.name.to_string(),
            package,
            dates: Vec::new(),
            plain_days: Vec::new(),
            place: Place::Free,
            draft: Draft::default(),
        }
    }

    /// Its folder, from the workspace's root.
    pub fn path(&self) -> String {
        if self.is_template() { "template".into() } else { format!("crates/{}", self.name) }
    }

    /// The template of new days is a package in an old clone, and only some files here.
    pub fn is_template(&self) -> bool {
        self.folder.ends_with("xtask/template")
    }

    /// The targets of a kind, such as `bin`. Every sort of library counts as `lib`.
    pub fn targets(&self, kind: &str) -> Vec<Target> {
        let is_of_kind = |target: &&Target| target.kind[0].to_string().ends_with(kind);
        self.package.targets.iter().filter(is_of_kind).cloned().collect()
    }

    pub fn relative(&self, file: impl AsRef<Path>) -> String {
        relative(&self.folder, file.as_ref())
    }

    /// Whether `file` lies in this crate, and not in another one inside it.
    pub fn holds(&self, file: &Path) -> bool {
        file.ancestors().find(|folder| folder.join("Cargo.toml").exists()) == Some(&self.folder)
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.draft.notes.push(note.into());
    }

    /// Adds `settings`, which are TOML, to the draft's manifest.
    pub fn set(&mut self, settings: &str) -> Result<()> {
        merge(self.draft.manifest.as_item_mut(), settings.parse::<DocumentMut>()?.into_item());
        Ok(())
    }
}

/// Tables are merged, and so are two entries of a list such as `[[bin]]` that have the same name.
fn merge(old: &mut Item, new: Item) {
    match new {
        Item::Table(new) => {
            let mut table = std::mem::take(old).into_table().unwrap_or_default();
            table.set_implicit(true);
            for (key, setting) in new {
                merge(&mut table[&key], setting);
            }
            *old = table.into();
        }
        Item::ArrayOfTables(new) => {
            let mut list = std::mem::take(old).into_array_of_tables().unwrap_or_default();
            for entry in new {
                let same =
                    list.iter_mut().find(|old| old["name"].as_str() == entry["name"].as_str());
                match same {
                    Some(old) => old.extend(entry),
                    None => list.push(entry.into_iter().collect()),
                }
            }
            *old = list.into();
        }
        value => *old = value,
    }
}
