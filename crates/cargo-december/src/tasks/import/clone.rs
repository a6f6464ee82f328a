//! The layout of a clone of this repository, or of a workspace that `init` made. Its crates are
//! days already.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use aoc_output::{UsageError, print};
use aoc_solve::system::files;
use aoc_solve::workspace::Workspace;

use super::inputs::{self, Input};
use super::plan::{Layout, Plan};
use super::project::{Crate, Project};
use super::read::{git, git_files, is_match, regex, source_in, text_of};
use super::{manifest::set, private};
use crate::cli::Import;

/// The crates that a clone has come with at any time, apart from the two days.
const TOOLING: &str = "^(aoc-(build|common|harness|macros|output|page|records|solve|timer|web)\
    |cargo-december|xtask(-page|-site|-watch)?)$";
/// What is ours in inputs/, and Git's files: a `.gitignore` there would undo the workspace's.
const NOT_AN_INPUT: &str = r"^README\.md$|^samples/(2018/day9|2021/day21)\.|(^|/)\.git";

pub fn find(project: &Project, args: &Import) -> Result<Option<Plan>> {
    let is_clone = |folder: &&Path| text_of(folder.join("Cargo.toml")).contains("\naoc-harness = ");
    let Some(root) = project.folder.ancestors().filter(is_clone).last() else { return Ok(None) };
    ensure!(root == project.folder, "it is a part of {}: import the whole", root.display());
    ensure!(
        args.name.is_none(),
        UsageError("the days of a clone keep their names: drop `--name`".into())
    );

    let (mut crates, settled) = (project.crates.clone(), stock_files(root).unwrap_or_default());
    crates.retain(|krate| {
        let is_edited = |file| !settled.contains(file) && krate.holds(file);
        let is_wanted = !krate.is_template() || project.files.iter().any(is_edited);
        krate.root == root && is_wanted && !is_ours(krate)
    });
    for day in Workspace::around(root)?.solutions {
        if let Some(krate) =
            crates.iter_mut().find(|it| it.name == day.package && !it.is_template())
        {
            krate.days.entry(day.date).or_default();
        }
    }
    let hidden = private::kept_from_git(root);
    let inputs = inputs::read(&root.join("inputs"), NOT_AN_INPUT, |file| hidden.contains(file))?;
    let layout = Layout { wire_up, is_foreign: false, keeps_broken: true, provided: TOOLING };
    Ok(Some(Plan { layout, label: "clone".into(), crates, inputs, settled }))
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

fn wire_up(krate: &mut Crate, _: &[Input]) -> Result<()> {
    if uses_extras(&source_in(&krate.folder)) {
        set(
            &krate.draft,
            r#"dependencies.aoc-harness = { workspace = true, features = ["extras"] }"#,
        )?;
    }
    Ok(())
}

/// Whether `source` may need what aoc-harness has only with its feature `extras`.
fn uses_extras(source: &str) -> bool {
    let usual = regex(r"aoc_harness::(main\(|(main|day|solvers|test_examples)!)");
    usual.replace_all(source, "").contains("aoc_harness")
}

/// Makes `draft` the template of the workspace at `root`, unless that has one.
pub fn bring_template(draft: &Path, root: &Path) -> Result<()> {
    let template = root.join("template");
    if template.exists() {
        return print("There is a template/ here already, so xtask/template does not replace it.");
    }
    // A template is written in the workspace's style.
    set(root, r#"workspace.metadata.aoc.style = "aoc-runner""#)?;
    files::rename(draft, &template)?;
    print("Your xtask/template is template/ here, and `new` makes days from it.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_day_that_goes_past_the_template_gets_the_extras() {
        for (source, expected) in [
            ("aoc_harness::main!();", false),
            ("fn main() -> ExitCode { aoc_harness::main(aoc_harness::day!()) }", false),
            ("aoc_harness::main!(); use aoc_harness::chart;", true),
            ("use aoc_harness::{main_with, output};", true),
            ("use aoc_common::{parse, progress};", false),
        ] {
            assert_eq!(uses_extras(source), expected, "{source}");
        }
    }
}
