//! The project that is to be imported: what Cargo reads in it, and what of that is to come here.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use aoc_output::{UsageError, or_warn};
use aoc_solve::{Date, sha256};
use cargo_metadata::{MetadataCommand, Package, Target};
use itertools::Itertools;

use super::inputs::Input;
use super::read::{files_in, is_match, relative, source_in, text_of};
use crate::cli::Import;

/// A way to lay out a repository of solutions.
pub struct Layout {
    /// Finds the days and the inputs, and says if the project has this layout. Of foreign code, only
    /// the crates that have days are wanted.
    pub find: fn(&mut Project) -> Result<bool>,
    /// Turns the draft of a crate into one that the tasks can run, once it has [`Crate::days`].
    pub wire_up: fn(&Crate, &[Input]) -> Result<()>,
    /// Whether the code was written for other tools, and must be kept from failing our checks.
    pub is_foreign: bool,
    /// Whether what does not compile comes along unasked. In foreign code it is switched off.
    pub keeps_broken: bool,
    /// Matches the crates that the workspace has its own source for, wherever the project had them from.
    pub provided: &'static str,
}

pub struct Project {
    /// Absolute, and free of links.
    pub folder: PathBuf,
    pub files: Vec<(PathBuf, String)>,
    /// The one that the player asked for.
    pub year: Option<u16>,
    pub layout: &'static Layout,
    /// Tells what comes from this project from what the workspace has under the same name.
    pub label: String,
    /// Once it has been read, those to import, each after those that it needs.
    pub crates: Vec<Crate>,
    pub inputs: Vec<Input>,
    /// The files that nobody will miss: they have been copied, or are not the player's work.
    pub settled: Vec<PathBuf>,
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
    /// Those that need wiring up, each with the files that are known to be that day's.
    pub days: BTreeMap<Date, Vec<PathBuf>>,
    /// The folder of its copy in the scratch workspace.
    pub draft: PathBuf,
}

impl Project {
    /// Reads `folder` in the first of `layouts` that it has. `home` is the workspace's crates/.
    pub fn read(
        folder: PathBuf,
        layouts: [&'static Layout; 3],
        args: &Import,
        home: &Path,
    ) -> Result<Self> {
        let (files, mut crates) = (files_in(&folder), Vec::<Crate>::new());
        for (file, path) in &files {
            if is_match(r"^([^./][^/]*/)*Cargo\.toml$", path)
                && !crates.iter().any(|it| it.holds(file))
            {
                crates.extend(or_warn(members_around(file)).unwrap_or_default());
            }
        }
        crates.retain(|krate| krate.folder.starts_with(&folder));

        let (layout, label, inputs, settled) = (layouts[0], "imported".into(), vec![], vec![]);
        let mut project =
            Self { folder, files, year: args.year, layout, label, crates, inputs, settled };
        let mut others = layouts[1..].iter();
        while !(project.layout.find)(&mut project)? {
            project.layout = others.next().context("expected a crate with days, found none")?;
        }
        let mut wanted = std::mem::take(&mut project.crates);
        wanted.retain(|krate| !(project.layout.is_foreign && krate.days.is_empty()));
        if let Some(name) = &args.name {
            ensure!(
                project.layout.is_foreign,
                UsageError("the days of a clone keep their names: drop `--name`".into())
            );
            project.label = name.clone();
            match &mut wanted[..] {
                [krate] => krate.name = name.clone(),
                all => all.iter_mut().for_each(|it| it.name = format!("{name}-{}", it.name)),
            }
        }
        for krate in &wanted {
            project.add(krate.clone(), &wanted, home)?;
        }
        Ok(project)
    }

    pub fn has_days(&self) -> bool {
        self.crates.iter().any(|krate| !krate.days.is_empty())
    }

    /// Adds `krate` after those that it reaches by `path`, of which the layout may have `wanted` some.
    fn add(&mut self, mut krate: Crate, wanted: &[Crate], home: &Path) -> Result<()> {
        if self.settled.contains(&krate.folder) {
            return Ok(());
        }
        self.settled.push(krate.folder.clone());
        for dependency in &krate.package.dependencies {
            if let Some(path) = &dependency.path
                && !is_match(self.layout.provided, &dependency.name)
            {
                let others = members_around(path.join("Cargo.toml")).unwrap_or_default();
                let needed = wanted.iter().chain(&others).find(|other| other.folder == *path);
                let needed =
                    needed.context(format!("cannot find `{}` at {path}", dependency.name))?;
                self.add(needed.clone(), wanted, home)?;
            }
        }
        while self.crates.iter().any(|other| other.name == krate.name) || krate.clashes(home)? {
            krate.name = format!("{}-{}", self.label, krate.name);
        }
        self.crates.push(krate);
        Ok(())
    }

    /// The player's files that have no copy here. A folder stands for its files if they all stay.
    pub fn left_behind(&self) -> String {
        let settled = self.inputs.iter().map(|input| &input.source).chain(&self.settled);
        let settled: HashSet<_> = settled.flat_map(|file| file.ancestors()).collect();
        let own = self
            .files
            .iter()
            .filter(|(_, path)| !is_match(r"Cargo\.(toml|lock)$|^\.gitignore$", path));
        let left = own.flat_map(|(file, _)| {
            file.ancestors().take_while(|it| !settled.contains(it) && *it != self.folder).last()
        });
        left.map(|path| relative(&self.folder, path)).unique().join(", ")
    }
}

/// The crates of the workspace that `manifest` belongs to, or else its one crate.
fn members_around(manifest: impl Into<PathBuf>) -> Result<Vec<Crate>> {
    // Cargo stays in our folder. In the project's, a `rust-toolchain` file could start a download.
    let metadata = MetadataCommand::new().no_deps().manifest_path(manifest).exec()?;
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
        targets.retain(|target| {
            is_match(kinds, &target.kind[0].to_string())
                && target.src_path.starts_with(&self.folder)
        });
        targets
    }

    /// Whether `file` lies in this crate, and not in another one inside it.
    pub fn holds(&self, file: &Path) -> bool {
        file.ancestors().find(|folder| folder.join("Cargo.toml").exists()) == Some(&self.folder)
    }

    /// A hash of its source, which its manifest keeps so that a later import knows it again.
    pub fn fingerprint(&self) -> String {
        sha256(source_in(&self.folder).as_bytes())
    }

    /// Whether other code has its name in `home`. That is an error for a crate of days, which the player
    /// asks for by its name.
    fn clashes(&self, home: &Path) -> Result<bool> {
        let folder = home.join(&self.name);
        let clashes =
            folder.exists() && !text_of(folder.join("Cargo.toml")).contains(&self.fingerprint());
        ensure!(
            !clashes || self.days.is_empty() && self.package.metadata["aoc"].is_null(),
            "there is a crate called {} already: move it away, or choose another `--name`",
            self.name
        );
        Ok(clashes)
    }
}
