//! Makes the imported crates in a scratch workspace, and moves them to the real one at the end.

use std::cmp::Ordering::{Greater, Less};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use semver::{Version, VersionReq};
use toml_edit::{DocumentMut, InlineTable, Item, value};

use super::inputs::Inputs;
use super::manifest::{self, slashed};
use super::project::{Package, Project};
use super::report::Report;
use super::versions::Lock;
use super::walk;
use crate::crates::members::Members;
use aoc_solve::system::cleanup::Scratch;
use aoc_solve::system::files;
use aoc_solve::workspace::Workspace;

pub struct Draft<'a> {
    pub workspace: &'a Workspace,
    pub project: &'a Project,
    /// One for each of the project's packages, in their order.
    pub members: Vec<Member>,
    pub inputs: Inputs,
    pub own_lock: Lock,
    pub workspace_lock: Lock,
    scratch: Scratch,
}

/// What becomes of a package.
pub struct Member {
    pub name: String,
    /// Its folder, from crates/.
    pub place: PathBuf,
}

/// The keys that say where a dependency comes from.
const SOURCE: [&str; 6] = ["version", "path", "git", "branch", "tag", "rev"];

impl<'a> Draft<'a> {
    pub fn new(
        workspace: &'a Workspace,
        project: &'a Project,
        members: Vec<Member>,
        inputs: Inputs,
    ) -> Result<Self> {
        let scratch = Scratch::within(&workspace.root.join("crates"))?;
        crate::crates::write_copy_for(workspace, scratch.path(), "*")?;
        let (own_lock, workspace_lock) = (Lock::read(&project.root)?, Lock::read(&workspace.root)?);
        Ok(Self { workspace, project, members, inputs, own_lock, workspace_lock, scratch })
    }

    pub fn root(&self) -> &Path {
        self.scratch.path()
    }

    pub fn folder(&self, place: impl AsRef<Path>) -> PathBuf {
        self.root().join("crates").join(place)
    }

    /// The manifest of `package`, with the dependencies that it has as `member`.
    pub fn manifest(&self, package: &Package, member: &Member, report: &mut Report) -> DocumentMut {
        let mut manifest = package.manifest.clone();
        // Only a workspace's root may have these, or they would hold back its other members.
        manifest.retain(|key, _| !["workspace", "profile", "patch", "replace"].contains(&key));
        let settings = manifest::table(&mut manifest, "package");
        settings.retain(|key, _| !["workspace", "resolver", "rust-version"].contains(&key));

        for (key, dependency) in manifest::dependencies(&mut manifest) {
            let name = manifest::package_of(&key, dependency);
            let old = manifest::spelt_out(dependency);
            let Some(mut table) = self.fitted(name, old, member, report) else { continue };
            table.fmt();
            *dependency = match table.get("version") {
                _ if dependency.as_table().is_some_and(|it| !it.is_dotted()) => {
                    Item::Table(table.into_table())
                }
                Some(version) if table.len() == 1 => value(version.clone()),
                _ => value(table),
            };
        }
        manifest
    }

    /// A dependency on the crate `name` as the member `of` has it, unless that is as it was.
    fn fitted(
        &self,
        name: &str,
        mut table: InlineTable,
        of: &Member,
        report: &mut Report,
    ) -> Option<InlineTable> {
        let text = |key| table.get(key).and_then(|text| text.as_str()).map(str::to_owned);
        let (path, wanted) = (text("path"), text("version").unwrap_or_default());
        let mut local = self.project.packages.iter().zip(&self.members);
        let is_at_path =
            |it: &Package| path.as_ref().is_some_and(|path| it.folder == Path::new(path));

        if table.contains_key("workspace") {
            return None;
        } else if manifest::AOC_RUNNER.contains(&name) {
            // The harness and `cargo aoc` speak to 0.3, which reads every attribute as 0.2 does.
            let is_current =
                VersionReq::parse(&wanted).is_ok_and(|it| it.matches(&Version::new(0, 3, 0)));
            if !is_current || path.is_some() || table.contains_key("git") {
                report.changed("It uses aoc-runner 0.3 from crates.io, as every day does.".into());
            }
            table.retain(|key, _| key == "package");
            table.insert("version", "0.3".into());
        } else if self.project.ours.contains(&name) {
            table.retain(|key, _| !SOURCE.contains(&key));
            table.extend(self.source_of_ours(name, table.contains_key("package"))?);
        } else if let Some((_, member)) = local.find(|(package, _)| is_at_path(package)) {
            let common = of.place.iter().zip(&member.place).take_while(|(a, b)| a == b).count();
            let up = of.place.iter().skip(common).map(|_| "..".as_ref());
            let path = slashed(&PathBuf::from_iter(up.chain(member.place.iter().skip(common))));
            table.insert("path", if path.is_empty() { "." } else { &path }.into());
            if member.name != name {
                table.insert("package", member.name.as_str().into());
            }
        } else {
            let version = self.own_lock.fit(&self.workspace_lock, name, &wanted)?;
            report.changed(format!("It asks for {name} `^{version}`, in place of `{wanted}`."));
            table.insert("version", version.into());
        }
        Some(table)
    }

