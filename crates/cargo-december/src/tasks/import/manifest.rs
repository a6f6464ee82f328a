//! Fits a crate's Cargo.toml to the workspace. Cargo has worked out what the crate inherited.

use anyhow::Result;
use cargo_metadata::{Dependency, DependencyKind};
use percent_encoding::percent_decode_str;
use toml_edit::{DocumentMut, Item};

use super::krate::Crate;
use super::lock;
use super::plan::{Plan, fingerprint};
use super::read::{regex, text_of};

/// The tables that only a workspace's root may have, and those that are written anew.
const DROPPED_TABLES: &str = "^(workspace|profile|patch|replace|target)$|dependencies$";
/// These are about its old workspace, or name a file that stays there.
const DROPPED_SETTINGS: &str = "^(workspace|resolver|rust-version|readme|license-file)$";

/// Starts the draft's manifest, for a workspace whose own is `home`.
pub fn fit(krate: &mut Crate, plan: &Plan, home: &DocumentMut) -> Result<()> {
    let mut manifest: DocumentMut = text_of(&krate.package.manifest_path).parse()?;
    manifest.retain(|key, _| !regex(DROPPED_TABLES).is_match(key));
    let resolved = serde_json::to_value(&krate.package)?;
    if let Some(settings) = manifest["package"].as_table_mut() {
        settings.retain(|key, _| !regex(DROPPED_SETTINGS).is_match(key));
        for (key, setting) in settings.iter_mut() {
            let (old, new) = (&resolved[key.get()], shared(home, "package", &key));
            if inherits(setting) && new.and_then(Item::as_str).is_none_or(|new| old != new) {
                // A string or a list is the same in JSON and in TOML.
                *setting = old.to_string().parse().unwrap_or_default();
            }
        }
    }
    krate.draft.manifest = manifest;
    let (name, source) = (&krate.name, fingerprint(krate)?);
    krate.set(&format!("[package]\nname = {name:?}\nmetadata.import.source = {source:?}"))?;

    for dependency in krate.package.dependencies.clone() {
        let platform = dependency.target.as_ref().map(|cfg| format!("target.'{cfg}'."));
        let list = match dependency.kind {
            DependencyKind::Development => "dev-dependencies",
            DependencyKind::Build => "build-dependencies",
            _ => "dependencies",
        };
        let entry = entry(&dependency, krate, plan, home)?;
        krate.set(&format!("{}{list}.{entry}", platform.unwrap_or_default()))?;
    }
    Ok(())
}

/// The line that gives `krate` this dependency here.
fn entry(old: &Dependency, krate: &Crate, plan: &Plan, home: &DocumentMut) -> Result<String> {
    let local =
        plan.crates.iter().find(|it| old.path.as_ref().is_some_and(|path| it.folder == *path));
    let name = local.map_or(&old.name, |local| &local.name);
    let source = old.source.as_ref().map_or("", |source| &source.repr);
    let mut keys = Vec::new();
    if local.is_some() {
        keys.push(format!("path = \"../{name}\""));
    } else if regex(plan.layout.provided).is_match(name) {
        keys.push(provided_source(name, home));
    } else if let Some(git) = regex(r"^git\+([^?]+)(?:\?(\w+)=(.+))?").captures(source) {
        keys.push(format!("git = {:?}", &git[1]));
        if let Some(kind) = git.get(2) {
            let reference = percent_decode_str(&git[3]).decode_utf8()?;
            keys.push(format!("{} = {reference:?}", kind.as_str()));
        }
    } else {
        keys.push(format!("version = {:?}", lock::requirement(&krate.root, old)?));
        keys.extend(old.registry.iter().map(|index| format!("registry-index = {index:?}")));
    }
    let key = old.rename.as_ref().unwrap_or(&old.name);
    keys.extend((key != name).then(|| format!("package = {name:?}")));
    keys.extend((!old.features.is_empty()).then(|| format!("features = {:?}", old.features)));
    keys.extend((!old.uses_default_features).then(|| "default-features = false".into()));
    keys.extend(old.optional.then(|| "optional = true".into()));
    Ok(format!("{key} = {{ {} }}", keys.join(", ")))
}

fn provided_source(name: &str, home: &DocumentMut) -> String {
    match shared(home, "dependencies", "aoc-harness") {
        // The harness and `cargo aoc` speak to 0.3, which reads every attribute as 0.2 does.
        _ if name.starts_with("aoc-runner") => r#"version = "0.3""#.into(),
        // The crates that the workspace does not list come from where aoc-harness does.
        Some(harness) if shared(home, "dependencies", name).is_none() => {
            let keys = harness.to_string().replace("aoc-harness", name);
            regex("[{}]|, default-features = false").replace_all(&keys, "").trim().into()
        }
        _ => "workspace = true".into(),
    }
}

pub fn inherits(setting: &Item) -> bool {
    setting.get("workspace").is_some()
}

/// What a workspace offers its members as `key` in `table`, such as `dependencies`.
pub fn shared<'a>(root: &'a DocumentMut, table: &str, key: &str) -> Option<&'a Item> {
    root.get("workspace")?.get(table)?.get(key)
}
