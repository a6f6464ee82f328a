//! Adds a crate to the workspace, such that an interruption at any point leaves it whole.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Value};

use aoc_solve::{Scratch, Workspace, files, tools};

/// The sole right to add crates, for as long as this lives.
pub struct Members<'a> {
    workspace: &'a Workspace,
    _lock: File,
}

impl<'a> Members<'a> {
    pub fn lock(workspace: &'a Workspace) -> Result<Self> {
        let lock = files::lock(&workspace.own_folder().join("members.lock"), Some("new crate"))?;
        let members = Self { workspace, _lock: lock };
        // A command that was killed while Cargo wrote may have left only the spare one whole.
        let (file, spare) = (workspace.root.join("Cargo.lock"), members.spare_lock_file());
        if let Ok(whole) = fs::read(&spare) {
            let is_cut = fs::read(&file).is_ok_and(|now| now.len() < whole.len());
            if is_cut { files::rename(&spare, &file) } else { fs::remove_file(spare) }?;
        }
        Ok(members)
    }

    pub fn folder(&self, name: &str) -> PathBuf {
        self.workspace.root.join("crates").join(name)
    }

    /// Makes `crates/<name>` from what `write` puts in the folder that it is given, or does nothing.
    /// That may also put versions in Cargo.lock.
    pub fn add(&self, name: &str, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let folder = self.folder(name);
        let shown = files::shown(&folder);
        ensure!(
            !files::exists(&folder),
            "{shown} exists already; choose another name, or delete it if another branch left it behind"
        );
        // A level too deep for Cargo to take half a crate for a broken member.
        let scratch = Scratch::within(&self.workspace.root.join("crates"))?;
        let draft = scratch.path().join(name);
        write(&draft)?;
        files::rename(&draft, &folder).with_context(|| format!("cannot make {shown}"))?;
        self.finish(name).map(drop).inspect_err(|_| _ = files::rename(&folder, &draft))
    }

    /// Does what is left to do for `crates/<name>`, and returns whether there was anything.
    pub fn finish(&self, name: &str) -> Result<bool> {
        let lock_file = || fs::read(self.workspace.root.join("Cargo.lock")).ok();
        let before = lock_file();
        self.update_lock_file()?;
        Ok(self.exclude_target(name)? || lock_file() != before)
    }

    /// Makes room for the crates that `cargo aoc` generates. Returns whether there was none.
    fn exclude_target(&self, name: &str) -> Result<bool> {
        let mut manifest: DocumentMut = super::manifest(self.workspace)?;
        let exclude =
            manifest["workspace"]["exclude"].or_insert(toml_edit::value(toml_edit::Array::new()));
        let exclude = exclude.as_array_mut().context("expected workspace.exclude to be a list")?;
        let target = format!("crates/{name}/target");
        if exclude.iter().any(|entry| entry.as_str() == Some(&target)) {
            return Ok(false);
        }
        exclude.push_formatted(Value::from(target).decorated("\n    ", ""));
        files::write(&self.workspace.manifest_path(), manifest.to_string())?;
        Ok(true)
    }

    /// Adds new members to Cargo.lock, and changes no versions.
    ///
    /// Cargo writes that file in place, where a full disk would cut it short. So a whole one is put
    /// aside first, to be renamed back unless Cargo finishes.
    fn update_lock_file(&self) -> Result<()> {
        let (file, spare) = (self.workspace.root.join("Cargo.lock"), self.spare_lock_file());
        let update = |flags: &[&str]| {
            if file.exists() {
                files::write(&spare, files::read(&file)?)?;
            }
            let mut cargo = tools::cargo(&self.workspace.root);
            let updated = tools::output(cargo.args(["update", "--workspace"]).args(flags));
            _ = if updated.is_ok() {
                fs::remove_file(&spare)
            } else {
                files::rename(&spare, &file)
            };
            updated
        };
        update(&["--offline"]).or_else(|_| update(&[])).map(drop)
    }

    /// Git ignores it, by its name.
    fn spare_lock_file(&self) -> PathBuf {
        self.workspace.root.join(".scratch-Cargo.lock")
    }
}
