//! Compiles a drafted crate in a workspace of its own, so that the real one never holds a crate
//! that does not build. What the compiler says there decides the last lines of its manifests.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use toml_edit::{Array, DocumentMut, Item, value};

use super::draft::Draft;
use super::manifest::{self, SET_ASIDE, slashed};
use super::report::Report;
use super::versions::Lock;
use super::{walk, wiring};
use crate::system::cleanup::KillOnExit;
use crate::system::messages::{Event, Target};
use crate::system::{files, tools};
use crate::workspace::Workspace;

pub struct Trial {
    root: PathBuf,
    /// The real workspace's, which has most of the dependencies built.
    target: PathBuf,
    package: String,
    /// The one that xtask runs.
    binary: String,
}

struct Check {
    events: Vec<Event>,
    /// What the compiler and Cargo said, if it failed.
    failure: Option<String>,
}

impl Trial {
    /// Makes a workspace at `root` whose one member is `crates/<package>`.
    pub fn new(workspace: &Workspace, root: &Path, package: &str, binary: &str) -> Result<Self> {
        let mut manifest = workspace.manifest()?;
        let settings = manifest::table(&mut manifest, "workspace");
        settings.remove("default-members");
        settings["members"] = value(Array::from_iter([format!("crates/{package}")]));
        for (_, dependency) in manifest::table(&mut manifest, "workspace.dependencies").iter_mut() {
            if let Some(path) = dependency.get("path").and_then(Item::as_str) {
                dependency["path"] = value(workspace.root.join(path).to_string_lossy().as_ref());
            }
        }
        files::write(&root.join("Cargo.toml"), manifest.to_string())?;
        let (root, target) = (root.to_owned(), workspace.target.clone());
        Ok(Self { root, target, package: package.into(), binary: binary.into() })
    }

    /// Gives the errors, if the solvers do not compile. The lock file is left with the versions
    /// that were tried last: the project's own if they work, or else the newest that it accepts.
    pub fn run(&self, draft: &Draft, report: &mut Report) -> Result<Option<String>> {
        // The source may include its inputs, through the link that its build script makes.
        let store = self.root.join("inputs");
        fs::create_dir(&store)?;
        for (path, bytes) in draft.inputs.files() {
            files::write(&store.join(path), bytes)?;
        }
        let solvers = ["--package", &self.package, "--bin", &self.binary];
        let attempt = |own: &Lock| {
            files::write(&self.root.join("Cargo.lock"), draft.workspace_lock.with(own))?;
            self.check(&solvers)
        };
        let mut check = attempt(draft.own_lock)?;
        let is_own_error = |it: &Event| it.is_error() && it.manifest_path.starts_with(&self.root);
        let blames_a_dependency = check.failure.is_some() && !check.events.iter().any(is_own_error);
        if blames_a_dependency && !draft.own_lock.is_empty() {
            check = attempt(&Lock::default())?;
            let why = "those in its Cargo.lock do not build here";
            report.changed(format!("It has newer versions of its dependencies, as {why}."));
        }
        let errors = check.failure;
        if errors.is_none() {
            self.other_targets(report)?;
            fs::remove_dir_all(&store)?;
            if self.check_once(&solvers)?.failure.is_some() {
                report.needs_hand(
                    "Its library includes an input, so it will not compile in a fresh clone or in \
                     CI, which have none. Have the solver use the input that it is given."
                        .into(),
                );
            }
        }

        // What the build script made belongs to this workspace, not to the real one.
        let folder = self.root.join("crates").join(&self.package);
        for made in [folder.join("input"), folder.join("target")] {
            if files::exists(&made) {
                fs::remove_dir_all(made)?;
            }
        }
        Ok(errors)
    }

    /// Sets aside each test, benchmark, example and binary that would break the workspace's checks.
    fn other_targets(&self, report: &mut Report) -> Result<()> {
        let everything = ["--workspace", "--all-targets"];
        let mut by_cause = BTreeMap::<_, BTreeSet<_>>::new();
        for event in self.check(&everything)?.events {
            let Event { manifest_path, target, .. } = &event;
            let folder = manifest_path.with_file_name("");
            if !folder.starts_with(&self.root) || target.kind == ["custom-build"] {
                continue;
            }
            let is_library = !["bin", "test", "bench", "example"].contains(&&*target.kind[0]);
            let why = if !is_library && wiring::uses_aoc_main(&target.src_path) {
                "calling `aoc_main!`, which does not work in a workspace"
            } else if event.is_error() {
                "failing to compile"
            } else if names_an_input(target, is_library)? {
                "naming a file in input/, which a fresh clone lacks"
            } else {
                continue;
            };
            if is_library || target.name != self.binary {
                let (what, way_back) = set_aside(&folder, target, is_library)?;
                by_cause.entry((why, way_back)).or_default().insert(what);
            }
        }
        for ((why, way_back), targets) in by_cause {
            let targets = targets.iter().join(", ");
            report.needs_hand(format!("Built only with {way_back}, for {why}: {targets}."));
        }
        if self.check(&everything)?.failure.is_some() {
            let command = format!("cargo check --all-targets -p {}", self.package);
            report.needs_hand(format!("Its tests do not all compile: `{command}` says why."));
        }
        Ok(())
    }

