//! Fits a crate's Cargo.toml and Cargo.lock to the workspace. Cargo has worked out what the crate
//! inherited, and it settles the versions that are offered to it.

use std::path::Path;

use anyhow::Result;
use aoc_solve::system::files;
use cargo_metadata::Dependency;
use itertools::Itertools;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::project::{Crate, Project};
use super::read::{is_match, regex, text_of};

/// The tables that only a workspace's root may have, and those that are written anew.
const DROPPED_TABLES: &str = "^(workspace|profile|patch|replace|target)$|dependencies$";
/// These are about its old workspace, or name a file that stays there.
const DROPPED_SETTINGS: &str = "^(workspace|resolver|rust-version|readme|license-file)$";
const DEFAULTS: &str = r", (features = \[\]|default-features = true|optional = false)";

/// Starts the draft's manifest, for a workspace whose own is `home`.
pub fn fit(krate: &Crate, project: &Project, home: &DocumentMut) -> Result<()> {
    let Crate { package, name, draft, .. } = krate;
    let mut manifest: DocumentMut = text_of(&package.manifest_path).parse()?;
    manifest.retain(|key, table| !is_match(DROPPED_TABLES, key) && !inherits(table));
    let resolved = serde_json::to_value(package)?;
    if let Some(settings) = manifest["package"].as_table_mut() {
        settings.retain(|key, _| !is_match(DROPPED_SETTINGS, key));
        for (key, setting) in settings.iter_mut().filter(|(_, setting)| inherits(setting)) {
            // A string or a list is the same in JSON and in TOML.
            *setting = resolved[key.get()].to_string().parse().unwrap_or_default();
        }
        settings.fmt();
    }
    files::write(&draft.join("Cargo.toml"), manifest.to_string())?;

    let source = krate.fingerprint();
    let mut lines = format!("package.name = {name:?}\npackage.metadata.import.source = {source:?}");
    for old @ Dependency { kind, features, uses_default_features, optional, .. } in
        &package.dependencies
    {
        let key = old.rename.as_ref().unwrap_or(&old.name);
        let list = format!("{kind}-dependencies").replace("normal-", "");
        let platform =
            old.target.as_ref().map(|cfg| format!("target.'{cfg}'.")).unwrap_or_default();
        let (name, source) = name_and_source(old, krate, project, home)?;
        let line = format!(
            "\n{platform}{list}.{key} = {{ {source}, package = {name:?}, features = {features:?}, \
             default-features = {uses_default_features}, optional = {optional} }}"
        );
        lines += &regex(&format!(r#"{DEFAULTS}|, package = "{key}""#)).replace_all(&line, "");
    }
    set(draft, &lines).map(drop)
}

/// What a dependency of `krate` is called here, and the keys that say where it comes from.
fn name_and_source(
    old: &Dependency,
    krate: &Crate,
    project: &Project,
    home: &DocumentMut,
) -> Result<(String, String)> {
    let is_it = |it: &&Crate| old.path.as_ref().is_some_and(|path| it.folder == *path);
    if let Some(Crate { name, .. }) = project.crates.iter().find(is_it) {
        return Ok((name.clone(), format!(r#"path = "../{name}""#)));
    }
    let (name, url) = (&old.name, old.source.as_ref().map_or("", |source| &source.repr));
    let source = if is_match(project.layout.provided, name) {
        provided_source(name, home)
    } else if let Some(url) = url.strip_prefix("git+") {
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let pins = form_urlencoded::parse(query.as_bytes());
        pins.fold(format!("git = {url:?}"), |keys, (kind, name)| {
            format!("{keys}, {kind} = {name:?}")
        })
    } else {
        let version = format!("version = {:?}", requirement(&krate.root, old)?);
        old.registry.iter().fold(version, |keys, url| format!("{keys}, registry-index = {url:?}"))
    };
    Ok((name.clone(), source))
}

fn provided_source(name: &str, home: &DocumentMut) -> String {
    let shared = |name| home.get("workspace")?.get("dependencies")?.get(name);
    match shared("aoc-harness") {
        // The harness and `cargo aoc` speak to 0.3, which reads every attribute as 0.2 does.
        _ if name.starts_with("aoc-runner") => r#"version = "0.3""#.into(),
        // The crates that the workspace does not list come from where aoc-harness does.
        Some(harness) if shared(name).is_none() => {
            let keys = harness.to_string().replace("aoc-harness", name);
            regex("[{}]|, default-features = false").replace_all(&keys, "").trim().into()
        }
        _ => "workspace = true".into(),
    }
}

fn inherits(setting: &Item) -> bool {
    setting.get("workspace").is_some()
}

/// Adds `settings`, which are TOML, to the manifest in `folder`. Says if that is a change.
pub fn set(folder: &Path, settings: &str) -> Result<bool> {
    let file = folder.join("Cargo.toml");
    let old = text_of(&file);
    let mut manifest: DocumentMut = old.parse()?;
    merge(manifest.as_item_mut(), settings.parse::<DocumentMut>()?.into_item());
    files::write(&file, manifest.to_string())?;
    Ok(text_of(file) != old)
}

/// Tables are merged, and so are two entries of a list such as `[[bin]]` that have the same name.
fn merge(old: &mut Item, new: Item) {
    *old = match new {
        Item::Table(new) => {
            let mut table = std::mem::take(old).into_table().unwrap_or_default();
            table.set_implicit(true);
            for (key, setting) in new {
                merge(&mut table[&key], setting);
            }
            table.into()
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
            list.into()
        }
        value => value,
    }
}

/// Writes a lock file in `folder` from those in `sources`. Of two versions that Cargo would not
/// build together, as both are 1.x or 0.8.x, it has the first. Cargo drops what nothing needs.
pub fn merge_locks(folder: &Path, sources: &[&Path]) -> Result<()> {
    let entries: Vec<Table> = sources.iter().map(|it| entries(it)).flatten_ok().try_collect()?;
    let series = regex(r"^((0\.)*\d+).*");
    let entries = entries.into_iter().unique_by(|entry| {
        let [name, version, source] = ["name", "version", "source"].map(|key| field(entry, key));
        format!("{name} {} {source}", series.replace(version, "$1"))
    });
    let mut lock: DocumentMut = "version = 4".parse()?;
    lock["package"] = ArrayOfTables::from_iter(entries).into();
    files::write(&folder.join("Cargo.lock"), lock.to_string())
}

/// The version to ask for in a workspace, where `*` would get the newest of several, and a pin
/// would drag the other days back. `root` is the folder of the project's lock file.
fn requirement(root: &Path, Dependency { name, req, .. }: &Dependency) -> Result<String> {
    let (entries, text) = (entries(root)?, req.to_string());
    let locked = entries.iter().filter(|entry| field(entry, "name") == name);
    let locked = locked.flat_map(|entry| field(entry, "version").parse());
    Ok(match locked.filter(|version| req.matches(version)).max() {
        Some(locked) if is_match(r"^[^^]|^\^0$", &text) => locked.to_string(),
        _ => text.trim_start_matches(['^', '=', '~']).into(),
    })
}

/// A missing file locks nothing.
fn entries(folder: &Path) -> Result<ArrayOfTables> {
    let mut lock: DocumentMut = text_of(folder.join("Cargo.lock")).parse()?;
    Ok(lock.remove("package").unwrap_or_default().into_array_of_tables().unwrap_or_default())
}

fn field<'a>(entry: &'a Table, key: &str) -> &'a str {
    entry.get(key).and_then(Item::as_str).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn locking(crates: &[&str]) -> TempDir {
        let entries =
            crates.iter().flat_map(|entry| entry.split_once(' ')).map(|(name, version)| {
                format!("[[package]]\nname = '{name}'\nversion = '{version}'\nsource = 'here'\n")
            });
        let folder = TempDir::new().unwrap();
        files::write(&folder.path().join("Cargo.lock"), String::from_iter(entries)).unwrap();
        folder
    }

    #[test]
    fn a_project_keeps_the_versions_that_nothing_here_is_compatible_with() {
        let here = locking(&["a 1.9.0", "b 0.16.0"]);
        let project = locking(&["a 1.2.0", "b 0.8.2", "c 2.0.1"]);
        merge_locks(here.path(), &[here.path(), project.path()]).unwrap();
        let merged = entries(here.path()).unwrap();
        let versions = merged.iter().map(|entry| field(entry, "version")).sorted().collect_vec();
        assert_eq!(versions, ["0.16.0", "0.8.2", "1.9.0", "2.0.1"]);
    }

    #[test]
    fn a_wide_requirement_is_narrowed_and_a_pin_is_loosened() {
        let project = locking(&["a 0.9.1", "a 0.10.1"]);
        for (wanted, expected) in [
            ("*", "0.10.1"),
            ("^0", "0.10.1"),
            (">= 0.8", "0.10.1"),
            ("= 0.16.1", "0.16.1"),
            ("~0.16", "0.16"),
            ("=0.10.1", "0.10.1"),
            ("0.10", "0.10"),
        ] {
            let dependency = serde_json::json!({
                "name": "a", "req": wanted, "kind": null, "features": [],
                "optional": false, "uses_default_features": true,
            });
            let dependency = serde_json::from_value(dependency).unwrap();
            assert_eq!(requirement(project.path(), &dependency).unwrap(), expected, "{wanted}");
        }
    }
}
