//! Copies a crate's files, and sees to it that Git takes no input and no secret among them.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::inputs::Inputs;
use super::manifest::slashed;
use super::report::Report;
use super::walk::files_in;
use aoc_solve::system::{files, tools};

/// Few examples are longer, and few inputs that are worth hiding are shorter.
const LONGEST_EXAMPLE: usize = 2000;

/// Copies the files of `from` that `is_wanted` accepts to `to`. Gives those that Git is to ignore.
pub fn folder(
    from: &Path,
    to: &Path,
    is_wanted: impl FnMut(&Path) -> bool,
    inputs: &Inputs,
    report: &mut Report,
) -> Result<Vec<String>> {
    let (ignored_there, mut private) = (ignored_in(from), Vec::new());
    for file in files_in(from, is_wanted)? {
        let (source, target, path) = (from.join(&file), to.join(&file), slashed(&file));
        if !source.exists() {
            report.left_out.extend((path != "input").then_some(path));
            continue;
        }
        let bytes = files::read(&source)?;
        if inputs.has_text(&bytes)
            || file.ancestors().any(|it| ignored_there.contains(it))
            || looks_like_an_input(&path, bytes.len())
            || is_named_like_a_secret(&file)
        {
            private.push(path);
        }
        files::write(&target, bytes)?;
        // A script stays runnable, but a read-only original does not make a read-only copy.
        let permissions = fs::metadata(&source)?.permissions();
        if !permissions.readonly() {
            fs::set_permissions(&target, permissions)?;
        }
    }
    Ok(private)
}

/// Adds `paths` to the .gitignore in `folder`. They come last, so no line of its own undoes them.
pub fn ignore(folder: &Path, paths: &[String]) -> Result<()> {
    let file = folder.join(".gitignore");
    let old = if file.exists() { files::read(&file)? } else { Vec::new() };
    let escaped = |c: char| if "[*?\\".contains(c) { format!("\\{c}") } else { c.into() };
    let lines = paths.iter().map(|path| format!("/{}\n", path.chars().map(escaped).join("")));
    let lines = lines.collect_vec().concat();
    if lines.lines().all(|line| String::from_utf8_lossy(&old).lines().contains(&line)) {
        return Ok(());
    }
    let heading = "# Your inputs, which the site asks you not to publish, and other private files.";
    let gap = if old.is_empty() { "" } else { "\n" };
    files::write(&file, [old, format!("{gap}{heading}\n{lines}").into_bytes()].concat())
}

/// What Git keeps out of the project. The rules for it may lie above `folder`, and stay behind.
fn ignored_in(folder: &Path) -> HashSet<PathBuf> {
    let list =
        |flags: &[&str]| tools::output(tools::git(folder).args(["ls-files", "-z"]).args(flags));
    // With nothing tracked, the rules are those of a repository that the project only lies in.
    let is_tracked = list(&[]).is_ok_and(|files| !files.is_empty());
    let ignored =
        is_tracked.then(|| list(&["--others", "--ignored", "--exclude-standard", "--directory"]));
    ignored
        .and_then(Result::ok)
        .unwrap_or_default()
        .split_terminator('\0')
        .map(PathBuf::from)
        .collect()
}

/// Early versions of cargo-aoc kept the session token in the project, as `credentials.toml`.
pub fn is_named_like_a_secret(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, "txt"));
    let is_telling =
        ["session", "cookie", "credential", "token"].iter().any(|it| stem.contains(it));
    ["env", "session"].contains(&extension)
        || is_telling && ["txt", "toml", "json"].contains(&extension)
}

/// Such as `data/day3.txt` or `src/inputs/03`, but not `src/day3.rs`, or a short `tests/day3.txt`.
fn looks_like_an_input(path: &str, length: usize) -> bool {
    let path = path.to_lowercase();
    let name = path.rsplit('/').next().unwrap_or_default();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
    let is_between_words = |c: char| !c.is_alphabetic();
    let says = |wanted: &[&str]| {
        path.split(is_between_words).any(|word| wanted.contains(&word.trim_end_matches('s')))
    };
    let is_numbered = !stem.is_empty() && stem.split(is_between_words).all(|word| word.len() <= 2);
    ["txt", "in", "input", "dat", "csv", "json"].contains(&extension)
        && (path.contains("input") || says(&["day", "puzzle"]) || is_numbered)
        && !(says(&["example", "sample", "test"]) && length <= LONGEST_EXAMPLE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_and_secrets_are_told_from_source_by_name() {
        let inputs = "data/day3.txt src/inputs/03 src/day03/input.txt 7.in contest/day3.txt \
            latest/input.txt resampled/3.txt d3.txt 2019-03.txt day03a.txt day3/data.txt";
        for input in inputs.split(' ') {
            assert!(looks_like_an_input(input, 10), "{input}");
        }
        let others =
            "tests/day3.txt src/input.rs inputs/example3.txt day3_test.txt LICENSE .gitignore";
        for other in others.split(' ') {
            assert!(!looks_like_an_input(other, 10), "{other}");
        }
        assert!(looks_like_an_input("tests/day3.txt", 10_000));

        let is_secret = |name: &str| is_named_like_a_secret(name.as_ref());
        assert!(
            ["session", "aoc_cookie.txt", ".env", ".adventofcode.session"]
                .into_iter()
                .all(is_secret)
        );
        assert!(!is_secret("token.rs") && !is_secret("tokens.pest"));
    }
}
