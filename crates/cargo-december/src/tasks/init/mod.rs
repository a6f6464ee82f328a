//! The `init` task: makes a workspace that holds only the player's own work.
//!
//! It deletes and replaces nothing. So that a bad source leaves nothing behind, the workspace is
//! first made in a scratch folder.

mod source;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use aoc_common::text::printable;
use aoc_solve::{Scratch, command, files, tools};
use source::Source;
use walkdir::{DirEntry, WalkDir};

use crate::cli::Init;

const FILES: [(&str, &str); 8] = [
    ("Cargo.toml", include_str!("../../../templates/starter/Cargo.toml.in")),
    ("README.md", include_str!("../../../templates/starter/README.md.in")),
    (".gitignore", include_str!("../../../templates/starter/gitignore.in")),
    (".cargo/config.toml", include_str!("../../../templates/starter/config.toml.in")),
    (".vscode/settings.json", include_str!("../../../templates/starter/settings.json.in")),
    ("inputs/README.md", include_str!("../../../templates/starter/inputs.md.in")),
    // Cargo refuses a workspace with no member.
    ("crates/my-helpers/Cargo.toml", include_str!("../../../templates/starter/helpers.toml.in")),
    ("crates/my-helpers/src/lib.rs", include_str!("../../../templates/starter/helpers.rs.in")),
];
const WORKFLOW: (&str, &str) =
    (".github/workflows/days.yml", include_str!("../../../templates/starter/workflow.yml.in"));

pub fn run(Init { folder, source }: &Init) -> Result<()> {
    let source = source.as_deref().map_or_else(Source::of_this_program, Source::typed)?;
    let fill = |(name, text): (&'static str, &str)| {
        (
            name,
            text.replace("{install}", &source.install())
                .replace("{libraries}", &source.libraries()),
        )
    };
    let workflow = source.is_public().then_some(WORKFLOW);
    let texts = Vec::from_iter(FILES.into_iter().chain(workflow).map(fill));
    let write = |root: &Path| {
        texts.iter().try_for_each(|(name, text)| files::write(&root.join(name), text))
    };
    require_unused(folder, &texts)?;

    let scratch = Scratch::within(&env::temp_dir())?;
    write(scratch.path())?;
    let mut cargo = tools::cargo(Path::new("."));
    cargo.args(["generate-lockfile", "--manifest-path"]).arg(scratch.path().join("Cargo.toml"));
    tools::output(&mut cargo)
        .with_context(|| format!("cannot take the libraries from {source}"))?;

    write(folder)?;
    if !files::exists(&folder.join(".git")) {
        tools::output(tools::git(folder).arg("init"))?;
        // `--initial-branch` came only with Git 2.28.
        tools::output(tools::git(folder).args(["symbolic-ref", "HEAD", "refs/heads/main"]))?;
    }
    // Last, since it is what tells a whole workspace from a half-made one.
    files::write(&folder.join("Cargo.lock"), files::read(&scratch.path().join("Cargo.lock"))?)?;

    if workflow.is_none() {
        aoc_output::note(
            "note: it has no workflow, since GitHub could not fetch those libraries. For one, give \
             `--source` a public https:// address.",
        );
    }
    // A workspace of one's own has no xtask.
    let tool = if command() == "cargo xtask" { "cargo december" } else { command() };
    let install = if tool == command() { String::new() } else { source.install() + "\n  " };
    let shown = files::shown(folder);
    aoc_output::print(printable(&format!(
        "Made {shown}, a Git repository with its libraries from {source}. Next:\n\n  \
         {install}cd {}\n  {tool} start --watch",
        shell_words::quote(&shown)
    )))
}

/// The folder may be missing, or hold a Git repository and what an interrupted `init` has written.
fn require_unused(folder: &Path, texts: &[(&str, String)]) -> Result<()> {
    let shown = files::shown(folder);
    // It would lead somewhere else once its missing part was made.
    let is_astray = folder.ancestors().any(|path| path.ends_with("..") && !path.exists());
    ensure!(!is_astray, "cannot open {shown}: a folder before its `..` is missing");

    let is_work = |entry: &DirEntry| {
        entry.file_name() != ".git" && !entry.file_name().to_string_lossy().starts_with(".scratch-")
    };
    let is_ours = |file: &PathBuf| {
        let is_same = |text: &String| fs::read_to_string(file).is_ok_and(|found| found == *text);
        texts.iter().any(|(name, text)| folder.join(name) == *file && is_same(text))
    };
    let found = WalkDir::new(folder).into_iter().filter_entry(is_work).flatten();
    let mut found = found.map(DirEntry::into_path).filter(|path| !path.is_dir());
    match found.find(|file| !is_ours(file)) {
        Some(file) => {
            bail!("expected {shown} to be an empty folder, found {}", files::shown(&file))
        }
        None => Ok(()),
    }
}
