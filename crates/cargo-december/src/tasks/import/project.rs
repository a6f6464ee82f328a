//! The project that is to be imported, as Cargo reads it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use aoc_solve::system::tools;
use aoc_solve::workspace::date::Date;
use cargo_metadata::{MetadataCommand, Package, Target};

use super::read::{files_in, is_match, relative, source_in};

pub struct Project {
    /// Absolute, and free of links.
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
    /// Those in its folder.
    pub crates: Vec<Crate>,
}

/// A package of the project, on its way to the workspace.
#[derive(Clone)]
pub struct Crate {
    /// As it is in the project, with all that it inherits filled in.
    pub package: Package,
    pub folder: PathBuf,
    /// The folder of its old workspace, or else its own.
    pub root: PathBuf,
    /// Its name here.
    pub name: String,
    pub days: BTreeMap<Date, Day>,
    /// The folder of its copy in the scratch workspace.
    pub draft: PathBuf,
}

/// All of this is known only of a day whose parts are ordinary functions.
#[derive(Clone, Default)]
pub struct Day {
    /// The one that has those functions, from the crate's folder.
    pub file: String,
    pub examples: Vec<PathBuf>,
    /// Why a part may not run, and how to mend it.
    pub trouble: Option<String>,
}

impl Project {
    /// A manifest that Cargo refuses is passed over with a warning.
    pub fn read(folder: PathBuf) -> Self {
        let (files, mut crates) = (files_in(&folder), Vec::<Crate>::new());
        for file in &files {
            if is_match(r"^([^./][^/]*/)*Cargo\.toml$", &relative(&folder, file))
                && !crates.iter().any(|krate| krate.holds(file))
            {
                crates.extend(aoc_output::or_warn(members_around(file)).unwrap_or_default());
            }
        }
        crates.retain(|krate| krate.folder.starts_with(&folder));
        Self { folder, files, crates }
    }
}

/// The crates of the workspace that `manifest` belongs to, or else its one crate.
pub fn members_around(manifest: &Path) -> Result<Vec<Crate>> {
    // In the project's own folder, a `rust-toolchain` file could start a download.
    let mut cargo = tools::cargo(".".as_ref());
    cargo.args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]).arg(manifest);
    let metadata = MetadataCommand::parse(tools::output(&mut cargo)?)?;
    let crates = metadata.packages.into_iter().map(|package| Crate {
        folder: package.manifest_path.with_file_name("").into(),
        root: metadata.workspace_root.clone().into(),
        name: package.name.to_string(),
        package,
        days: BTreeMap::new(),
        draft: PathBuf::new(),
    });
    Ok(crates.collect())
}

impl Crate {
    /// The template of new days is a package in an old clone, and only some files here.
    pub fn is_template(&self) -> bool {
        self.folder.ends_with("xtask/template")
    }

    /// The targets whose kind matches `kinds`, such as `lib|bin`. A library comes first.
    pub fn targets(&self, kinds: &str) -> Vec<Target> {
        let mut targets = self.package.targets.clone();
        targets.retain(|target| is_match(kinds, &target.kind[0].to_string()));
        targets
    }

    /// Whether `file` lies in this crate, and not in another one inside it.
    pub fn holds(&self, file: &Path) -> bool {
        file.ancestors().find(|folder| folder.join("Cargo.toml").exists()) == Some(&self.folder)
    }

    /// A hash of its source, which its manifest keeps so that a later import knows it again.
    pub fn fingerprint(&self) -> String {
        aoc_solve::inputs::verdicts::hash(source_in(&self.folder).as_bytes())
    }
}
