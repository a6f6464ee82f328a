//! The layout of a clone of this repository, or of a workspace that `init` made. Its crates are
//! days already.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use aoc_output::print;

use super::project::{Crate, Layout, Project};
use super::read::{git, git_files, is_match, text_of};
use super::{inputs, manifest};

pub const LAYOUT: Layout = Layout {
    find,
    wire_up: |_, _| Ok(()),
    is_foreign: false,
    keeps_broken: true,
    provided: TOOLING,
};

/// The crates that a clone has come with at any time, apart from the two days.
const TOOLING: &str = "^(aoc-(build|common|harness|macros|output|page|records|solve|timer|web)\
    |cargo-december|xtask(-page|-site|-watch)?)$";
/// What is ours in inputs/, and Git's files: a `.gitignore` there would undo the workspace's.
const NOT_AN_INPUT: &str = r"^README\.md$|^samples/(2018/day9|2021/day21)\.|(^|/)\.git";

fn find(project: &mut Project) -> Result<bool> {
    let is_clone = |folder: &&Path| text_of(folder.join("Cargo.toml")).contains("\naoc-harness = ");
    let Some(root) = project.folder.ancestors().filter(is_clone).last() else { return Ok(false) };
    ensure!(root == project.folder, "it is a part of {}: import the whole", root.display());
    project.label = "clone".into();
    project.settled = stock_files(root).unwrap_or_default();
    project.inputs = inputs::read(&root.join("inputs"), NOT_AN_INPUT);
    project.crates.retain(|krate| {
        let is_edited = |(file, _): &_| !project.settled.contains(file) && krate.holds(file);
        let is_wanted = !krate.is_template() || project.files.iter().any(is_edited);
        krate.root == root && is_wanted && !is_ours(krate)
    });
    Ok(true)
}

fn is_ours(Crate { name, folder, .. }: &Crate) -> bool {
    // A player who has deleted a day of ours may have given its name to their own.
    is_match("^(day09-marble|day21-dirac)$", name) && folder.join("src/bin").join(name).is_dir()
        || is_match(TOOLING, name)
}

/// The files that are as they came with the clone, which only its Git history can tell. Our last
/// commit is the last one by the history's first author that was not made in this clone.
fn stock_files(root: &Path) -> Option<Vec<PathBuf>> {
    let first = git(root, "log -1 --max-parents=0 --format=%ae")?;
    let tip = git(root, "merge-base HEAD origin/HEAD").unwrap_or("HEAD".into());
    let ours = git(root, &format!("rev-list -1 --fixed-strings --author=<{first}> {tip}"))?;
    // A workspace that `init` made has only the player's commits.
    git(root, &format!("cat-file -e {ours}:crates/aoc-harness"))?;
    let changed = git_files(root, &format!("diff -z --name-only --relative {ours}"));
    let mut files = git_files(root, &format!("ls-tree -z -r --name-only {ours}"));
    files.retain(|file| !changed.contains(file));
    Some(files)
}

/// Makes `draft` the template of the workspace at `root`, unless that has one.
pub fn bring_template(draft: &Path, root: &Path) -> Result<()> {
    let template = root.join("template");
    if template.exists() {
        return print("There is a template/ here already, so xtask/template does not replace it.");
    }
    // A template is written in the workspace's style.
    manifest::set(root, r#"workspace.metadata.aoc.style = "aoc-runner""#)?;
    aoc_solve::files::rename(draft, &template)?;
    print("Your xtask/template is template/ here, and `new` makes days from it.")
}
