//! Reads the project that is to be imported. Nothing here writes.
//!
//! Cargo is not asked, as it refuses a project whose aoc-runner lay at a path that is gone.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use toml_edit::{DocumentMut, Item, TableLike, value};
use walkdir::WalkDir;

use super::manifest::{self, inherits};
use aoc_solve::system::files;

/// Some crates, and those that they reach by `path`.
#[derive(Default)]
pub struct Project {
    /// Each comes after those that it needs.
    pub packages: Vec<Package>,
    /// The manifest that holds its profiles and patches: its workspace's, or else its own.
    pub root_manifest: DocumentMut,
    /// The folder of that manifest.
    pub root: PathBuf,
    /// For a clone: the crates that are not the player's, and are not followed.
    pub ours: Vec<&'static str>,
    /// For a clone: the manifest of the workspace that it joins, which it may go on inheriting from.
    pub home: DocumentMut,
}

pub struct Package {
    pub name: String,
    /// Absolute, and free of links.
    pub folder: PathBuf,
    /// What it inherits is written out, and the `path` of each dependency is a `folder`.
    pub manifest: DocumentMut,
}

impl Project {
    /// The one crate of solvers at or below `folder`, which is the last of its packages.
    pub fn find(folder: &Path) -> Result<Self> {
        let (shown, found) = (files::shown(folder), solver_crates(folder)?);
        let solvers = match &found[..] {
            [one] => one,
            [] => bail!("{shown}: expected a crate with `#[aoc]` solvers, found none"),
            several => bail!(
                "{shown} holds {} crates of solvers. Import each by itself:\n  {}",
                several.len(),
                several.iter().map(|folder| files::shown(folder)).join("\n  ")
            ),
        };
        let (root, root_manifest) = workspace_of(solvers)?;
        ensure!(!is_clone(&root), "{shown} is a part of {}: import the whole", files::shown(&root));
        let mut project = Self { root, root_manifest, ..Self::default() };
        project.add(solvers, &[])?;
        Ok(project)
    }

    /// Adds the crate in `folder`, after those that it needs. `waiting` are those that need it.
    pub fn add(&mut self, folder: &Path, waiting: &[&Path]) -> Result<()> {
        if !waiting.contains(&folder) && !self.has(folder) {
            let (package, needed) = self.read(folder)?;
            needed.iter().try_for_each(|it| self.add(it, &[waiting, &[folder]].concat()))?;
            self.packages.push(package);
        }
        Ok(())
    }

    pub fn has(&self, folder: &Path) -> bool {
        dunce::canonicalize(folder).is_ok_and(|it| self.packages.iter().any(|own| own.folder == it))
    }

    /// The crate in `folder`, and the folders of those that it needs.
    fn read(&self, folder: &Path) -> Result<(Package, Vec<PathBuf>)> {
        let file = folder.join("Cargo.toml");
        let problem = |what: &str| format!("{}: {what}", files::shown(&file));
        let mut manifest = manifest::read(&file)?;
        let (root, root_manifest) = workspace_of(folder)?;
        // `None` if its new workspace gives it the same.
        let inherited = |table: &str, key: &str| -> Result<Option<Item>> {
            let [old, new] =
                [&root_manifest, &self.home].map(|it| manifest::shared(it, table, key));
            let old =
                old.with_context(|| problem(&format!("found no workspace to give it `{key}`")))?;
            // The same `path` would lead elsewhere, and a list has no text to compare.
            let table = manifest::spelt_out(old);
            let can_match = !table.is_empty() && !table.contains_key("path");
            let is_same =
                |new| can_match && manifest::spelt_out(new).to_string() == table.to_string();
            let is_kept = new.is_some_and(|new| is_same(new) || self.ours.contains(&key));
            Ok((!is_kept).then(|| old.clone()))
        };

        let package = manifest.get_mut("package").and_then(Item::as_table_like_mut);
        let package = package.with_context(|| problem("expected a [package]"))?;
        // The workspace's README stays behind.
        if package.get("readme").is_some_and(inherits) {
            package.remove("readme");
        }
        for (key, setting) in package.iter_mut().filter(|(_, setting)| inherits(setting)) {
            *setting = inherited("package", &key)?.unwrap_or(setting.clone());
        }
        let name = package.get("name").and_then(Item::as_str);
        let name = name.with_context(|| problem("expected the package's name"))?.to_owned();

        let mut needed = Vec::new();
        for (key, dependency) in manifest::dependencies(&mut manifest) {
            let base = if inherits(dependency) { &root } else { folder };
            if inherits(dependency)
                && let Some(shared) = inherited("dependencies", &key)?
            {
                *dependency = inherit(shared, dependency);
            }
            let name = manifest::package_of(&key, dependency);
            if let Some(path) = dependency.get("path").and_then(Item::as_str)
                && !self.ours.contains(&name)
                && !manifest::AOC_RUNNER.contains(&name)
            {
                let path = dunce::canonicalize(base.join(path))
                    .with_context(|| problem(&format!("cannot find `{key}` at {path}")))?;
                dependency["path"] = value(path.to_string_lossy().as_ref());
                needed.push(path);
            }
        }
        Ok((Package { name, folder: folder.to_owned(), manifest }, needed))
    }
}

