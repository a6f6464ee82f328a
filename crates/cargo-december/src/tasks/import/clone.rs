//! The layout of a clone of this repository, or of a workspace that `init` made. Its crates are
//! days already.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use aoc_output::UsageError;
use toml_edit::{DocumentMut, Item};

use super::inputs::{self, Input};
use super::krate::{Crate, Place};
use super::manifest::{inherits, shared};
use super::plan::{Layout, Plan};
use super::private::kept_from_git;
use super::project::Project;
use super::read::{git, git_files, regex, source_in, text_of};
use crate::cli::Import;
use aoc_solve::workspace::Workspace;

const LAYOUT: Layout = Layout { wire_up, is_foreign: false, keeps_broken: true, provided: TOOLING };

/// The crates that a clone has come with at any time, apart from the two days.
const TOOLING: &str = "^(aoc-(build|common|harness|output|page|records|solve|timer)|cargo-december|xtask(-page|-site|-watch)?)$";
const OUR_LINTS: &str = "^(missing_docs|unsafe_code|dbg_macro|undocumented_unsafe_blocks)$";
/// What is ours in inputs/, and Git's files: a `.gitignore` there would undo the workspace's.
const NOT_AN_INPUT: &str = r"^README\.md$|^samples/(2018/day9|2021/day21)\.|(^|/)\.git";

pub fn find(project: &Project, args: &Import) -> Result<Option<Plan>> {
    let is_clone = |folder: &&Path| text_of(folder.join("Cargo.toml")).contains("\naoc-harness = ");
    let mut roots = project.crates.iter().map(|krate| &*krate.root).chain([&*project.folder]);
    let Some(root) = roots.find(is_clone) else { return Ok(None) };
    ensure!(root == project.folder, "it is a part of {}: import the whole", root.display());
    ensure!(
        args.name.is_none(),
        UsageError("the days of a clone keep their names: drop `--name`".into())
    );

    let (days, stock) = (Workspace::around(root)?.solutions, stock_files(root).unwrap_or_default());
    let mut crates = project.crates.clone();
    crates.retain(|krate| {
        let is_edited = |file| !stock.contains(file) && krate.holds(file);
        let is_wanted = !krate.is_template() || project.files.iter().any(is_edited);
        krate.root == root && is_wanted && !is_ours(krate)
    });
    for krate in crates.iter_mut().filter(|krate| !krate.is_template()) {
        krate.dates.extend(days.iter().filter(|day| day.package == krate.name).map(|day| day.date));
    }

    let (mut inputs, hidden) =
        (inputs::read(&root.join("inputs"), NOT_AN_INPUT)?, kept_from_git(root));
    inputs.iter_mut().filter(|input| hidden.contains(&input.source)).for_each(Input::keep_private);
    Ok(Some(Plan { layout: LAYOUT, label: "clone".into(), crates, inputs, stock }))
}

fn is_ours(Crate { name, folder, .. }: &Crate) -> bool {
    // A player who has deleted a day of ours may have given its name to their own.
    let is_our_day = ["day09-marble", "day21-dirac"].contains(&name.as_str())
        && folder.join("src/bin").join(name).is_dir();
    is_our_day || regex(TOOLING).is_match(name)
}

/// The files that are as they came with the clone, which only its Git history can tell. Our last
/// commit is the last one by the history's first author that was not made in this clone.
fn stock_files(root: &Path) -> Result<Vec<PathBuf>> {
    let first = git(root, "log -1 --max-parents=0 --format=%ae")?;
    let tip = git(root, "merge-base HEAD origin/HEAD").unwrap_or("HEAD".into());
    let ours = git(root, &format!("rev-list -1 --fixed-strings --author=<{first}> {tip}"))?;
    // A workspace that `init` made has only the player's commits.
    git(root, &format!("cat-file -e {ours}:crates/aoc-harness"))?;
    let changed = git_files(root, &format!("diff -z --name-only --relative {ours}"));
    let mut files = git_files(root, &format!("ls-tree -z -r --name-only {ours}"));
    files.retain(|file| !changed.contains(file));
    Ok(files)
}

fn wire_up(krate: &mut Crate, _: &[Input]) -> Result<()> {
    if krate.is_template() {
        krate.note(match krate.place {
            Place::Taken => "Your xtask/template is left behind, as template/ here differs.",
            _ => "Your xtask/template is template/ here, and `new` makes days from it.",
        });
    }
    // It keeps the lints that the player gave the clone.
    if krate.draft.manifest.get("lints").is_some_and(inherits) {
        krate.draft.manifest.remove("lints");
        let root: DocumentMut = text_of(krate.root.join("Cargo.toml")).parse()?;
        for tool in ["rust", "clippy", "rustdoc"] {
            let lints = shared(&root, "lints", tool).and_then(Item::as_table_like);
            for (lint, level) in lints.iter().flat_map(|lints| lints.iter()) {
                if !regex(OUR_LINTS).is_match(lint) {
                    krate.set(&format!("lints.{tool}.{lint} = {level}"))?;
                }
            }
        }
    }
    if uses_extras(&source_in(&krate.folder)?) {
        krate.set(r#"dependencies.aoc-harness = { workspace = true, features = ["extras"] }"#)?;
    }
    Ok(())
}

/// Whether `source` may need what aoc-harness has only with its feature `extras`.
fn uses_extras(source: &str) -> bool {
    let usual = regex(r"aoc_harness::(main\(|(main|day|solvers|test_examples)!)");
    usual.replace_all(source, "").contains("aoc_harness")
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
