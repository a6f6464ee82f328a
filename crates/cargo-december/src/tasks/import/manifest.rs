//! Fits a crate's Cargo.toml to the workspace. Cargo has worked out what the crate inherited.

use std::path::Path;

use anyhow::Result;
use aoc_solve::system::files;
use cargo_metadata::Dependency;
use toml_edit::{DocumentMut, Item};

use super::lock;
use super::plan::Plan;
use super::project::Crate;
use super::read::{is_match, regex, text_of};

/// The tables that only a workspace's root may have, and those that are written anew.
const DROPPED_TABLES: &str = "^(workspace|profile|patch|replace|target)$|dependencies$";
/// These are about its old workspace, or name a file that stays there.
const DROPPED_SETTINGS: &str = "^(workspace|resolver|rust-version|readme|license-file)$";
const DEFAULTS: &str = r", (features = \[\]|default-features = true|optional = false)";

/// Starts the draft's manifest, for a workspace whose own is `home`.
pub fn fit(krate: &Crate, plan: &Plan, home: &DocumentMut) -> Result<()> {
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
        let (name, source) = name_and_source(old, krate, plan, home)?;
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
    plan: &Plan,
    home: &DocumentMut,
) -> Result<(String, String)> {
    let is_it = |it: &&Crate| old.path.as_ref().is_some_and(|path| it.folder == *path);
    if let Some(Crate { name, .. }) = plan.crates.iter().find(is_it) {
        return Ok((name.clone(), format!(r#"path = "../{name}""#)));
    }
    let (name, url) = (&old.name, old.source.as_ref().map_or("", |source| &source.repr));
    let source = if is_match(plan.layout.provided, name) {
        provided_source(name, home)
    } else if let Some(url) = url.strip_prefix("git+") {
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let pins = form_urlencoded::parse(query.as_bytes());
        pins.fold(format!("git = {url:?}"), |keys, (kind, name)| {
            format!("{keys}, {kind} = {name:?}")
        })
    } else {
        let version = format!("version = {:?}", lock::requirement(&krate.root, old)?);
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
