//! Fits a project's dependencies into the workspace's one Cargo.lock.
//!
//! A lock file holds one version of a crate for each *series*, such as 1.x or 0.8.x. So a project
//! keeps its own version of a crate unless the workspace has one of the same series.

use std::cmp::Ordering;
use std::path::Path;

use anyhow::Result;
use semver::{Op, Version, VersionReq};
use toml_edit::{DocumentMut, Item, Table};

use super::manifest;

#[derive(Clone, Default)]
pub struct Lock(DocumentMut);

impl Lock {
    /// A missing file locks nothing.
    pub fn read(folder: &Path) -> Result<Self> {
        let file = folder.join("Cargo.lock");
        Ok(if file.exists() { Self(manifest::read(&file)?) } else { Self::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.entries().next().is_none()
    }

    /// The text of this lock, with the crates of `other` whose series it lacks. Cargo fills in what
    /// they depend on, and drops those that nothing needs.
    pub fn with(&self, other: &Self) -> String {
        let mut merged = self.0.clone();
        for (name, version, entry) in other.entries() {
            if self.of_series(name, &version).is_none() {
                let keys = ["name", "version", "source", "checksum"];
                let kept = keys.iter().filter_map(|&key| Some((key, entry.get(key)?.as_str()?)));
                manifest::targets(&mut merged, "package").push(Table::from_iter(kept));
            }
        }
        merged.to_string()
    }

    /// What to ask of the crate `name` in place of `wanted`, if that would not do here. `self` is
    /// the project's lock.
    pub fn fit(&self, workspace: &Self, name: &str, wanted: &str) -> Option<String> {
        let wanted = VersionReq::parse(wanted).ok()?;
        // In the workspace, `*` and its like would get the newest of several series.
        if [Version::new(0, 999, 0), Version::new(999, 0, 0)].iter().any(|it| wanted.matches(it)) {
            let Version { major, minor, patch, .. } =
                self.versions(name).filter(|it| wanted.matches(it)).max()?;
            return Some(format!("{major}.{minor}.{patch}"));
        }
        // And a pin would drag the other days back to that version.
        let pin = wanted.comparators.iter().find(|it| matches!(it.op, Op::Exact | Op::Tilde))?;
        let least = Version::new(pin.major, pin.minor.unwrap_or(0), pin.patch.unwrap_or(0));
        (!wanted.matches(&workspace.of_series(name, &least)?)).then(|| least.to_string())
    }

    /// Like [`Self::with`], but where `other` has a newer version of a series, that one is taken.
    /// If Cargo had to find it, it would reconsider every crate, and offline it would go back to
    /// whichever versions it has downloaded.
    pub fn raised_to(&self, other: &Self) -> String {
        let mut rest = self.clone();
        manifest::targets(&mut rest.0, "package").retain(|entry| {
            locked(entry).is_none_or(|(name, ours, _)| other.of_series(name, &ours) <= Some(ours))
        });
        rest.with(other)
    }

    /// Describes the crates that are newer in `later`, or older, within their series.
    pub fn moves_in(&self, later: &Self, way: Ordering) -> Vec<String> {
        let moves = self.entries().filter_map(|(name, from, _)| {
            let to = later.of_series(name, &from).filter(|to| to.cmp(&from) == way)?;
            Some(format!("{name} from {from} to {to}"))
        });
        moves.collect()
    }

    fn of_series(&self, name: &str, version: &Version) -> Option<Version> {
        let series = |it: &Version| match (it.major, it.minor) {
            (0, 0) => (0, 0, it.patch),
            (0, minor) => (0, minor, 0),
            (major, _) => (major, 0, 0),
        };
        self.versions(name).find(|ours| series(ours) == series(version))
    }

    fn versions(&self, name: &str) -> impl Iterator<Item = Version> {
        self.entries().filter(move |entry| entry.0 == name).map(|entry| entry.1)
    }

    fn entries(&self) -> impl Iterator<Item = (&str, Version, &Table)> {
        self.0
            .get("package")
            .and_then(Item::as_array_of_tables)
            .into_iter()
            .flatten()
            .filter_map(locked)
    }
}

/// The name and version in `entry`, if its crate comes from a registry or from Git.
fn locked(entry: &Table) -> Option<(&str, Version, &Table)> {
    entry.get("source")?;
    Some((entry.get("name")?.as_str()?, entry.get("version")?.as_str()?.parse().ok()?, entry))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lock(crates: &[&str]) -> Lock {
        let entries =
            crates.iter().flat_map(|entry| entry.split_once(' ')).map(|(name, version)| {
                format!(
                    "[[package]]\nname = '{name}'\nversion = '{version}'\nsource = 'registry'\n"
                )
            });
        Lock(String::from_iter(entries).parse().unwrap())
    }

    #[test]
    fn a_project_keeps_the_versions_whose_series_is_free() {
        let merged = lock(&["a 1.9.0", "b 0.16.0"]).with(&lock(&["a 1.2.0", "b 0.8.2", "c 2.0.1"]));
        let merged = Lock(merged.parse().unwrap());
        let versions = Vec::from_iter(merged.entries().map(|(_, version, _)| version.to_string()));
        assert_eq!(versions, ["1.9.0", "0.16.0", "0.8.2", "2.0.1"]);
    }

    #[test]
    fn a_wide_requirement_is_narrowed_and_a_pin_that_clashes_is_loosened() {
        let (project, workspace) = (lock(&["a 0.9.1", "a 0.10.1"]), lock(&["a 0.16.4"]));
        for (wanted, expected) in [
            ("*", Some("0.10.1")),
            ("^0", Some("0.10.1")),
            (">= 0.8", Some("0.10.1")),
            ("= 0.16.1", Some("0.16.1")),
            ("~0.16", None),
            ("=0.10.1", None),
            ("0.10", None),
        ] {
            assert_eq!(project.fit(&workspace, "a", wanted).as_deref(), expected, "{wanted}");
        }
    }

    #[test]
    fn a_version_moves_only_within_its_series_and_is_only_raised() {
        let before = lock(&["a 1.10.0", "b 1.3.1", "c 0.2.0"]);
        let later = lock(&["a 1.9.0", "b 1.5.4", "c 0.1.0"]);
        let moves = |way| before.moves_in(&later, way);
        assert_eq!(moves(Ordering::Less), ["a from 1.10.0 to 1.9.0"]);
        assert_eq!(moves(Ordering::Greater), ["b from 1.3.1 to 1.5.4"]);

        let merged = Lock(before.raised_to(&later).parse().unwrap());
        let versions = Vec::from_iter(merged.entries().map(|(_, version, _)| version.to_string()));
        assert_eq!(versions, ["1.10.0", "0.2.0", "1.5.4", "0.1.0"]);
    }
}
