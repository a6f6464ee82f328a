//! Makes the imported crate, away from the workspace.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use toml_edit::{DocumentMut, InlineTable, Item, value};

use super::inputs::Inputs;
use super::manifest::{self, slashed};
use super::project::{Package, Project};
use super::report::Report;
use super::versions::Lock;
use super::{copy, wiring};
use crate::system::files;
use crate::workspace::date::Date;

/// What becomes of each of a project's packages, in their order.
pub struct Member {
    pub name: String,
    /// From the imported crate's folder.
    pub place: PathBuf,
}

pub struct Draft<'a> {
    pub project: &'a Project,
    pub members: Vec<Member>,
    pub inputs: &'a Inputs,
    pub own_lock: &'a Lock,
    pub workspace_lock: &'a Lock,
}

/// Settings that only a workspace's root may have, or that would hold back its other members.
const FOR_THE_ROOT: [&str; 5] = ["workspace", "profile", "patch", "replace", "lints"];
const FOR_THE_PACKAGE: [&str; 3] = ["workspace", "resolver", "rust-version"];

impl Member {
    /// The solvers' crate is called `name`. The others keep their names, unless they are `taken`.
    pub fn all(project: &Project, name: &str, taken: &[String]) -> Vec<Self> {
        let others = project.packages[1..].iter().map(|package| {
            let is_taken = package.name == name || taken.contains(&package.name);
            let outside = Path::new("shared").join(&package.name);
            let place = package.folder.strip_prefix(&project.solvers().folder).unwrap_or(&outside);
            let prefix = if is_taken { format!("{name}-") } else { String::new() };
            Self { name: prefix + &package.name, place: place.to_owned() }
        });
        [Self { name: name.to_owned(), place: PathBuf::new() }].into_iter().chain(others).collect()
    }
}

impl Draft<'_> {
    /// Makes the crate in `folder`, and gives the name of the binary that xtask is to run.
    pub fn write(&self, folder: &Path, report: &mut Report) -> Result<String> {
        let mut binary = String::new();
        for (package, member) in self.project.packages.iter().zip(&self.members) {
            let copy = folder.join(&member.place);
            copy::package(self.project, package, &copy, self.inputs, report)?;
            let mut manifest = self.member_manifest(package, member, report);
            if copy == folder {
                self.wire_up(folder, &mut manifest, report)?;
                binary = wiring::binary(folder, &mut manifest, &member.name, report)?;
            } else {
                report.crates.push(format!("{} ({})", member.name, slashed(&member.place)));
            }
            let settings = manifest::table(&mut manifest, "package.metadata.aoc");
            settings["year"] = value(i64::from(report.dates[0].year()));
            settings["imported"] = value(true);
            for tool in ["lints.clippy", "lints.rustdoc"] {
                manifest::table(&mut manifest, tool)["all"] = value("allow");
            }
            files::write(&copy.join("Cargo.toml"), manifest.to_string())?;
        }
        let config = "# Imported source keeps its own layout.\ndisable_all_formatting = true\n";
        files::write(&folder.join("rustfmt.toml"), config)?;
        Ok(binary)
    }

    fn member_manifest(
        &self,
        package: &Package,
        member: &Member,
        report: &mut Report,
    ) -> DocumentMut {
        let mut manifest = package.manifest.clone();
        manifest.retain(|key, _| !FOR_THE_ROOT.contains(&key));
        let settings = manifest::table(&mut manifest, "package");
        settings.retain(|key, _| !FOR_THE_PACKAGE.contains(&key));
        settings.entry("edition").or_insert(value("2015"));
        settings["publish"] = value(false);
        settings["name"] = value(&member.name);

        for (key, dependency) in manifest::dependencies(&mut manifest) {
            self.fit_dependency(&key, dependency, member, report);
        }
        if member.name != package.name {
            let (old, new) = (&package.name, &member.name);
            let library = manifest::table(&mut manifest, "lib");
            if member.place.as_os_str().is_empty() {
                // `cargo aoc` takes the library to be named like the package.
                library.remove("name");
                report
                    .changed(format!("A test or a binary that names {old} has to say {new} now."));
            } else {
                library.entry("name").or_insert(value(old.replace('-', "_")));
                report.changed(format!("The name {old} is taken, so that package is {new} here."));
            }
        }
        manifest
    }

    fn fit_dependency(&self, key: &str, dependency: &mut Item, of: &Member, report: &mut Report) {
        let name = manifest::package_of(key, dependency).to_owned();
        let mut table = manifest::spelt_out(dependency);
        let text = |key| table.get(key).and_then(|text| text.as_str()).map(str::to_owned);
        let (path, wanted) = (text("path"), text("version").unwrap_or_default());
        let mut local = self.project.packages.iter().zip(&self.members);

        if manifest::is_aoc_runner(key, dependency) {
            // The harness and `cargo aoc` speak to 0.3, which reads every attribute as 0.2 does.
            let is_current = wanted.trim_start_matches(['^', '=', '~', ' ']).starts_with("0.3");
            if !is_current || path.is_some() || table.contains_key("git") {
                report.changed("It uses aoc-runner 0.3 from crates.io, as every day does.".into());
            }
            table.retain(|key, _| key == "package");
            table.insert("version", "0.3".into());
        } else if let Some((_, member)) = local.find(|(package, _)| {
            path.as_ref().is_some_and(|path| package.folder == Path::new(path))
        }) {
            let up = PathBuf::from_iter(of.place.iter().map(|_| ".."));
            let path = slashed(&Path::new(".").join(up).join(&member.place));
            table.insert("path", path.trim_start_matches("./").into());
            if member.name != name {
                table.insert("package", member.name.as_str().into());
            }
        } else if let Some(version) = self.own_lock.fit(self.workspace_lock, &name, &wanted) {
            report.changed(format!("It asks for {name} `^{version}`, in place of `{wanted}`."));
            table.insert("version", version.into());
        } else {
            return;
        }
        table.fmt();
        *dependency = match table.get("version") {
            Some(version) if table.len() == 1 && !dependency.is_table() => value(version.clone()),
            _ if dependency.is_table() => Item::Table(table.into_table()),
            _ => value(table),
        };
    }

    fn wire_up(
        &self,
        folder: &Path,
        manifest: &mut DocumentMut,
        report: &mut Report,
    ) -> Result<()> {
        let original = files::shown(&self.project.solvers().folder);
        let library = wiring::library(folder, manifest, report).context(original.clone())?;
        // The player knows the files by where they came from.
        let solvers = aoc_build::solvers_in(&library).map_err(|error| {
            anyhow!(error.to_string().replace(&*folder.to_string_lossy(), &original))
        })?;
        let year = aoc_build::year_in(&library).context("expected a year")?;
        report.solvers = solvers.len();
        for day in aoc_build::days_in(&library) {
            report
                .dates
                .push(Date::new(year, day).map_err(|error| anyhow!("{original}: {error}"))?);
        }

        wiring::build_script(folder, manifest, report)?;
        let settings = manifest::table(manifest, "package.metadata.aoc");
        settings.clear();
        let tail =
            |&date: &Date| Some((format!("day{}", date.day()), self.inputs.crlf_tail(date)?));
        let crlf = InlineTable::from_iter(report.dates.iter().filter_map(tail));
        if !crlf.is_empty() {
            settings["crlf"] = value(crlf);
            report.changed(
                "Some inputs have Windows line ends. `crlf` in Cargo.toml lists their days, whose \
                 solvers go on getting those."
                    .into(),
            );
        }
        Ok(())
    }
}
