//! Imports the player's work from a clone of this repository. Its crates are days already, so they
//! are copied as they are, and only their manifests are fitted to the workspace.

mod ours;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use toml_edit::{Array, DocumentMut, Item, value};

use super::draft::{Draft, Member};
use super::inputs::Inputs;
use super::manifest::{self, slashed};
use super::project::{Package, Project};
use super::report::Report;
use super::trial::{self, Check};
use super::{copy, walk};
use crate::crates::members::Members;
use aoc_solve::system::files;
use aoc_solve::workspace::Workspace;

pub fn import(
    workspace: &Workspace,
    members: &Members,
    root: &Path,
    keep_broken: bool,
) -> Result<()> {
    let shown = files::shown(root);
    let mut report = Report::default();
    report.title = format!("Imported your work from {shown}.");
    let changed = ours::changed(root);
    let project =
        read(workspace, root, changed.contains(&ours::TEMPLATE)).with_context(|| shown.clone())?;
    let member = |it: &Package| {
        let place = it.folder.strip_prefix(root.join("crates")).unwrap_or(it.name.as_ref());
        Member { name: it.name.clone(), place: place.to_owned() }
    };
    let places = project.packages.iter().map(member).collect_vec();
    if let Some(Member { place, .. }) = places.iter().duplicates_by(|it| &it.place).next() {
        bail!("{shown}: two crates would be crates/{}; rename one", slashed(place));
    }
    let draft = Draft::new(workspace, &project, places, read_inputs(root, &changed)?)?;

    // The crates that a project brought along lie inside its folder, and go with it.
    let top = |member: &Member| slashed(&PathBuf::from_iter(member.place.iter().take(1)));
    let (mut names, mut clashes) = (Vec::new(), Vec::new());
    for (package, member) in project.packages.iter().zip(&draft.members) {
        if package.folder.ends_with(ours::TEMPLATE) {
            write(&draft, package, member, &draft.root().join("template"), &mut report)?;
            continue;
        }
        write(&draft, package, member, &draft.folder(&member.place), &mut report)?;
        names.push(top(member));
        if workspace.packages.iter().any(|it| it.name == member.name) {
            clashes.push(top(member));
        }
    }
    let names = names.iter().map(String::as_str).rev().unique().collect_vec();
    let is_free =
        |name: &&str| !files::exists(&members.folder(name)) && clashes.iter().all(|it| it != name);
    let (new, taken): (Vec<_>, Vec<_>) = names.into_iter().rev().partition(is_free);
    let (there, taken): (Vec<_>, Vec<_>) =
        taken.into_iter().partition(|it| is_same(&draft.folder(it), &members.folder(it)));
    report.crates = new.iter().map(|it| it.to_string()).sorted().collect();
    report.crates_there = there.iter().map(|it| it.to_string()).sorted().collect();

    if !new.is_empty() {
        try_out(&draft, &new, keep_broken, &mut report)?;
    }
    draft.bring(members, &new, "clone", &mut report)?;
    bring_template(&draft, &mut report)?;
    point_out_the_rest(&draft, &changed, &mut report)?;
    report.print()?;
    ensure!(
        taken.is_empty(),
        "left in the clone, because other code has the name here: {}. Any crate that needs one \
         uses the one here. To take the clone's, move this one away and import again",
        taken.join(", ")
    );
    Ok(())
}

/// The player's crates, among which an edited template counts.
fn read(workspace: &Workspace, root: &Path, with_template: bool) -> Result<Project> {
    let mut project = Project {
        packages: Vec::new(),
        root_manifest: manifest::read(&root.join("Cargo.toml"))?,
        root: root.to_owned(),
        ours: ours::packages(root),
        home: crate::crates::manifest(workspace)?,
    };
    for package in Workspace::around(root)?.packages {
        if !project.ours.contains(&&*package.name) && !package.folder().ends_with(ours::TEMPLATE) {
            project.add(&dunce::canonicalize(package.folder())?, &[])?;
        }
    }
    if with_template {
        project.add(&root.join(ours::TEMPLATE), &[])?;
    }
    Ok(project)
}

/// All that is in inputs/, apart from our README and our samples.
fn read_inputs(root: &Path, changed: &[&str]) -> Result<Inputs> {
    let ours = ours::SAMPLES.iter().filter(|sample| !changed.contains(sample));
    let ours =
        ours.flat_map(|it| ["txt", "answers.json"].map(|end| root.join(it).with_extension(end)));
    let ours = ours.chain([root.join("inputs/README.md")]).collect_vec();
    // The inputs may be a private repository. Its `.gitignore` would undo the workspace's.
    let is_gits =
        |path: &Path| path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b".git"));
    Inputs::read(&root.join("inputs"), |path| !is_gits(path) && ours.iter().all(|it| it != path))
}

fn write(
    draft: &Draft,
    package: &Package,
    member: &Member,
    to: &Path,
    report: &mut Report,
) -> Result<()> {
    let from = &package.folder;
    // A crate inside this one is copied in its own lock.
    let is_wanted = |path: &Path| {
        let is_built = walk::is_built(path)
            && (path.parent() == Some(from) || path.with_file_name("Cargo.toml").exists());
        !is_built && !path.ends_with(".git") && !draft.project.has(path)
    };
    let private = copy::folder(from, to, is_wanted, &draft.inputs, report)?;
    copy::ignore(to, &private)?;
    report.ignored.extend(private.iter().map(|it| format!("{}/{it}", slashed(&member.place))));

    let mut manifest = draft.manifest(package, member, report);
    if manifest.get("lints").is_some_and(manifest::inherits) {
        manifest["lints"] = own_lints(&draft.project.root_manifest);
    }
    if uses_extras(to) {
        for (key, dependency) in manifest::dependencies(&mut manifest) {
            if key == "aoc-harness" {
                let mut table = manifest::spelt_out(dependency);
                table.insert("features", Array::from_iter(["extras"]).into());
                *dependency = value(table);
            }
        }
    }
    files::write(&to.join("Cargo.toml"), manifest.to_string())
}

