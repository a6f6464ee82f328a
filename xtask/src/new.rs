//! The `new` task.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use aoc_harness::{UsageError, output};
use toml_edit::Value;

use crate::date::Date;
use crate::workspace::Workspace;
use crate::{cargo, files, inputs};

#[derive(clap::Args)]
pub struct Args {
    /// Such as 2022/1
    date: Date,
    /// A word or two for the crate's name, such as calories or rock-paper
    name: String,
}

const TEMPLATES: [(&str, &str); 8] = [
    ("Cargo.toml", include_str!("../templates/Cargo.toml.in")),
    ("build.rs", include_str!("../templates/build.rs.in")),
    ("src/lib.rs", include_str!("../templates/lib.rs.in")),
    ("src/main.rs", include_str!("../templates/main.rs.in")),
    ("tests/example.rs", include_str!("../templates/example.rs.in")),
    ("benches/solvers.rs", include_str!("../templates/solvers.rs.in")),
    ("example.txt", ""),
    ("example.answers.json", "{\n  \"format\": 1,\n  \"part1\": null,\n  \"part2\": null\n}\n"),
];

pub fn run(workspace: &Workspace, Args { date, name }: &Args) -> Result<()> {
    check_name(name)?;
    let package = format!("day{:02}-{name}", date.day());
    let folder = workspace.root.join("crates").join(&package);
    if let Some(day) = workspace.days.iter().find(|day| day.date == *date) {
        bail!("{date} has a crate already: {}", day.name);
    }
    ensure!(
        !files::exists(&folder),
        "{} exists already; choose another name, or delete it if another branch left it behind",
        files::shown(&folder)
    );

    // Drafted outside crates/, where Cargo would take half a crate for a broken member.
    let draft = tempfile::tempdir_in(&workspace.root).context("cannot write in the workspace")?;
    let drafted = draft.path().join(&package);
    write_crate(workspace, &drafted, &package, *date)?;
    let old_manifest = files::read(&workspace.manifest_path())?;
    let new_manifest = exclude_target(workspace, &package)?;

    fs::rename(&drafted, &folder)
        .with_context(|| format!("cannot make {}", files::shown(&folder)))?;
    let registered = files::write(&workspace.manifest_path(), new_manifest)
        .and_then(|()| cargo::update_lock_file(&workspace.root));
    if registered.is_err() {
        fs::rename(&folder, &drafted)?;
        files::write(&workspace.manifest_path(), old_manifest)?;
    }
    registered?;

    let shown = |file: &str| files::shown(&folder.join(file));
    output::print(format_args!(
        "Made {package}.\n\n  Solvers     {}\n  Example     {}\n  Its answers {}\n  Your input  {}\n\n\
         Run it with `cargo xtask run {date}`.",
        shown("src/lib.rs"),
        shown("example.txt"),
        shown("example.answers.json"),
        files::shown(&inputs::personal_path(workspace, *date)),
    ))
}

fn check_name(name: &str) -> Result<(), UsageError> {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    if name.len() <= 40 && name.split('-').all(is_word) {
        return Ok(());
    }
    let rule = "up to 40 lower-case letters and digits, with `-` between words";
    Err(UsageError(format!("expected a name of {rule}, found `{name}`")))
}

fn write_crate(workspace: &Workspace, folder: &Path, package: &str, date: Date) -> Result<()> {
    for (file, template) in TEMPLATES {
        let (always, part2) = template.split_once("{if part 2}\n").unwrap_or((template, ""));
        let (part2, rest) = part2.split_once("{end}\n").unwrap_or_default();
        let text = [always, if date.parts().contains(&2) { part2 } else { "" }, rest]
            .concat()
            .replace("{package}", package)
            .replace("{year}", &date.year().to_string())
            .replace("{day}", &date.day().to_string());
        files::write(&folder.join(file), text)?;
    }
    // A package can ship only the licence that lies inside it.
    let licence = workspace.root.join("LICENSE");
    if licence.exists() {
        files::write(&folder.join("LICENSE"), files::read(&licence)?)?;
    }
    Ok(())
}

/// The workspace's manifest, with room for the crates that `cargo aoc` generates.
fn exclude_target(workspace: &Workspace, package: &str) -> Result<String> {
    let mut manifest = workspace.manifest()?;
    let exclude =
        manifest["workspace"]["exclude"].or_insert(toml_edit::value(toml_edit::Array::new()));
    let exclude = exclude.as_array_mut().context("expected workspace.exclude to be a list")?;
    let target = format!("crates/{package}/target");
    if !exclude.iter().any(|entry| entry.as_str() == Some(&target)) {
        exclude.push_formatted(Value::from(target).decorated("\n    ", ""));
    }
    Ok(manifest.to_string())
}
