//! The workspace and its days.

mod date;
pub mod select;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use aoc_harness::examples::{self, Example};
pub use date::Date;
use itertools::Itertools;
pub use select::Selection;
use serde::Deserialize;

use crate::system::{command, files, tools};

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    /// Where Cargo builds.
    pub target: PathBuf,
    /// Where Cargo keeps its intermediate files, if that must not be where the player has them.
    pub build_dir: Option<PathBuf>,
    pub inputs: PathBuf,
    /// In order of date, and then of package.
    pub solutions: Vec<Solution>,
    pub packages: Vec<Package>,
    /// The `[workspace.metadata]` of its manifest.
    pub metadata: serde_json::Value,
    worktrees: OnceLock<Vec<PathBuf>>,
}

/// One puzzle, as one crate solves it. A crate of days has a `[package.metadata.aoc]` table.
#[derive(Clone, PartialEq, Eq)]
pub struct Solution {
    pub date: Date,
    pub package: String,
    pub folder: PathBuf,
    /// The name of the crate's binary, if it has one.
    pub binary: Option<String>,
    /// Whether the crate has other days.
    pub is_one_of_many: bool,
}

/// A member of the workspace, as `cargo metadata` gives it.
#[derive(Clone, Deserialize)]
pub struct Package {
    pub name: String,
    manifest_path: PathBuf,
    pub metadata: serde_json::Value,
    pub targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Clone, Deserialize)]
struct Dependency {
    path: Option<PathBuf>,
    kind: Option<String>,
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn current(inputs: Option<PathBuf>) -> Result<Self> {
        let here = env::current_dir().context("cannot open the current folder")?;
        ensure!(
            here.ancestors().any(|folder| folder.join("Cargo.toml").exists()),
            "expected a workspace around {}, found no Cargo.toml; `{} init FOLDER` makes one",
            here.display(),
            command()
        );
        let mut workspace = Self::around(&here)?;
        workspace.inputs = inputs.unwrap_or(workspace.inputs);
        Ok(workspace)
    }

    pub fn around(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Metadata {
            workspace_root: PathBuf,
            target_directory: PathBuf,
            packages: Vec<Package>,
            metadata: serde_json::Value,
        }

        let args = ["metadata", "--no-deps", "--format-version", "1"];
        let json = tools::output(tools::cargo(folder).args(args))?;
        let Metadata { workspace_root: root, target_directory: target, packages, metadata } =
            serde_json::from_str(&json).context("cannot read the output of `cargo metadata`")?;
        let (inputs, (build_dir, solutions, worktrees)) = (root.join("inputs"), Default::default());
        let mut workspace =
            Self { root, target, build_dir, inputs, solutions, packages, metadata, worktrees };
        workspace.find_days(|_| true)?;
        Ok(workspace)
    }

    /// Reads the source of the packages that are wanted for their days, and forgets any others.
    pub fn find_days(&mut self, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
        let wanted = self.packages.iter().filter(|package| is_wanted(&package.name));
        self.solutions = wanted.map(Package::days).flatten_ok().try_collect()?;
        self.solutions.sort_by(|a, b| (a.date, &a.package).cmp(&(b.date, &b.package)));
        Ok(())
    }

    /// The workspace as it is now, with the same inputs.
    pub fn reread(&self) -> Result<Self> {
        Ok(Self { inputs: self.inputs.clone(), ..Self::around(&self.root)? })
    }

    /// The crates that solve `date`.
    pub fn solving(&self, date: Date) -> Vec<&Solution> {
        self.solutions.iter().filter(|day| day.date == date).collect()
    }

    /// The crates of `solutions`, and the members that those use, however indirectly.
    pub fn crates_of(&self, solutions: &[&Solution]) -> Vec<&Package> {
        let mut folders = solutions.iter().map(|solution| &solution.folder).collect_vec();
        let mut crates: Vec<&Package> = Vec::new();
        while let Some(folder) = folders.pop() {
            let package = self.packages.iter().find(|package| package.folder() == folder);
            if let Some(package) = package.filter(|new| crates.iter().all(|it| it.name != new.name))
            {
                let used = package.dependencies.iter().filter(|it| it.kind.is_none());
                folders.extend(used.filter_map(|it| it.path.as_ref()));
                crates.push(package);
            }
        }
        crates
    }

    /// Whether `--inputs` has named another folder for them.
    pub fn has_inputs_elsewhere(&self) -> bool {
        self.inputs != self.root.join("inputs")
    }

