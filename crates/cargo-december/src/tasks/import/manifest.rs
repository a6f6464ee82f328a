//! Small readings and edits of a Cargo.toml, which keep its comments and its order.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, value};

use aoc_solve::system::files;

pub const AOC_RUNNER: [&str; 2] = ["aoc-runner", "aoc-runner-derive"];

pub fn read(file: &Path) -> Result<DocumentMut> {
    let text = String::from_utf8_lossy(&files::read(file)?).into_owned();
    text.parse().with_context(|| format!("{} is not TOML", files::shown(file)))
}

pub fn edit<T>(file: &Path, change: impl FnOnce(&mut DocumentMut) -> Result<T>) -> Result<T> {
    let mut manifest = read(file)?;
    let result = change(&mut manifest)?;
    files::write(file, manifest.to_string())?;
    Ok(result)
}

/// Every dependency of every kind and platform, with its key.
pub fn dependencies(manifest: &mut DocumentMut) -> Vec<(String, &mut Item)> {
    fn entries(item: &mut Item) -> Vec<(String, &mut Item)> {
        let entries = item.as_table_like_mut().into_iter().flat_map(TableLike::iter_mut);
        entries.map(|(key, entry)| (key.to_owned(), entry)).collect()
    }
    fn within(table: &mut Item) -> Vec<(String, &mut Item)> {
        let lists = entries(table).into_iter().flat_map(|(key, list)| match key.as_str() {
            "target" => entries(list).into_iter().flat_map(|(_, list)| within(list)).collect(),
            _ if key.ends_with("dependencies") => entries(list),
            _ => Vec::new(),
        });
        lists.collect()
    }
    within(manifest.as_item_mut())
}

/// The crate that a dependency stands for, which is its key unless it is renamed.
pub fn package_of<'a>(key: &'a str, dependency: &'a Item) -> &'a str {
    dependency.get("package").and_then(Item::as_str).unwrap_or(key)
}

pub fn needs(manifest: &mut DocumentMut, package: &str) -> bool {
    dependencies(manifest).iter().any(|(key, dependency)| package_of(key, dependency) == package)
}

pub fn inherits(setting: &Item) -> bool {
    setting.get("workspace").and_then(Item::as_bool) == Some(true)
}

/// What a workspace offers its members as `key` in `table`, such as `dependencies`.
pub fn shared<'a>(root: &'a DocumentMut, table: &str, key: &str) -> Option<&'a Item> {
    root.get("workspace")?.get(table)?.get(key)
}

/// A dependency as a table, even if it is written as a bare version.
pub fn spelt_out(dependency: &Item) -> InlineTable {
    let mut table = match dependency.clone().into_table() {
        Ok(table) => table.into_inline_table(),
        Err(version) => InlineTable::from_iter(version.as_str().map(|text| ("version", text))),
    };
    table.fmt();
    table
}

/// The table at `keys`, such as `lints.rust`, which is made if it is missing.
pub fn table<'a>(manifest: &'a mut DocumentMut, keys: &str) -> &'a mut Table {
    keys.split('.').fold(manifest.as_table_mut(), |table, key| {
        let item = table.entry(key).or_insert(Item::None);
        let mut inner = std::mem::take(item).into_table().unwrap_or_default();
        inner.set_implicit(true);
        item.or_insert(Item::Table(inner)).as_table_mut().expect("a table was just put there")
    })
}

/// The `[[bin]]`, `[[test]]`, `[[bench]]` or `[[example]]` entries, by `kind`.
pub fn targets<'a>(manifest: &'a mut DocumentMut, kind: &str) -> &'a mut ArrayOfTables {
    let item = manifest.entry(kind).or_insert(Item::None);
    let list = std::mem::take(item).into_array_of_tables().unwrap_or_default();
    let item = item.or_insert(Item::ArrayOfTables(list));
    item.as_array_of_tables_mut().expect("a list was just put there")
}

/// The entry of a target, which is made, with `path`, if Cargo has found the target by itself.
pub fn target<'a>(
    manifest: &'a mut DocumentMut,
    kind: &str,
    name: &str,
    path: &str,
) -> &'a mut Table {
    if targets(manifest, kind).is_empty() && manifest["package"]["edition"].as_str() == Some("2015")
    {
        // In that edition, one entry stops Cargo from looking for the others.
        let setting = format!("auto{kind}{}", if kind == "bench" { "es" } else { "s" });
        table(manifest, "package").entry(&setting).or_insert(value(true));
    }
    let list = targets(manifest, kind);
    let at = list.iter().position(|entry| entry.get("name").and_then(Item::as_str) == Some(name));
    let at = at.unwrap_or_else(|| {
        list.push(Table::from_iter([("name", name), ("path", path)]));
        list.len() - 1
    });
    list.get_mut(at).expect("the entry was found or added")
}

/// `path` as a manifest or a .gitignore spells it on every platform.
pub fn slashed(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")
}
