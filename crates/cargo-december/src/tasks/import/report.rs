//! Prints what an import has brought, what it has left, and what remains to be done.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use super::inputs::Placed;
use super::krate::{Crate, Place};
use super::plan::Plan;
use super::project::Project;
use super::read::{regex, relative, text_of};

pub fn print(project: &Project, plan: &Plan, Placed { new, beside }: Placed) -> Result<()> {
    let dates = plan.crates.iter().flat_map(|krate| &krate.dates).sorted().dedup();
    let years = dates.chunk_by(|date| date.year());
    let mut days = years
        .into_iter()
        .map(|(year, dates)| format!("{} of {year}", dates.map(|date| date.day()).join(", ")));
    let broken = plan.crates.iter().filter(|krate| krate.draft.is_broken);
    let rows = [
        ("Days", days.join("; ")),
        ("Inputs", format!("{new} new, {} there already", plan.inputs.len() - new)),
        ("Inputs that differ from yours, and lie beside them", beside.join(", ")),
        ("Crates", plan.names(Place::Free).join(", ")),
        ("Imported before", plan.names(Place::Imported).join(", ")),
        ("Not compiling, and `cargo check` says why", broken.map(|it| &it.name).join(", ")),
        ("Git ignores", plan.crates.iter().flat_map(|it| &it.draft.ignored).unique().join(", ")),
        ("Left behind", left_behind(project, plan)),
        ("Left behind, as here it would apply to every day", root_tables(&plan.crates)),
    ];
    let rows = rows.iter().filter(|(_, list)| !list.is_empty());
    let notes = plan.crates.iter().flat_map(|krate| &krate.draft.notes).unique();
    let rows = rows.map(|(label, list)| format!("{label}: {list}"));
    let text = rows.chain(notes.map(|note| format!("- {note}"))).join("\n");
    aoc_output::print(aoc_common::text::printable(&text))
}

/// The player's files that have no copy here. A folder stands for its files if they all stay.
fn left_behind(project: &Project, plan: &Plan) -> String {
    let copied = plan.crates.iter().flat_map(|krate| &krate.draft.copied);
    let inputs = plan.inputs.iter().map(|input| &input.source);
    let settled = copied.chain(inputs).chain(&plan.stock).chain([&project.folder]);
    let settled: HashSet<&Path> = settled.flat_map(|file| file.ancestors()).collect();
    let own = project.files.iter().filter(|file| !file.with_extension("").ends_with("Cargo"));
    let left = own.flat_map(|file| file.ancestors().take_while(|it| !settled.contains(it)).last());
    left.map(|path| relative(&project.folder, path)).unique().join(", ")
}

/// The tables that only a workspace's root can have, apart from a clone's own for `dev`.
fn root_tables(crates: &[Crate]) -> String {
    let roots = crates.iter().map(|krate| text_of(krate.root.join("Cargo.toml"))).join("\n");
    let heading = regex(r"\[(patch|replace|profile)(\]|\.[^d])");
    heading.captures_iter(&roots).map(|table| format!("[{}]", &table[1])).unique().join(", ")
}
