//! Tells the files that must not be published: inputs, puzzle texts and secrets.

use std::path::{Path, PathBuf};

use anyhow::Result;
use aoc_solve::inputs::verdicts::hash;
use aoc_solve::system::files;

use super::inputs::Input;
use super::project::Crate;
use super::read::{files_in, git_files, is_match, regex, relative, text_of};

/// Early versions of cargo-aoc kept the session token in the project, as `credentials.toml`.
pub const SECRET: &str =
    r"(?i)(\.env|(session|cookie|credential|token)[^/.]*(\.(txt|toml|json))?)$";

/// Few examples are longer, and few inputs that are worth hiding are shorter.
const LONGEST_EXAMPLE: usize = 2000;

/// Lists the draft's private files in its .gitignore. They come last, so no line undoes them.
pub fn ignore(Crate { folder, draft, name, .. }: &Crate, inputs: &[Input]) -> Result<()> {
    let (kept_there, list) = (kept_from_git(folder), draft.join(".gitignore"));
    for file in files_in(draft) {
        let (path, bytes) = (relative(draft, &file), files::read(&file)?);
        let hash = hash(&bytes);
        let is_private = inputs.iter().any(|input| input.hash == hash && !input.is_sample())
            || looks_like_an_input(&path, bytes.len())
            || kept_there.iter().any(|private| folder.join(&path).starts_with(private));
        if is_private && !bytes.is_empty() {
            let pattern = regex(r"[\[*?\\]").replace_all(&path, r"\$0");
            files::write(&list, format!("{}\n/{pattern}\n", text_of(&list).trim_end()))?;
            aoc_output::note(format!("Git ignores crates/{name}/{path}"));
        }
    }
    Ok(())
}

/// What the project keeps from the public: the files and folders that Git ignores there, and the
/// files that it passes through a filter, as git-crypt has it do. Those lie there decrypted.
pub fn kept_from_git(folder: &Path) -> Vec<PathBuf> {
    // With nothing tracked, the rules are those of a repository that the project only lies in.
    if git_files(folder, "ls-files -z").is_empty() {
        return Vec::new();
    }
    let ignored =
        git_files(folder, "ls-files -z --others --ignored --exclude-standard --directory");
    [ignored, git_files(folder, "ls-files -z --cached --others :(exclude,attr:!filter)")].concat()
}

/// Such as `data/day3.txt` or `src/inputs/03`, but not `src/day3.rs`, or a short `tests/day3.txt`.
pub fn looks_like_an_input(path: &str, length: usize) -> bool {
    let is_data = r"(?i)(^|/)[^./]+$|\.(txt|in|input|dat|csv|json)$|puzzles/.*\.md$";
    let is_of_a_day = r"(?i)input|(\b|_)(day|puzzle)s?([^a-z]|$)|(^|/)[a-z]{0,2}\d[^/]*$";
    is_match(is_data, path) && is_match(is_of_a_day, path) && !looks_like_an_example(path, length)
}

pub fn looks_like_an_example(path: &str, length: usize) -> bool {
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
