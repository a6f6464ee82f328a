//! Fits a crate's Cargo.toml and Cargo.lock to the workspace, with the targets that a day has here.
//! Cargo has worked out what the crate inherited, and it settles the versions that are offered to it.

use std::path::Path;

use anyhow::Result;
use aoc_output::note;
use aoc_solve::files;
use cargo_metadata::{Dependency, Target};
use itertools::Itertools;
use toml_edit::{DocumentMut, Item};

use super::project::{Crate, Project};
use super::read::{is_match, regex, relative, text_of};

/// The tables that only a workspace's root may have, and those that are written anew.
const DROPPED_TABLES: &str = "^(workspace|profile|patch|replace|target)$|dependencies$";
/// These are about its old workspace, or name a file that stays there.
const DROPPED_SETTINGS: &str = "^(workspace|resolver|rust-version|readme|license-file)$";
const DEFAULTS: &str = r", (features = \[\]|default-features = true|optional = false)";
/// An entry of a lock file, with its name, its series such as `1` or `0.8`, and its source.
const LOCKED: &str =
    r#"\[\[package\]\]\nname = (.*)\nversion = "((?:0\.)*\d+).*\n(source.*\n|)(?:.+\n)*"#;

/// Starts the draft's manifest.
pub fn fit(krate: &Crate, project: &Project) -> Result<()> {
    let Crate { package, name, draft, .. } = krate;
    let mut manifest: DocumentMut = text_of(&package.manifest_path).parse()?;
    let is_foreign = project.layout.is_foreign;
    manifest.retain(|key, table| match key {
        // Foreign code gets these from us.
        "bin" | "lints" if is_foreign => false,
        _ => !is_match(DROPPED_TABLES, key) && !inherits(table),
    });
    if let Some(settings) = manifest["package"].as_table_mut() {
        settings.retain(|key, setting| !is_match(DROPPED_SETTINGS, key) && !inherits(setting));
    }
    files::write(&draft.join("Cargo.toml"), manifest.to_string())?;

    let mut lines = format!(
        r#"package.name = {name:?}
        package.version = "{}"
        package.edition = "{}"
        package.metadata.import.source = {:?}"#,
        package.version,
        package.edition,
        krate.fingerprint()
    );
    for old @ Dependency { kind, features, uses_default_features, optional, .. } in
        &package.dependencies
    {
        let key = old.rename.as_ref().unwrap_or(&old.name);
        let list = format!("{kind}-dependencies").replace("normal-", "");
        let platform =
            old.target.as_ref().map(|cfg| format!("target.'{cfg}'.")).unwrap_or_default();
        let source = source(old, project);
        let line = format!(
            "\n{platform}{list}.{key} = {{ {source}, features = {features:?}, \
             default-features = {uses_default_features}, optional = {optional} }}"
        );
        lines += &regex(&format!(r#"{DEFAULTS}|, package = "{key}""#)).replace_all(&line, "");
    }
    set(draft, &lines)?;
    if is_foreign { exempt(draft) } else { Ok(()) }
}

/// The keys that say where a dependency comes from, and what it is called there.
fn source(old: &Dependency, project: &Project) -> String {
    let is_it = |it: &&Crate| old.path.as_ref().is_some_and(|path| it.folder == *path);
    if let Some(Crate { name, .. }) = project.crates.iter().find(is_it) {
        return format!(r#"path = "../{name}", package = "{name}""#);
    }
    let source = if is_match(project.layout.provided, &old.name) {
        "workspace = true".into()
    } else if let Some(url) = old.source.as_ref().and_then(|it| it.repr.strip_prefix("git+")) {
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let pins = form_urlencoded::parse(query.as_bytes());
        let pins = pins.map(|(kind, name)| format!(", {kind} = {name:?}"));
        format!("git = {url:?}{}", pins.format(""))
    } else {
        let registry = old.registry.iter().map(|url| format!(", registry-index = {url:?}"));
        // A pin would drag the other days back. The lock file has the version anyway.
        let version = old.req.to_string();
        format!(
            "version = {:?}{}",
            version.trim_start_matches(['^', '=', '~']),
            registry.format("")
        )
    };
    format!("{source}, package = {:?}", old.name)
}

fn inherits(setting: &Item) -> bool {
    setting.get("workspace").is_some()
}

/// Keeps the workspace's lints and formatting away from the crate.
fn exempt(draft: &Path) -> Result<()> {
    set(
        draft,
        r#"package.publish = false
        package.metadata.import.imported = true
        lints.clippy.all = "allow"
        lints.rustdoc.all = "allow""#,
    )?;
    let config = "# Imported source keeps its own layout.\ndisable_all_formatting = true\n";
    files::write(&draft.join("rustfmt.toml"), config)
}

/// Adds the build script, and the binary that the tasks run. Of its own binaries, `kept` are built.
pub fn add_harness(krate: &Crate, kept: &[Target]) -> Result<()> {
    let Crate { name, folder, draft, days, .. } = krate;
    let year = days.keys().next().map_or(0, |date| date.year());
    // The workspace's members are the folders that have a `src`.
    files::write(&draft.join("src/.gitkeep"), "")?;
    let script = build_script(krate)?;
    let suffix = if kept.iter().any(|binary| binary.name == *name) { "-aoc" } else { "" };
    // `cargo aoc` takes the library to be named like the package.
    let library = name.replace('-', "_");
    let mut settings = format!(
        r#"package.build = {script:?}
        package.autobins = false
        package.default-run = "{name}"
        package.metadata.aoc.year = {year}
        package.metadata.aoc.imported = true
        lib.name = "{library}"
        dependencies.aoc-harness = {{ workspace = true }}
        build-dependencies.aoc-build = {{ workspace = true }}
        [[bin]]
        name = "{name}{suffix}"
        path = "../../.cargo/day/main.rs"
        bench = false
        doc = false"#
    );
    for Target { name, src_path, required_features: features, .. } in kept {
        let path = relative(folder, src_path);
        settings += &format!(
            "\n[[bin]]\nname = {name:?}\npath = {path:?}\nrequired-features = {features:?}"
        );
    }
    set(draft, &settings).map(drop)
}

/// Keeps a target of the crate in `folder`, or the tests of a library, out of a build of the whole
/// workspace. Says if that is a change.
pub fn set_aside(krate: &Crate, target: &Target, folder: &Path, why: &str) -> Result<bool> {
    let (name, kind, path) = (&target.name, &target.kind[0], relative(folder, &target.src_path));
    let (settings, when) = if target.is_lib() {
        ("lib.test = false\nlib.bench = false".into(), "Tested only with `cargo test --lib`")
    } else {
        let settings = format!(
            r#"features.set-aside = []
            [[{kind}]]
            name = {name:?}
            path = {path:?}
            required-features = ["set-aside"]"#
        );
        (settings, "Built only with `--features set-aside`")
    };
    let is_changed = set(&krate.draft, &settings)?;
    if is_changed {
        note(format!("{when}, for {why}: {path}"));
    }
    Ok(is_changed)
}

/// Writes the build script, and gives its path.
fn build_script(krate: &Crate) -> Result<String> {
    let Some(Target { src_path, .. }) = krate.targets("custom-build").pop() else {
        return Ok("../../.cargo/day/build.rs".into());
    };
    let (source, own) = (text_of(&src_path), relative(&krate.folder, src_path));
    let source =
        regex(r"(?m)^[^/\n]*fn main\([^{]*\{").replace(&source, "$0\n    aoc_build::run();");
    let script = write_beside(krate, &own, &source)?;
    note(format!(
        "A crate has one build script, so {script} is a copy of {own} that also lists the \
         solvers. Edit that from now on, and have it print `cargo::rerun-if-changed` for each \
         file that it reads."
    ));
    Ok(script)
}

/// Writes an edited copy of the draft's file at `path`, such as `src/main_aoc.rs`. Gives its path.
pub fn write_beside(krate: &Crate, path: &str, source: &str) -> Result<String> {
    let copy = format!("{}_aoc.rs", path.trim_end_matches(".rs"));
    files::write(&krate.draft.join(&copy), source).map(|()| copy)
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
    let all = sources.iter().map(|source| text_of(source.join("Cargo.lock"))).join("\n\n");
    let (all, locked) = (all.replace('\r', ""), regex(LOCKED));
    let entries = locked.captures_iter(&all).map(|entry| entry.extract::<3>());
    let entries = entries.unique_by(|&(_, series)| series).map(|(entry, _)| entry);
    files::write(&folder.join("Cargo.lock"), format!("version = 4\n\n{}", entries.format("\n")))
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn lock(crates: &str) -> String {
        let entries = crates.split(' ').tuples().map(|(name, version)| {
            format!("[[package]]\nname = {name:?}\nversion = {version:?}\nsource = \"here\"\n")
        });
        format!("version = 4\n\n{}", entries.format("\n"))
    }

    #[test]
    fn a_project_keeps_the_versions_that_nothing_here_is_compatible_with() {
        let own = lock("a 1.2.0 b 0.8.2 b 0.16.1 c 0.0.2 d 2.0.1") + "\n[metadata]\nold = \"\"\n";
        let [here, project] =
            [lock("a 1.9.0 b 0.16.0 c 0.0.1"), own.replace('\n', "\r\n")].map(|text| {
                let folder = TempDir::new().unwrap();
                files::write(&folder.path().join("Cargo.lock"), text).unwrap();
                folder
            });
        merge_locks(here.path(), &[here.path(), project.path()]).unwrap();
        let expected = lock("a 1.9.0 b 0.16.0 c 0.0.1 b 0.8.2 c 0.0.2 d 2.0.1");
        assert_eq!(text_of(here.path().join("Cargo.lock")), expected);
    }
}
