//! Offers a project's versions to the workspace's Cargo.lock. Cargo settles the rest.

use std::path::Path;

use anyhow::Result;
use cargo_metadata::Dependency;
use itertools::Itertools;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::read::{is_match, regex, text_of};

/// Writes a lock file in `folder` from those in `sources`. Of two versions that Cargo would not
/// build together, as both are 1.x or 0.8.x, it has the first. Cargo drops what nothing needs.
pub fn merge(folder: &Path, sources: &[&Path]) -> Result<()> {
    let entries: Vec<Table> = sources.iter().map(|it| entries(it)).flatten_ok().try_collect()?;
    let series = regex(r"^((0\.)*\d+).*");
    let entries = entries.into_iter().unique_by(|entry| {
        let [name, version, source] = ["name", "version", "source"].map(|key| field(entry, key));
        format!("{name} {} {source}", series.replace(version, "$1"))
    });
    let mut lock: DocumentMut = "version = 4".parse()?;
    lock["package"] = ArrayOfTables::from_iter(entries).into();
    aoc_solve::system::files::write(&folder.join("Cargo.lock"), lock.to_string())
}

/// The version to ask for in a workspace, where `*` would get the newest of several, and a pin
/// would drag the other days back. `root` is the folder of the project's lock file.
pub fn requirement(root: &Path, Dependency { name, req, .. }: &Dependency) -> Result<String> {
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
    use aoc_solve::system::files;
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
        merge(here.path(), &[here.path(), project.path()]).unwrap();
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