/// Whether `folder` is the root of a workspace such as ours.
pub fn is_clone(folder: &Path) -> bool {
    let manifest = manifest::read(&folder.join("Cargo.toml"));
    manifest.is_ok_and(|it| manifest::shared(&it, "dependencies", "aoc-harness").is_some())
}

/// Whether `folder` is a crate with solvers. It may have aoc-runner's macros from another crate.
pub fn has_solvers(folder: &Path) -> bool {
    let Ok(manifest) = manifest::read(&folder.join("Cargo.toml")) else { return false };
    let listed = [manifest.get("lib"), manifest.get("bin").and_then(|bins| bins.get(0))];
    let listed = listed.into_iter().filter_map(|target| target?.get("path")?.as_str());
    let mut roots = listed.chain(["src/lib.rs", "src/main.rs"]);
    manifest.contains_key("package")
        && roots.any(|it| !aoc_build::days_in(&folder.join(it)).is_empty())
}

/// The crates with solvers, or failing that, those that seem meant to have some.
fn solver_crates(top: &Path) -> Result<Vec<PathBuf>> {
    let (mut found, mut meant) = (Vec::new(), Vec::new());
    let mut folders = WalkDir::new(top).sort_by_file_name().into_iter().filter_entry(|it| {
        let name = it.file_name().to_string_lossy();
        it.depth() == 0 || it.file_type().is_dir() && name != "target" && !name.starts_with('.')
    });
    while let Some(entry) = folders.next() {
        let Ok(folder) = entry.map(walkdir::DirEntry::into_path) else { continue };
        match manifest::read(&folder.join("Cargo.toml")) {
            _ if has_solvers(&folder) => {
                found.push(folder);
                folders.skip_current_dir();
            }
            Ok(mut it) => {
                meant.extend(manifest::needs(&mut it, "aoc-runner-derive").then_some(folder))
            }
            Err(error) if folder == top && top.join("Cargo.toml").exists() => return Err(error),
            // What cannot be read further down, such as a template's manifest, is no crate.
            Err(_) => {}
        }
    }
    Ok(if found.is_empty() { meant } else { found })
}

/// The folder and the manifest of the workspace around a package, or else the package's own.
fn workspace_of(package: &Path) -> Result<(PathBuf, DocumentMut)> {
    let own = manifest::read(&package.join("Cargo.toml"))?;
    let named = own.get("package").and_then(|package| package.get("workspace")?.as_str());
    let start = named.map_or(package.to_owned(), |root| package.join(root));
    let workspace = start.ancestors().find_map(|folder| {
        let manifest = manifest::read(&folder.join("Cargo.toml")).ok()?;
        manifest.contains_key("workspace").then(|| (folder.to_owned(), manifest))
    });
    // A project may only happen to lie inside a workspace, such as this one.
    let is_member = |(root, manifest): &(PathBuf, DocumentMut)| {
        let members = manifest["workspace"].get("members").and_then(Item::as_array);
        let mut starts =
            members.into_iter().flatten().flat_map(|it| it.as_str()?.split('*').next());
        let path = manifest::slashed(package.strip_prefix(root).unwrap_or(package));
        own.to_string().contains("workspace")
            || starts.any(|start| path.starts_with(start.trim_start_matches("./")))
    };
    Ok(workspace.filter(is_member).unwrap_or((package.to_owned(), own)))
}

/// A workspace's `shared` dependency, with what a member adds to it.
fn inherit(shared: Item, own: &Item) -> Item {
    let mut merged = manifest::spelt_out(&shared);
    for (key, setting) in own.as_table_like().into_iter().flat_map(TableLike::iter) {
        match (merged.get_mut(key).and_then(|old| old.as_array_mut()), setting.as_value()) {
            (Some(features), _) => features.extend(setting.as_array().into_iter().flatten()),
            (None, Some(setting)) if key != "workspace" => _ = merged.insert(key, setting.clone()),
            _ => {}
        }
    }
    merged.fmt();
    value(merged)
}
