//! The layout of cargo-aoc: solvers with `#[aoc]` attributes, and inputs in `input/`.
//!
//! No file of the player's is edited. Where one has to differ, an edited copy goes beside it.

use anyhow::{Context, Result, anyhow};
use aoc_build::days_in;
use aoc_output::note;
use aoc_solve::Date;
use cargo_metadata::Target;

use super::inputs::{self, Input};
use super::manifest::{self, set};
use super::project::{Crate, Layout, Project};
use super::read::{capture, is_match, regex, relative, source_in, text_of};

pub const LAYOUT: Layout = Layout {
    find,
    wire_up,
    is_foreign: true,
    keeps_broken: false,
    provided: "^aoc-runner(-derive)?$",
};

/// It does not compile without every input, and in a workspace it reads whichever crate's list of
/// solvers was written last.
const AOC_MAIN: &str = r"(?m)^([^/\n]*?)[\w:]*aoc_main!";
const YEAR: &str = r"(?m)^[^/\n]*aoc_(?:main|lib)!\W*year\W*(\d+)";
const NAMES_AN_INPUT: &str = r#"(?m)^[^/\n]*"([^"\n]*/)?input/"#;

fn find(project: &mut Project) -> Result<bool> {
    for krate in &mut project.crates {
        let Some(Target { src_path: root, .. }) = solvers_root(krate) else { continue };
        let source = text_of(&root);
        let year =
            capture(YEAR, &source).context(format!("{root}: expected a year in `aoc_lib!`"))?;
        for day in days_in(root.as_ref()) {
            krate
                .days
                .entry(Date::new(year.parse()?, day).map_err(|error| anyhow!("{root}: {error}"))?)
                .or_default();
        }
        project.inputs.extend(inputs::read(&krate.folder.join("input"), r"^README\.md$|(^|/)\."));
        project.label = krate.name.clone();
    }
    Ok(project.has_days())
}

/// The library or binary that has the solvers.
fn solvers_root(krate: &Crate) -> Option<Target> {
    krate.targets("lib|bin").into_iter().find(|it| !days_in(it.src_path.as_ref()).is_empty())
}

fn wire_up(krate: &Crate, inputs: &[Input]) -> Result<()> {
    let Crate { package, name, folder, draft, .. } = krate;
    let root = solvers_root(krate).context("expected solvers")?;
    // It may have had these from a crate that exports them, but what we add names them.
    set(draft, "[dependencies]\naoc-runner = \"0.3\"\naoc-runner-derive = \"0.3\"")?;
    if package.name != name {
        note(format!("A test or a binary that names {} has to say {name} now.", package.name));
    }

    let (source, path) = (text_of(&root.src_path), relative(folder, &root.src_path));
    if root.is_bin() || is_match(AOC_MAIN, &source) {
        // The `use` lines may not have the other macro, so it is named in full.
        let source = regex(AOC_MAIN).replace(&source, "${1}aoc_runner_derive::aoc_lib!");
        let copy = manifest::write_beside(krate, &path, &source)?;
        set(draft, &format!("lib.path = {copy:?}"))?;
        note(format!(
            "Solvers have to be in a library, so {copy} is a copy of {path} that ends in \
             `aoc_lib!`. Edit that from now on."
        ));
    }
    let mut kept = krate.targets("bin");
    for binary in kept.extract_if(.., |binary| is_match(AOC_MAIN, &text_of(&binary.src_path))) {
        note(
            relative(folder, binary.src_path)
                + " is no longer built: `run` does what `aoc_main!` did.",
        );
    }
    manifest::add_harness(krate, &kept)?;

    for target in [kept, krate.targets("lib|test|bench")].concat() {
        let file = &target.src_path;
        let source = if target.is_lib() {
            source_in(file.with_file_name("").as_ref())
        } else {
            text_of(file)
        };
        if is_match(NAMES_AN_INPUT, &source) {
            manifest::set_aside(
                krate,
                &target,
                folder,
                "naming a file in input/, which a fresh clone lacks",
            )?;
        }
    }

    for Input { path, source } in inputs.iter().filter(|it| krate.holds(&it.source)) {
        // What `cargo aoc` leaves after the last line, of an input with Windows line ends.
        let text = text_of(source);
        if text.contains("\r\n")
            && let Some(day) = capture(r"^\d+/(day\d+)\.txt$", path)
            && let Some(tail) = capture(r"([\r\n]*?)\n*$", &text)
        {
            set(draft, &format!("package.metadata.aoc.crlf.{day} = {tail:?}"))?;
            note(format!("{day} goes on getting Windows line ends, by `crlf` in Cargo.toml."));
        }
    }
    Ok(())
}
