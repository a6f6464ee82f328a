//! Copies a crate's files, and sees to it that Git takes no input and no secret among them.

use std::fs;

use anyhow::Result;

use super::inputs::Input;
use super::krate::Crate;
use super::private;
use super::read::{files_in, is_hidden, regex, relative, text_of};
use aoc_solve::inputs::verdicts::hash;
use aoc_solve::system::files;

/// The workspace has its own.
const REPLACED: &str = r"^(Cargo\.lock|clippy\.toml|rust-toolchain(\.toml)?)$";

/// Copies the crate to its draft, apart from the crates inside it and the inputs for `cargo aoc`.
pub fn files(krate: &mut Crate, inputs: &[Input]) -> Result<()> {
    for source in files_in(&krate.folder)? {
        let path = krate.relative(&source);
        if regex(REPLACED).is_match(&path)
            || is_hidden(path.trim_end_matches(".gitignore"))
            || private::is_named_like_a_secret(&path)
            || path.starts_with("input/") && inputs.iter().any(|input| input.source == source)
            || !(source.is_file() && krate.holds(&source))
        {
            continue;
        }
        let target = krate.draft.folder.join(path);
        files::write(&target, files::read(&source)?)?;
        // A script stays runnable, but a read-only original does not make a read-only copy.
        let permissions = source.metadata()?.permissions();
        if !permissions.readonly() {
            fs::set_permissions(target, permissions)?;
        }
        krate.draft.copied.push(source);
    }
    Ok(())
}

/// Lists the draft's private files in its .gitignore. They come last, so no line undoes them.
pub fn ignore_private(Crate { folder, draft, .. }: &mut Crate, inputs: &[Input]) -> Result<()> {
    let (kept_there, list) = (private::kept_from_git(folder), draft.folder.join(".gitignore"));
    for file in files_in(&draft.folder)? {
        let (path, bytes) = (relative(&draft.folder, &file), files::read(&file)?);
        let hash = hash(&bytes);
        let is_private = inputs.iter().any(|input| input.hash == hash && !input.is_sample())
            || private::looks_like_an_input(&path, bytes.len())
            || kept_there.iter().any(|private| folder.join(&path).starts_with(private));
        if is_private && !bytes.is_empty() {
            let pattern = regex(r"[\[*?\\]").replace_all(&path, r"\$0");
            files::write(&list, format!("{}\n/{pattern}\n", text_of(&list).trim_end()))?;
            draft.ignored.push(path);
        }
    }
    Ok(())
}
