//! Finds a package's library, which Cargo does not name to a build script.

use std::path::PathBuf;

use toml::de::DeTable;

use crate::Result;

#[derive(Debug, PartialEq)]
pub struct Library {
    /// What Rust code calls it.
    pub name: String,
    /// Its first file, from the package's folder.
    pub root: PathBuf,
}

impl Library {
    /// The library of `package`, whose Cargo.toml holds `manifest`.
    pub fn of(package: &str, manifest: &str) -> Result<Self> {
        let manifest =
            DeTable::parse(manifest).map_err(|error| format!("Cargo.toml: {}", error.message()))?;
        let setting = |key| manifest.get_ref().get("lib")?.get_ref().get(key)?.get_ref().as_str();
        Ok(Self {
            name: setting("name").unwrap_or(package).replace('-', "_"),
            root: setting("path").unwrap_or("src/lib.rs").into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manifest_may_name_and_place_the_library() {
        for (manifest, name, root) in [
            ("[[bin]]\nname = 'other'\npath = 'other.rs'", "my_days", "src/lib.rs"),
            ("[lib]\nname = 'days'", "days", "src/lib.rs"),
            ("lib = { path = \"code/all.rs\" }", "my_days", "code/all.rs"),
        ] {
            let expected = Library { name: name.into(), root: root.into() };
            assert_eq!(Library::of("my-days", manifest).unwrap(), expected);
        }
    }
}