/// The lints of the clone's workspace, without those that it came with.
fn own_lints(root: &DocumentMut) -> Item {
    let mut own = DocumentMut::new();
    for tool in ["rust", "clippy", "rustdoc"] {
        let lints = manifest::shared(root, "lints", tool).and_then(Item::as_table_like);
        for (lint, level) in lints.into_iter().flat_map(|it| it.iter()) {
            if !ours::LINTS.contains(&(lint, level.as_str().unwrap_or_default())) {
                manifest::table(&mut own, &format!("lints.{tool}"))[lint] = level.clone();
            }
        }
    }
    own.remove("lints").unwrap_or_default()
}

/// Whether the source may need what aoc-harness has only with its feature `extras`.
fn uses_extras(folder: &Path) -> bool {
    const PLAIN: [&str; 4] = ["::main!", "::main(", "::day!", "::test_examples!"];
    let sources =
        files::below(folder).into_iter().filter(|it| it.extension().is_some_and(|it| it == "rs"));
    sources.flat_map(fs::read_to_string).any(|text| {
        let mut uses = text.split("aoc_harness").skip(1);
        uses.any(|rest| !PLAIN.iter().any(|it| rest.starts_with(it)))
    })
}

fn is_same(draft: &Path, here: &Path) -> bool {
    ours::fingerprint(draft) == ours::fingerprint(here)
}

/// A day that is half written comes along, as it is the player's work like any other.
fn try_out(draft: &Draft, new: &[&str], keep_broken: bool, report: &mut Report) -> Result<()> {
    aoc_output::note("Checking that the days compile here");
    let is_new = |path: &Path| new.iter().any(|name| path.starts_with(draft.folder(name)));
    let days = Workspace::around(draft.root())?.solutions;
    report.dates = days.iter().filter(|day| is_new(&day.folder)).map(|day| day.date).collect();

    let check = trial::run(draft, report, || Check::of(draft, &["--workspace", "--all-targets"]))?;
    let errors = check.events.iter().filter(|it| it.is_error() && is_new(&it.manifest_path));
    let broken = errors
        .filter_map(|it| it.manifest_path.parent()?.file_name())
        .map(|it| it.display().to_string());
    let broken = broken.sorted().dedup().join(", ");
    match &check.failure {
        Some(errors) if check.blames_a_dependency() && !keep_broken => bail!(
            "the days cannot be built here, so nothing was imported.\n\n{errors}\n\n\
             Mend the clone and import it again, or add `--keep-broken` to mend them here."
        ),
        Some(_) if check.blames_a_dependency() => {
            report.needs_hand("Not every day builds: `cargo check` says why.".into())
        }
        _ if broken.is_empty() => {}
        _ => report.needs_hand(format!(
            "These do not compile, and `cargo check --all-targets` says why: {broken}."
        )),
    }
    Ok(())
}

fn bring_template(draft: &Draft, report: &mut Report) -> Result<()> {
    let [from, to] = [draft.root(), &draft.workspace.root].map(|root| root.join("template"));
    if from.exists() && !files::exists(&to) {
        files::rename(&from, &to).context("cannot make template/")?;
        report
            .changed("Your xtask/template is template/ here, and `new` makes days from it.".into());
    } else if from.exists() && !is_same(&from, &to) {
        report.needs_hand("Your xtask/template is left behind, as template/ here differs.".into());
    }
    Ok(())
}

fn point_out_the_rest(draft: &Draft, changed: &[&str], report: &mut Report) -> Result<()> {
    let Project { root, root_manifest, packages, .. } = draft.project;
    let is_taken = |path: &&str| {
        *path == ours::TEMPLATE
            || ours::SAMPLES.contains(path)
            || draft.project.has(&root.join(path))
    };
    let changed = changed.iter().copied().filter(|it| !is_taken(it)).join(", ");
    if !changed.is_empty() {
        report.needs_hand(format!(
            "These came with the clone and have been changed, and the changes are left behind: \
             {changed}. Code that your days share can go in a crate of your own."
        ));
    }
    let tables: &[_] =
        if ours::has_other_profiles(root_manifest, packages) { &["profile"] } else { &[] };
    draft.point_out_settings(tables, &[], report);

    for entry in fs::read_dir(root)?.chain(fs::read_dir(root.join("crates")).into_iter().flatten())
    {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_known =
            ours::TOP.split(' ').contains(&&*name) || draft.project.ours.contains(&&*name);
        if !is_known
            && !name.starts_with('.')
            && !draft.project.has(&path)
            && ours::fingerprint(&path).is_some()
        {
            report.left_out.push(slashed(path.strip_prefix(root)?));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_day_that_goes_past_the_template_gets_the_extras() {
        let folder = tempfile::tempdir().unwrap();
        for (source, expected) in [
            ("aoc_harness::main!();", false),
            ("fn main() -> ExitCode { aoc_harness::main(aoc_harness::day!()) }", false),
            ("aoc_harness::main!(); use aoc_harness::chart;", true),
            ("use aoc_harness::{main_with, output};", true),
            ("use aoc_common::{parse, progress};", false),
        ] {
            files::write(&folder.path().join("src/main.rs"), source).unwrap();
            assert_eq!(uses_extras(folder.path()), expected, "{source}");
        }
    }
}
