//! Lets what the compiler says of an imported crate decide the last lines of its manifests, so
//! that it breaks no check of the whole workspace.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use toml_edit::{Array, value};

use super::wiring;
use crate::tasks::import::draft::Draft;
use crate::tasks::import::manifest::{self, slashed};
use crate::tasks::import::report::Report;
use crate::tasks::import::trial::{self, Check};
use crate::tasks::import::walk;
use aoc_solve::system::files;
use aoc_solve::system::messages::{Event, Target};

/// What a target asks for if a build of the whole workspace is to pass over it.
const SET_ASIDE: &str = "set-aside";

/// Gives the errors, if the `binary` that runs the solvers of `package` does not compile.
pub fn try_out(
    draft: &Draft,
    package: &str,
    binary: &str,
    report: &mut Report,
) -> Result<Option<String>> {
    let solvers = ["--package", package, "--bin", binary];
    if let Some(errors) = trial::run(draft, report, || check(draft, &solvers))?.failure {
        return Ok(Some(errors));
    }
    let everything = ["--workspace", "--all-targets"];
    set_aside_the_unfit(check(draft, &everything)?.events, binary, report)?;
    if check(draft, &everything)?.failure.is_some() {
        let command = format!("cargo check --all-targets -p {package}");
        report.needs_hand(format!("Its tests do not all compile: `{command}` says why."));
    }
    fs::remove_dir_all(draft.root().join("inputs"))?;
    // Where links are not allowed, the build script has made copies, which a clone lacks too.
    let shared = draft.folder(package).join("input");
    if !shared.is_symlink() && walk::is_built(&shared) {
        fs::remove_dir_all(shared)?;
    }
    if Check::of(draft, &solvers)?.failure.is_some() {
        report.needs_hand(
            "Its library includes an input, so it will not compile in a fresh clone or in CI, \
             which have none. Have the solver use the input that it is given."
                .into(),
        );
    }
    Ok(None)
}

/// Runs `cargo check`, and allows each lint that it meets. A lint can be an error that hides other
/// lints, as under `#![deny(warnings)]`, so it goes on until there is no new one.
fn check(draft: &Draft, targets: &[&str]) -> Result<Check> {
    let mut allowed = BTreeSet::new();
    loop {
        let (check, known) = (Check::of(draft, targets)?, allowed.len());
        for event in &check.events {
            if let Some(lint) = event.lint()
                && allowed.insert((event.manifest_path.clone(), lint.to_owned()))
            {
                manifest::edit(&event.manifest_path, |manifest| {
                    Ok(manifest::table(manifest, "lints.rust").insert(lint, value("allow")))
                })?;
            }
        }
        if allowed.len() == known || check.failure.is_none() {
            return Ok(check);
        }
    }
}

/// Sets aside each test, benchmark, example and binary that would break the workspace's checks.
fn set_aside_the_unfit(events: Vec<Event>, binary: &str, report: &mut Report) -> Result<()> {
    let mut by_cause = BTreeMap::<_, BTreeSet<_>>::new();
    for event in events.iter().filter(|event| event.target.kind != ["custom-build"]) {
        let Event { manifest_path, target, .. } = event;
        let is_library = !["bin", "test", "bench", "example"].contains(&&*target.kind[0]);
        let why = if !is_library && wiring::uses_aoc_main(&target.src_path) {
            "calling `aoc_main!`, which does not work in a workspace"
        } else if event.is_error() {
            "failing to compile"
        } else if names_an_input(target, is_library) {
            "naming a file in input/, which a fresh clone lacks"
        } else {
            continue;
        };
        if is_library || target.name != binary {
            let (what, way_back) = set_aside(manifest_path, target, is_library)?;
            by_cause.entry((why, way_back)).or_default().insert(what);
        }
    }
    for ((why, way_back), targets) in by_cause {
        let targets = targets.iter().join(", ");
        report.needs_hand(format!("Built only with {way_back}, for {why}: {targets}."));
    }
    Ok(())
}

/// For a library, this looks at every source file beside and below its root.
fn names_an_input(Target { src_path, .. }: &Target, is_library: bool) -> bool {
    let mut sources = if is_library {
        files::below(&src_path.with_file_name(""))
    } else {
        vec![src_path.clone()]
    };
    sources.retain(|file| file.extension().is_some_and(|end| end == "rs"));
    let names_one = |line: &str| {
        !line.trim_start().starts_with("//")
            && ["\"input/", "/input/"].iter().any(|s| line.contains(s))
    };
    sources.iter().flat_map(fs::read_to_string).any(|text| text.lines().any(names_one))
}

/// Keeps a target out of a build of the whole workspace. Gives what to call it, and how to get it.
fn set_aside(file: &Path, target: &Target, is_library: bool) -> Result<(String, String)> {
    let path =
        slashed(target.src_path.strip_prefix(file.with_file_name("")).unwrap_or(&target.src_path));
    manifest::edit(file, |manifest| {
        if is_library {
            let library = manifest::table(manifest, "lib");
            library["test"] = value(false);
            library["bench"] = value(false);
            let package = manifest["package"]["name"].as_str().unwrap_or_default();
            return Ok((
                format!("the tests under {path}"),
                format!("`cargo test -p {package} --lib`"),
            ));
        }
        let entry = manifest::target(manifest, &target.kind[0], &target.name, &path);
        entry["required-features"] = value(Array::from_iter([SET_ASIDE]));
        manifest::table(manifest, "features")[SET_ASIDE] = value(Array::new());
        Ok((path, format!("`--features {SET_ASIDE}`")))
    })
}
