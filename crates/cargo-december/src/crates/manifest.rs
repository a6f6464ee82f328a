//! The workspace's own `Cargo.toml`.

use std::path::Path;

use anyhow::Result;
use toml_edit::visit_mut::VisitMut;
use toml_edit::{Array, DocumentMut, Item, KeyMut, value};

use aoc_solve::{Workspace, files};

pub fn manifest(workspace: &Workspace) -> Result<DocumentMut> {
    Ok(files::read_text(&workspace.manifest_path())?.parse()?)
}

/// Makes `root` a workspace with our settings and versions, whose one member is
/// `crates/<package>`. A crate can be built there without joining the real one.
pub fn write_copy_for(workspace: &Workspace, root: &Path, package: &str) -> Result<()> {
    struct Absolute<'a>(&'a Path);
    impl VisitMut for Absolute<'_> {
        fn visit_table_like_kv_mut(&mut self, key: KeyMut, item: &mut Item) {
            match item.as_str().filter(|_| key == "path").map(|path| self.0.join(path)) {
                Some(path) => *item = value(&*path.to_string_lossy()),
                None => self.visit_item_mut(item),
            }
        }
    }

    let mut manifest = manifest(workspace)?;
    Absolute(&workspace.root).visit_document_mut(&mut manifest);
    let members = Array::from_iter([format!("crates/{package}")]);
    manifest["workspace"]["members"] = value(members);
    manifest["workspace"]["default-members"] = Item::None;
    files::write(&root.join("Cargo.toml"), manifest.to_string())?;
    let lock = workspace.root.join("Cargo.lock");
    if lock.exists() {
        files::write(&root.join("Cargo.lock"), files::read(&lock)?)?;
    }
    Ok(())
}
