//! Copies a project's files, and sees to it that Git takes no input and no secret among them.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use super::inputs::Inputs;
use super::manifest::slashed;
use super::project::{self, Package, Project};
use super::report::Report;
use super::walk::files_in;
use crate::system::files;

/// The workspace has its own, or the import writes them anew.
const REPLACED: [&str; 5] = ["Cargo.toml", "Cargo.lock", "rustfmt.toml", "clippy.toml", "target"];

/// Copies the files of `package` to `copy`, except for its manifest and the crates inside it.
pub fn package(
    project: &Project,
    package: &Package,
    copy: &Path,
    inputs: &Inputs,
    report: &mut Report,
) -> Result<()> {
    let from = &package.folder;
    let mut left_out = Vec::new();
    let found = files_in(from, &mut |path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_at_top = path.parent() == Some(from);
        if is_at_top && (name == "input" || REPLACED.iter().any(|old| path.ends_with(old))) {
            return false;
        }
        // A crate that is needed is copied in its own turn.
        if path.canonicalize().is_ok_and(|path| project.packages.iter().any(|it| it.folder == path))
        {
            return false;
        }
        if project::has_solvers(path) {
            let other = files::shown(path);
            report.needs_hand(format!("{other} has solvers of its own: import it by itself."));
        }
        if name == ".git-crypt" {
            report.needs_hand(
                "What git-crypt hid there is not hidden here: look before you commit.".into(),
            );
        }
        let is_apart = ["Cargo.toml", "CACHEDIR.TAG"].iter().any(|sign| path.join(sign).is_file());
        let is_hidden = name.starts_with('.') && name != ".gitignore";
        let is_wanted = path.exists()
            && !(is_apart || is_hidden || name.starts_with("rust-toolchain"))
            && !(path.is_file() && is_named_like_a_secret(&name));
        if !is_wanted && name != ".git" {
            left_out.push(path.to_owned());
        }
        is_wanted
    })?;
    report.left_out.extend(left_out.iter().flat_map(|path| path.strip_prefix(from)).map(slashed));

    let known = HashSet::<_>::from_iter(inputs.files().map(|(_, bytes)| bytes.trim_ascii()));
    let mut ignored = Vec::new();
    for file in found {
        let (source, target) = (from.join(&file), copy.join(&file));
        let bytes = files::read(&source)?;
        let is_copy = !bytes.trim_ascii().is_empty() && known.contains(bytes.trim_ascii());
        if is_copy || is_named_like_an_input(&slashed(&file)) {
            ignored.push(slashed(&file));
        }
        files::write(&target, bytes)?;
        // A script stays runnable, but a read-only original does not make a read-only copy.
        let permissions = fs::metadata(&source)?.permissions();
        if !permissions.readonly() {
            fs::set_permissions(&target, permissions)?;
        }
    }
    ignore(copy, &ignored)?;
    report.ignored.extend(ignored);
    Ok(())
}

/// Early versions of cargo-aoc kept the session token in the project, as `credentials.toml`.
fn is_named_like_a_secret(name: &str) -> bool {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
    ["txt", "toml", "json", "env"].contains(&extension)
        && ["session", "cookie", "credential", "token"].iter().any(|word| stem.contains(word))
}

/// Such as `data/day3.txt` or `src/inputs/03`, and neither `tests/day3.txt` nor `src/day3.rs`.
fn is_named_like_an_input(path: &str) -> bool {
    let path = path.to_lowercase();
    let name = path.rsplit('/').next().unwrap_or_default();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
    let number = stem.trim_start_matches("day").trim_start_matches(['-', '_']);
    ["txt", "in", "input", "dat", "csv", "json"].contains(&extension)
        && (path.contains("input") || number.parse::<u8>().is_ok())
        && !["example", "sample", "test"].iter().any(|word| path.contains(word))
}

/// Adds `inputs` to the .gitignore in `folder`. They come last, so no line of its own undoes them.
fn ignore(folder: &Path, inputs: &[String]) -> Result<()> {
    let file = folder.join(".gitignore");
    let old = if file.exists() { files::read(&file)? } else { Vec::new() };
    let escaped = |path: &String| path.replace('[', "\\[").replace('*', "\\*");
    let lines = inputs.iter().map(|path| format!("/{}\n", escaped(path))).join("");
    let heading = "# Your inputs, which the site asks you not to publish.";
    let gap = if old.is_empty() { "" } else { "\n" };
    files::write(&file, [old, format!("{gap}{heading}\n/input\n{lines}").into_bytes()].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_and_secrets_are_told_from_source_by_name() {
        for input in ["data/day3.txt", "src/inputs/03", "src/day03/input.txt", "7.in"] {
            assert!(is_named_like_an_input(input), "{input}");
        }
        for other in ["tests/day3.txt", "src/input.rs", "inputs/example3.txt", "LICENSE"] {
            assert!(!is_named_like_an_input(other), "{other}");
        }
        assert!(is_named_like_a_secret("session") && is_named_like_a_secret("aoc_cookie.txt"));
        assert!(!is_named_like_a_secret("token.rs") && !is_named_like_a_secret("tokens.pest"));
    }
}