    /// Runs `cargo check`, and allows each lint that it meets. A lint can be an error that hides
    /// other lints, as under `#![deny(warnings)]`, so it goes on until there is no new one.
    fn check(&self, targets: &[&str]) -> Result<Check> {
        let mut allowed = BTreeSet::new();
        loop {
            let check = self.check_once(targets)?;
            let known = allowed.len();
            for event in &check.events {
                let file = &event.manifest_path;
                if let Some(lint) = event.lint().filter(|_| file.starts_with(&self.root))
                    && allowed.insert((file.clone(), lint.to_owned()))
                {
                    edit(file, |it| manifest::table(it, "lints.rust")[lint] = value("allow"))?;
                }
            }
            if allowed.len() == known || check.failure.is_none() {
                return Ok(check);
            }
        }
    }

    fn check_once(&self, targets: &[&str]) -> Result<Check> {
        let mut cargo = tools::cargo(&self.root);
        cargo.args(["check", "--quiet", "--keep-going", "--message-format=json"]).args(targets);
        cargo.arg("--target-dir").arg(&self.target);
        let _leash = KillOnExit::on(&mut cargo);
        let output = cargo.output().context("cannot run cargo")?;
        let lines = output.stdout.split(|&byte| byte == b'\n');
        let events = Vec::<Event>::from_iter(lines.flat_map(serde_json::from_slice));
        let errors = events.iter().filter(|event| event.is_error()).flat_map(|e| &e.message);
        let errors = String::from_iter(errors.take(5).map(|error| error.rendered.as_str()));
        let said = errors + String::from_utf8_lossy(&output.stderr).trim_end();
        Ok(Check { events, failure: (!output.status.success()).then_some(said) })
    }
}

/// For a library, this looks at every source file beside and below its root.
fn names_an_input(target: &Target, is_library: bool) -> Result<bool> {
    let folder = target.src_path.with_file_name("");
    let mut sources = vec![target.src_path.clone()];
    if is_library {
        let is_source = |path: &Path| path.extension().is_some_and(|end| end == "rs");
        let mut is_wanted = |path: &Path| is_source(path) || path.is_dir() && !path.is_symlink();
        sources.extend(walk::files_in(&folder, &mut is_wanted)?);
    }
    let names_one = |line: &str| {
        !line.trim_start().starts_with("//")
            && ["\"input/", "/input/"].iter().any(|s| line.contains(s))
    };
    let mut texts = sources.iter().flat_map(|file| fs::read_to_string(folder.join(file)));
    Ok(texts.any(|text| text.lines().any(names_one)))
}

/// Keeps a target out of a build of the whole workspace. Gives what to call it, and how to get it.
fn set_aside(folder: &Path, target: &Target, is_library: bool) -> Result<(String, String)> {
    let path = slashed(target.src_path.strip_prefix(folder).unwrap_or(&target.src_path));
    let mut way_back = format!("`--features {SET_ASIDE}`");
    edit(&folder.join("Cargo.toml"), |manifest| {
        if is_library {
            let package = manifest["package"]["name"].as_str().unwrap_or_default();
            way_back = format!("`cargo test -p {package} --lib`");
            let library = manifest::table(manifest, "lib");
            library["test"] = value(false);
            library["bench"] = value(false);
        } else {
            let entry = manifest::target(manifest, &target.kind[0], &target.name, &path);
            entry["required-features"] = value(Array::from_iter([SET_ASIDE]));
            manifest::table(manifest, "features")[SET_ASIDE] = value(Array::new());
        }
    })?;
    Ok((if is_library { format!("the tests under {path}") } else { path }, way_back))
}

fn edit(file: &Path, change: impl FnOnce(&mut DocumentMut)) -> Result<()> {
    let mut manifest = manifest::read(file)?;
    change(&mut manifest);
    files::write(file, manifest.to_string())
}
