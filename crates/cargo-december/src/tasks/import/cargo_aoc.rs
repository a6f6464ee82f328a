//! The layout of cargo-aoc: solvers with `#[aoc]` attributes, and inputs in `input/`.
//!
//! No file of the player's is edited. Where one has to differ, an edited copy goes beside it.

use anyhow::{Context, Result, anyhow};
use cargo_metadata::Target;
use itertools::Itertools;

use super::inputs::{self, Input};
use super::krate::Crate;
use super::plan::{Layout, Plan};
use super::project::Project;
use super::read::{regex, source_in, text_of};
use super::wiring;
use crate::cli::Import;
use aoc_solve::workspace::date::Date;

const LAYOUT: Layout =
    Layout { wire_up, is_foreign: true, keeps_broken: false, provided: "^aoc-runner(-derive)?$" };

/// It does not compile without every input, and in a workspace it reads whichever crate's list of
/// solvers was written last.
const AOC_MAIN: &str = r"(?m)^([^/\n]*?)[\w:]*aoc_main!";
const NAMES_AN_INPUT: &str = r#"(?m)^[^/\n]*"([^"\n]*/)?input/"#;

pub fn find(project: &Project, args: &Import) -> Result<Option<Plan>> {
    let (mut crates, mut inputs) = (Vec::new(), Vec::new());
    for mut krate in project.crates.clone() {
        let Some(root) = solvers_root(&krate) else { continue };
        krate.dates = dates_in(&root).context(root.src_path)?;
        if let Some(name) = &args.name {
            krate.name =
                if crates.is_empty() { name.into() } else { format!("{name}-{}", krate.name) };
        }
        inputs.extend(inputs::read(&krate.folder.join("input"), r"^README\.md$|(^|/)\.")?);
        crates.push(krate);
    }
    inputs.iter_mut().for_each(Input::keep_private);
    let label = crates.first().map(|krate| krate.name.clone());
    Ok(label.map(|label| Plan { layout: LAYOUT, label, crates, inputs, stock: Vec::new() }))
}

/// The library or binary that has the solvers, or that is meant to.
fn solvers_root(krate: &Crate) -> Option<Target> {
    [krate.targets("lib"), krate.targets("bin")].concat().into_iter().find(|target| {
        let root = target.src_path.as_ref();
        !aoc_build::days_in(root).is_empty() || aoc_build::year_in(root).is_some()
    })
}

fn dates_in(target: &Target) -> Result<Vec<Date>> {
    let root = target.src_path.as_ref();
    let year = match regex(r"aoc_main!\W*year\W*(\d+)").captures(&text_of(root)) {
        Some(call) => call[1].parse()?,
        None => {
            aoc_build::solvers_in(root).map_err(|error| anyhow!("{error}"))?;
            aoc_build::year_in(root).context("expected a year")?
        }
    };
    let dates = aoc_build::days_in(root).into_iter().map(|day| Date::new(year, day));
    dates.try_collect().map_err(|error| anyhow!("{error}"))
}

fn wire_up(krate: &mut Crate, inputs: &[Input]) -> Result<()> {
    let Some(root) = solvers_root(krate).filter(|_| !krate.dates.is_empty()) else { return Ok(()) };
    // It may have had these from a crate that exports them, but what we add names them.
    krate.set("[dependencies]\naoc-runner = \"0.3\"\naoc-runner-derive = \"0.3\"")?;
    let (old, new) = (&krate.package.name, &krate.name);
    if old != new {
        krate.note(format!("A test or a binary that names {old} has to say {new} now."));
    }

    let (aoc_main, source) = (regex(AOC_MAIN), text_of(&root.src_path));
    if root.is_bin() || aoc_main.is_match(&source) {
        // The `use` lines may not have the other macro, so it is named in full.
        let source = aoc_main.replace(&source, "${1}aoc_runner_derive::aoc_lib!");
        let path = krate.relative(&root.src_path);
        let copy = wiring::add_library(krate, &path, &source)?;
        krate.note(format!(
            "Solvers have to be in a library, so {copy} is a copy of {path} that ends in \
             `aoc_lib!`. Edit that from now on."
        ));
    }
    let mut kept = krate.targets("bin");
    for binary in kept.extract_if(.., |binary| aoc_main.is_match(&text_of(&binary.src_path))) {
        let path = krate.relative(binary.src_path);
        krate.note(format!("{path} is no longer built: `run` does what `aoc_main!` did."));
    }
    wiring::add_harness(krate, &kept, inputs)?;

    let why = "naming a file in input/, which a fresh clone lacks";
    for target in [kept, krate.targets("test"), krate.targets("bench")].concat() {
        if regex(NAMES_AN_INPUT).is_match(&text_of(&target.src_path)) {
            wiring::set_aside(krate, &target, &krate.relative(&target.src_path), why)?;
        }
    }
    if regex(NAMES_AN_INPUT).is_match(&source_in(root.src_path.with_file_name("").as_ref())?) {
        krate.set("lib.test = false")?;
        krate.note(format!(
            "Its tests run only with `cargo test --lib`, for {why}. If a solver includes such a \
             file, it will not compile in a fresh clone or in CI."
        ));
    }
    Ok(())
}