    /// The folders of inputs that share their verdicts: ours, and those of the repository's other
    /// Git worktrees. A new worktree lacks all that Git ignores.
    pub fn input_folders(&self) -> &[PathBuf] {
        self.worktrees.get_or_init(|| {
            let git = |args: &[&str]| tools::output(tools::git(&self.root).args(args));
            let list = git(&["worktree", "list", "--porcelain"]).unwrap_or_default();
            let trees =
                list.lines().filter_map(|line| line.strip_prefix("worktree ")).collect_vec();
            let mut folders = vec![self.inputs.clone()];
            if trees.len() > 1 && !self.has_inputs_elsewhere() {
                let within = git(&["rev-parse", "--show-prefix"]).unwrap_or_default();
                let all = trees.iter().map(|tree| Path::new(tree).join(&within).join("inputs"));
                let ours = self.inputs.canonicalize().ok();
                folders
                    .extend(all.flat_map(fs::canonicalize).filter(|it| Some(it) != ours.as_ref()));
            }
            folders
        })
    }

    /// Our corner of the build folder.
    pub fn own_folder(&self) -> PathBuf {
        self.target.join("xtask")
    }

    pub fn manifest_path(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }
}

impl Solution {
    /// Such as `2018/9 (day09-marble)`.
    pub fn describe(&self) -> String {
        format!("{} ({})", self.date, self.package)
    }

    pub fn examples_path(&self) -> PathBuf {
        examples::file(&self.folder, self.date.day(), self.is_one_of_many)
    }

    pub fn examples(&self) -> Result<Vec<Example>> {
        examples::read(&self.folder, self.date.day(), self.is_one_of_many)
    }

    /// A file that seems to be meant as the examples, such as `example.toml` or `examples.toml.txt`.
    pub fn misnamed_examples(&self) -> Option<PathBuf> {
        // Its text decides, since it may as well be an input that an example names.
        let seems_meant = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            name.starts_with("example")
                && !file.ends_with("examples.toml")
                && [".toml", ".txt"].iter().any(|end| name.ends_with(end))
                && files::read_text(file).is_ok_and(|text| text.contains("[[example"))
        };
        fs::read_dir(&self.folder).ok()?.flatten().map(|entry| entry.path()).find(seems_meant)
    }

    /// What is amiss with its examples, short of an error.
    pub fn example_warnings(&self) -> Vec<String> {
        let misnamed = self.misnamed_examples().map(|file| {
            let [file, right] = [file, self.examples_path()].map(|it| files::shown(&it));
            format!("{file} is not read: examples belong in {right}")
        });
        self.examples().iter().flatten().filter_map(Example::warning).chain(misnamed).collect()
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    /// The root file of its library.
    fn library(&self) -> Option<&Path> {
        let is_library = |target: &&Target| target.kind.iter().any(|kind| kind.ends_with("lib"));
        self.targets.iter().find(is_library).map(|target| &*target.src_path)
    }

    /// The days that its source registers, and the one that its manifest names.
    fn days(&self) -> Result<Vec<Solution>> {
        #[derive(Deserialize)]
        struct Table {
            year: u16,
            day: Option<u8>,
        }

        let Some(table) = self.metadata.get("aoc") else { return Ok(Vec::new()) };
        let manifest = files::shown(&self.manifest_path);
        let Table { year, day } = Table::deserialize(table)
            .with_context(|| format!("{manifest}: expected a year in [package.metadata.aoc]"))?;
        if let Some(Err(error)) = day.map(|day| Date::new(year, day)) {
            return Err(anyhow!("{manifest}: {error}"));
        }
        let registered = self.library().map(aoc_build::days_in).unwrap_or_default();
        let is_one_of_many = registered.len() > 1;
        // A lone day that is not the manifest's is a slip, which its binary will show up.
        let numbers =
            if is_one_of_many || day.is_none() { registered } else { Vec::from_iter(day) };

        // An imported crate may have given its own name to a binary of its own.
        let is_binary =
            |name: &String| self.targets.iter().any(|it| it.name == *name && it.kind == ["bin"]);
        let binary = [format!("{}-aoc", self.name), self.name.clone()].into_iter().find(is_binary);
        let dates = numbers.into_iter().filter_map(|day| Date::new(year, day).ok());
        let day = |date| Solution {
            date,
            package: self.name.clone(),
            folder: self.folder().to_owned(),
            binary: binary.clone(),
            is_one_of_many,
        };
        Ok(dates.map(day).collect())
    }
}
