//! The `init` task: makes a workspace that holds only the player's own work.

mod source;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use source::Source;

use crate::cli::Init;
use aoc_output::{or_warn, warn};
use aoc_solve::system::command;
use aoc_solve::system::{files, tools};

const FILES: [(&str, &str); 9] = [
    ("Cargo.toml", include_str!("../../../templates/starter/Cargo.toml.in")),
    ("README.md", include_str!("../../../templates/starter/README.md.in")),
    (".gitignore", include_str!("../../../templates/starter/gitignore.in")),
    (".cargo/config.toml", include_str!("../../../templates/starter/config.toml.in")),
    (".github/workflows/days.yml", include_str!("../../../templates/starter/workflow.yml.in")),
    (".vscode/settings.json", include_str!("../../../templates/starter/settings.json.in")),
    ("inputs/README.md", include_str!("../../../templates/starter/inputs.md.in")),
    // Cargo refuses a workspace with no member.
    ("crates/my-helpers/Cargo.toml", include_str!("../../../templates/starter/helpers.toml.in")),
    ("crates/my-helpers/src/lib.rs", include_str!("../../../templates/starter/helpers.rs.in")),
];

pub fn run(Init { folder, source }: &Init) -> Result<()> {
    let shown = files::shown(folder);
    let is_new = !files::exists(folder);
    if !is_new {
        let mut entries = fs::read_dir(folder).with_context(|| format!("cannot open {shown}"))?;
        if let Some(entry) = entries.next().transpose()? {
            let name = entry.file_name();
            bail!("{shown}: expected an empty folder, found {} in it", name.display());
        }
    }
    let source = source.as_deref().map_or_else(Source::of_this_program, Source::typed)?;

    if let Err(error) = fill(folder, &source) {
        // It was empty, so all that is there is ours, and would stand in the way of another try.
        or_warn(clear(folder, is_new));
        return Err(error);
    }
    if source.is_local() {
        warn(format_args!(
            "the libraries come from {source}, which only this machine has. For the workflow to \
             run on GitHub, give `--source` a Git URL"
        ));
    }
    // A workspace of one's own has no xtask.
    let tool = if command() == "cargo xtask" { "cargo december" } else { command() };
    let install = if tool == command() { String::new() } else { source.install() + "\n  " };
    aoc_output::print(aoc_common::text::printable(&format!(
        "Made {shown}, a Git repository with its libraries from {source}. Next:\n\n  \
         {install}cd {}\n  {tool} start --watch",
        source::quoted(&shown)
    )))
}

fn fill(folder: &Path, source: &Source) -> Result<()> {
    for (file, text) in FILES {
        let text = text
            .replace("{install}", &source.install())
            .replace("{libraries}", &source.libraries())
            .replace("{patches}\n", &source.patches());
        files::write(&folder.join(file), text)?;
    }
    tools::output(tools::git(folder).args(["init", "--quiet", "--initial-branch=main"]))?;
    let locked = tools::output(tools::cargo(folder).arg("generate-lockfile"));
    locked.with_context(|| format!("cannot take the libraries from {source}"))?;
    Ok(())
}

fn clear(folder: &Path, is_new: bool) -> Result<()> {
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path = entry?.path();
        if path.is_dir() { fs::remove_dir_all(path)? } else { fs::remove_file(path)? }
    }
    if is_new && folder.exists() {
        fs::remove_dir(folder)?;
    }
    Ok(())
}
