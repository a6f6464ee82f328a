//! Copies a project's inputs to the workspace's, and keeps from Git what must not be published.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use aoc_solve::{Workspace, files, sha256, tools};

use super::read::{files_in, git_files, is_match, regex};

/// Early versions of cargo-aoc kept the session token in the project, as `credentials.toml`.
pub const SECRET: &str =
    r"(?i)(\.env|(session|cookie|credential|token)[^/.]*(\.(txt|toml|json))?)$";

/// Few examples are longer, and few inputs that are worth hiding are shorter.
const LONGEST_EXAMPLE: u64 = 2000;

/// An input, or a file that is kept with one.
pub struct Input {
    pub source: PathBuf,
    /// Where it goes, from the folder of inputs.
    pub path: String,
}

/// The files of a `folder` that is laid out like ours, apart from those that match `unwanted`.
pub fn read(folder: &Path, unwanted: &str) -> Vec<Input> {
    let (mut inputs, hidden) = (Vec::new(), kept_from_git(&folder.with_file_name("")));
    for (source, mut path) in files_in(folder) {
        if is_sample(&path) && hidden.iter().any(|it| source.starts_with(it)) {
            path.insert_str(0, "imported/");
        }
        if source.is_file() && !is_match(unwanted, &path) {
            inputs.push(Input { source, path });
        }
    }
    inputs
}

/// Adds each file to the workspace's inputs. One that differs from the file there goes beside it,
/// with `label` in its name.
pub fn place(inputs: &[Input], workspace: &Workspace, label: &str) -> Result<()> {
    // Samples belong in the workspace wherever the others are kept.
    let target = |path: &str, mark: &str| {
        let folder =
            if is_sample(path) { &workspace.root.join("inputs") } else { &workspace.inputs };
        folder.join(&*regex(r"\.|$").replace(path, format!("{mark}$0")))
    };
    for Input { source, path } in inputs {
        // A sample and its answers go together, or else each would be taken for the other's.
        let goes_with_it = |other: &&Input| {
            other.source == *source
                || is_sample(path) && other.path.split('.').next() == path.split('.').next()
        };
        let mut mark = String::new();
        while inputs.iter().filter(goes_with_it).any(|it| {
            let there = target(&it.path, &mark);
            files::exists(&there) && hash(&there) != hash(&it.source)
        }) {
            mark += &format!(".{label}");
        }
        let file = target(path, &mark);
        let shown = files::shown(&file);
        if !files::exists(&file) {
            ensure!(
                is_sample(path) || !git_would_take(workspace, &file)?,
                "{shown} would be committed: have .gitignore list it, as the site asks"
            );
            files::write(&file, files::read(source)?)?;
            aoc_output::note(format!("Saved {shown}"));
        }
    }
    Ok(())
}

/// The workspace commits these.
pub fn is_sample(path: &str) -> bool {
    path.starts_with("samples/")
}

/// The same whatever its line ends.
pub fn hash(file: &Path) -> Option<String> {
    Some(sha256(&files::read(file).ok()?))
}

/// False if there is no Git or no repository, and for a folder that is linked in from elsewhere:
/// people keep their inputs in a private repository.
fn git_would_take(workspace: &Workspace, file: &Path) -> Result<bool> {
    let mut git = tools::git(&workspace.root);
    git.args(["check-ignore", "--quiet", "--no-index"]).arg(std::path::absolute(file)?);
    Ok(git.output().is_ok_and(|output| output.status.code() == Some(1)))
}

/// What the project keeps from the public: the files and folders that Git ignores there, and the
/// files that it passes through a filter, as git-crypt has it do. Those lie there decrypted.
pub fn kept_from_git(folder: &Path) -> Vec<PathBuf> {
    // With nothing tracked, the rules are those of a repository that the project only lies in.
    if git_files(folder, "ls-files -z").is_empty() {
        return Vec::new();
    }
    [
        git_files(folder, "ls-files -z --others --ignored --exclude-standard --directory"),
        git_files(folder, "ls-files -z --cached --others :(exclude,attr:!filter)"),
    ]
    .concat()
}

/// Such as `data/day3.txt` or `src/inputs/03`, but not `src/day3.rs`, or a short `tests/day3.txt`.
pub fn looks_like_an_input(path: &str, length: u64) -> bool {
    let is_data = r"(?i)(^|/)[^./]+$|\.(txt|in|input|dat|csv|json)$|puzzles/.*\.md$";
    let is_of_a_day = r"(?i)input|(\b|_)(day|puzzle)s?([^a-z]|$)|(^|/)[a-z]{0,2}\d[^/]*$";
    is_match(is_data, path) && is_match(is_of_a_day, path) && !looks_like_an_example(path, length)
}

pub fn looks_like_an_example(path: &str, length: u64) -> bool {
    length <= LONGEST_EXAMPLE
        && is_match(r"(?i)(^|[^a-z])(example|sample|test|demo)s?([^a-z]|input|$)", path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_and_secrets_are_told_from_source_by_name() {
        let inputs = "data/day3.txt src/inputs/03 src/day03/input.txt 7.in contest/day3.txt \
            latest/input.txt resampled/3.txt d3.txt 2019-03.txt day03a.txt day3/data.txt \
            data/puzzles/03.md";
        for input in inputs.split(' ') {
            assert!(looks_like_an_input(input, 10), "{input}");
        }
        let others =
            "tests/day3.txt src/input.rs inputs/example3.txt day3_test.txt LICENSE .gitignore";
        for other in others.split(' ') {
            assert!(!looks_like_an_input(other, 10), "{other}");
        }
        assert!(looks_like_an_input("tests/day3.txt", 10_000));

        for secret in ["session", "aoc_cookie.txt", ".env", ".adventofcode.session"] {
            assert!(is_match(SECRET, secret), "{secret}");
        }
        assert!(!is_match(SECRET, "token.rs") && !is_match(SECRET, "tokens.pest"));
    }
}