    /// Where our crate `name` comes from in this workspace, which is where aoc-harness does.
    fn source_of_ours(&self, name: &str, is_renamed: bool) -> Option<InlineTable> {
        let shared = |name| manifest::shared(&self.project.home, "dependencies", name);
        if shared(name).is_some() && !is_renamed {
            return Some(InlineTable::from_iter([("workspace", true)]));
        }
        let mut source = manifest::spelt_out(shared("aoc-harness")?);
        source.retain(|key, _| SOURCE.contains(&key));
        if let Some(path) = source.get_mut("path") {
            let (before, after) = path.as_str()?.rsplit_once("aoc-harness")?;
            let beside = self.workspace.root.join(format!("{before}{name}{after}"));
            *path = beside.to_string_lossy().as_ref().into();
        }
        Some(source)
    }

    /// Adds the inputs and the folders `names` to the real workspace, or else does nothing. `label`
    /// goes in the name of an input that differs from the workspace's.
    pub fn bring(
        &self,
        members: &Members,
        names: &[&str],
        label: &str,
        report: &mut Report,
    ) -> Result<()> {
        let (old, tried) = (&self.workspace_lock, Lock::read(self.root())?);
        let write = |parent: &Path| {
            for name in names {
                // What a build has made belongs to the scratch workspace.
                for made in ["input", "target"].map(|it| self.folder(name).join(it)) {
                    if files::exists(&made) && walk::is_built(&made) {
                        fs::remove_dir_all(made)?;
                    }
                }
                files::rename(&self.folder(name), &parent.join(name))
                    .context("cannot move the draft")?;
            }
            files::write(&self.workspace.root.join("Cargo.lock"), old.raised_to(&tried))
        };
        let mut finish = || {
            let new = Lock::read(&self.workspace.root)?;
            let [lowered, raised] = [Less, Greater].map(|way| old.moves_in(&new, way).join(", "));
            ensure!(
                lowered.is_empty(),
                "it would take {lowered} for every day; update its dependencies"
            );
            if !raised.is_empty() {
                report.changed(format!("Cargo.lock takes {raised}, for every day."));
            }
            self.workspace.reread()?;
            self.inputs.place(self.workspace, label, report)
        };
        if names.is_empty() { finish() } else { members.add_if(names, write, finish) }?;

        let rivals = self.workspace.solutions.iter().filter(|day| report.dates.contains(&day.date));
        for (package, days) in
            rivals.into_group_map_by(|day| &day.package).into_iter().sorted_by_key(|it| it.0)
        {
            let dates = days.iter().map(|day| day.date).join(", ");
            report
                .changed(format!("{package} solves {dates} too. Both run, and check each other."));
        }
        Ok(())
    }

    /// Names the settings that only a workspace's root can have, and the files that do the same.
    pub fn point_out_settings(&self, tables: &[&str], files: &[&str], report: &mut Report) {
        let Project { root, root_manifest, packages, .. } = self.project;
        let folders = || packages.last().map(|it| &it.folder).into_iter().chain([root]);
        let tables =
            tables.iter().chain(&["patch", "replace"]).filter(|it| root_manifest.contains_key(it));
        let files = files.iter().chain(&["rust-toolchain", "rust-toolchain.toml"]);
        let files = files.filter(|name| folders().any(|folder| folder.join(name).exists()));
        let lost =
            tables.map(|it| format!("[{it}]")).chain(files.map(|it| it.to_string())).join(", ");
        if !lost.is_empty() {
            report.needs_hand(format!(
                "Left behind, as here it would apply to every day: {lost}. Copy what you need to \
                 the workspace's root."
            ));
        }
    }
}
