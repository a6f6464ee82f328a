//! The checkout and its days.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use aoc_harness::UsageError;
use itertools::Itertools;
use serde::Deserialize;
use toml_edit::DocumentMut;

use crate::date::Date;
use crate::{cargo, files};

pub struct Workspace {
    pub root: PathBuf,
    /// Where Cargo builds.
    pub target: PathBuf,
    pub inputs: PathBuf,
    /// In order of date.
    pub days: Vec<DayCrate>,
}

/// A package that has a `[package.metadata.aoc]` table.
#[derive(Clone)]
pub struct DayCrate {
    pub date: Date,
    pub name: String,
    pub folder: PathBuf,
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn current(inputs: Option<PathBuf>) -> Result<Self> {
        let mut workspace = Self::around(Path::new("."))?;
        workspace.inputs = inputs.unwrap_or(workspace.inputs);
        Ok(workspace)
    }

    pub fn around(folder: &Path) -> Result<Self> {
        let metadata = cargo::metadata(folder)?;
        let mut days = Vec::new();
        for package in metadata.packages {
            let Some(table) = package.metadata.get("aoc") else { continue };
            let date = read_date(table).with_context(|| {
                let manifest = files::shown(&package.manifest_path);
                format!("{manifest}: expected a year and a day in [package.metadata.aoc]")
            })?;
            let folder = package.manifest_path.with_file_name("");
            days.push(DayCrate { date, name: package.name, folder });
        }
        days.sort_by_key(|day| day.date);
        if let Some((a, b)) = days.iter().tuple_windows().find(|(a, b)| a.date == b.date) {
            bail!("{} and {} both say that they are {}", a.name, b.name, a.date);
        }
        let root = metadata.workspace_root;
        Ok(Self { inputs: root.join("inputs"), root, target: metadata.target_directory, days })
    }

    /// The crate that `9`, `2018/9` or `day09-marble` stands for.
    pub fn day(&self, spec: &str) -> Result<&DayCrate> {
        let date = if spec.contains('/') { Some(spec.parse::<Date>()?) } else { None };
        let number = spec.strip_prefix("day").unwrap_or(spec).parse();
        let fits = |day: &&DayCrate| {
            day.name == spec || Some(day.date) == date || number == Ok(day.date.day())
        };
        let named = |day: &DayCrate| format!("{} ({})", day.date, day.name);
        let problem = match self.days.iter().filter(fits).collect_vec()[..] {
            [day] => return Ok(day),
            [] => {
                format!("no day is `{spec}`: there are {}", self.days.iter().map(named).join(", "))
            }
            ref several => {
                let choices = several.iter().map(|day| named(day)).join(" and ");
                format!("`{spec}` fits {choices}: give the year too")
            }
        };
        bail!(UsageError(problem))
    }

    /// The crates that `specs` stand for, in order of date, or all of them if there are no specs.
    pub fn days(&self, specs: &[String]) -> Result<Vec<&DayCrate>> {
        let dates: Vec<_> =
            specs.iter().map(|spec| self.day(spec).map(|day| day.date)).try_collect()?;
        Ok(self.days.iter().filter(|day| dates.is_empty() || dates.contains(&day.date)).collect())
    }

    pub fn manifest_path(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    pub fn manifest(&self) -> Result<DocumentMut> {
        Ok(str::from_utf8(&files::read(&self.manifest_path())?)?.parse()?)
    }
}

fn read_date(table: &serde_json::Value) -> Result<Date> {
    #[derive(Deserialize)]
    struct Table {
        year: u16,
        day: u8,
    }

    let Table { year, day } = Table::deserialize(table)?;
    Date::new(year, day).map_err(|error| anyhow::anyhow!("{error}"))
}
