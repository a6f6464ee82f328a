//! Reads the project that is to be imported. Nothing here writes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use toml_edit::{DocumentMut, Item, TableLike, value};

use super::manifest;
use crate::system::files;

/// A crate of solvers, and the crates that it reaches by `path`.
pub struct Project {
    /// The crate of solvers comes first.
    pub packages: Vec<Package>,
    /// The manifest that holds its profiles and patches: its workspace's, or else its own.
    pub root_manifest: DocumentMut,
    /// The folder of that manifest.
    pub root: PathBuf,
}

pub struct Package {
    pub name: String,
    /// Absolute, and free of links.
    pub folder: PathBuf,
    /// It inherits nothing from a workspace, and the `path` of each dependency is a `folder`.
    pub manifest: DocumentMut,
}

impl Project {
    /// The one crate of solvers at or below `folder`.
    pub fn find(folder: &Path) -> Result<Self> {
        let mut found = Vec::new();
        find_solver_crates(folder, &mut found)?;
        if found.iter().any(|folder| has_solvers(folder)) {
            found.retain(|folder| has_solvers(folder));
        }
        let shown = files::shown(folder);
        let solvers = match &found[..] {
            [one] => one,
            [] => bail!("{shown}: expected a crate that depends on aoc-runner-derive, found none"),
            several => bail!(
                "{shown} holds {} crates of solvers. Import each by itself:\n  {}",
                several.len(),
                several.iter().map(|folder| files::shown(folder)).join("\n  ")
            ),
        };

        let (mut packages, mut wanted) = (Vec::<Package>::new(), vec![solvers.clone()]);
        while let Some(folder) = wanted.pop() {
            if packages.iter().all(|package| package.folder != folder) {
                packages.push(Package::read(folder, &mut wanted)?);
            }
        }
        let (root, root_manifest) = workspace_of(solvers)?;
        Ok(Self { packages, root_manifest, root })
    }

    pub fn solvers(&self) -> &Package {
        &self.packages[0]
    }
}

impl Package {
    /// Also adds the folders of the crates that this one needs to `wanted`.
    fn read(folder: PathBuf, wanted: &mut Vec<PathBuf>) -> Result<Self> {
        let file = folder.join("Cargo.toml");
        let problem = |what: &str| format!("{}: {what}", files::shown(&file));
        let mut manifest = manifest::read(&file)?;
        let (root, root_manifest) = workspace_of(&folder)?;
        let shared = |table: &str, key: &str| {
            let found = || root_manifest.get("workspace")?.get(table)?.get(key).cloned();
            found().with_context(|| problem(&format!("found no workspace to give it `{key}`")))
        };

        let package = manifest.get_mut("package").and_then(Item::as_table_like_mut);
        let package = package.with_context(|| problem("expected a [package]"))?;
        for (key, setting) in package.iter_mut().filter(|(_, setting)| inherits(setting)) {
            *setting = shared("package", &key)?;
        }
        let name = package.get("name").and_then(Item::as_str);
        let name = name.with_context(|| problem("expected the package's name"))?.to_owned();

        for (key, dependency) in manifest::dependencies(&mut manifest) {
            let base = if inherits(dependency) { &root } else { &folder };
            if inherits(dependency) {
                *dependency = inherit(shared("dependencies", &key)?, dependency);
            }
            if manifest::is_aoc_runner(&key, dependency) {
                continue;
            }
            if let Some(path) = dependency.get("path").and_then(Item::as_str) {
                let path = fs::canonicalize(base.join(path))
                    .with_context(|| problem(&format!("cannot find `{key}` at {path}")))?;
                dependency["path"] = value(path.to_string_lossy().as_ref());
                wanted.push(path);
            }
        }
        Ok(Self { name, folder, manifest })
    }
}

/// Whether `folder` is a crate with solvers where Cargo looks for source by default.
pub fn has_solvers(folder: &Path) -> bool {
    let has_days = |root: &&str| !aoc_build::days_in(&folder.join(root)).is_empty();
    uses_aoc_runner(folder).unwrap_or(false) && ["src/lib.rs", "src/main.rs"].iter().any(has_days)
}

fn uses_aoc_runner(folder: &Path) -> Result<bool> {
    let file = folder.join("Cargo.toml");
    if !file.is_file() {
        return Ok(false);
    }
    let mut manifest = manifest::read(&file)?;
    let is_derive = |(key, dependency): &(String, &mut Item)| {
        manifest::package_of(key, dependency) == "aoc-runner-derive"
    };
    Ok(manifest::dependencies(&mut manifest).iter().any(is_derive))
}

fn find_solver_crates(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    if uses_aoc_runner(folder)? {
        found.push(folder.to_owned());
        return Ok(());
    }
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", files::shown(folder)))?;
    for entry in entries.flatten().sorted_by_key(fs::DirEntry::file_name) {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() && name != "target" && !name.starts_with('.') {
            // What cannot be read down there, such as a template's manifest, is no crate.
            _ = find_solver_crates(&entry.path(), found);
        }
    }
    Ok(())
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

fn inherits(setting: &Item) -> bool {
    setting.get("workspace").and_then(Item::as_bool) == Some(true)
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
