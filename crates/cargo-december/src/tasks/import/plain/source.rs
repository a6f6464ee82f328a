//! Makes the few changes to the player's source that a crate of plain days needs.

use std::path::Path;

use anyhow::Result;
use aoc_solve::system::files;
use cargo_metadata::diagnostic::Diagnostic;

use super::examples;
use super::functions::{self, HEADING};
use crate::tasks::import::project::{Crate, Day};
use crate::tasks::import::read::{is_match, regex, relative, source_in, text_of};
use crate::tasks::import::{inputs::Input, manifest, wiring};

/// The bare call has a module to itself, so that it takes no function of the root for a solver.
const ROOT_LINES: &str = "\n// These make a crate of days.
mod aoc_root { aoc_harness::solvers!(); }
pub use aoc_root::Factory;\n";
const TRIMS_ITS_INPUT: &str = r"(read_to_string|include_str!)\([^;]*\.trim(_end)?\(";

/// Starts a line that starts an item of a file, or a test.
const ITEM: &str = r"^(\s*(#\[cfg\(false\)\] )?#\[test\]|#\[|[\w:]+!|(pub|fn|async|unsafe|const|static|use|mod|impl|struct|enum|trait|type|extern)\b)";
const OFF: &str = "#[cfg(false)] ";

pub fn wire_up(krate: &mut Crate, inputs: &[Input]) -> Result<()> {
    if krate.days.is_empty() {
        return Ok(());
    }
    let all = source_in(&krate.draft);
    let has_newline = !is_match(TRIMS_ITS_INPUT, &all)
        && inputs.first().is_none_or(|input| input.bytes.ends_with(b"\n"));
    manifest::set(&krate.draft, &format!("package.metadata.aoc.final-newline = {has_newline}"))?;

    let (root, mut days) = (library(krate)?, krate.days.clone());
    for (date, day) in &mut days {
        add_day(krate, date.day(), day, &root, &all)?;
    }
    krate.days = days;
    wiring::add_harness(krate, &[])
}

/// Prepares the first file of the library, and gives its path. A crate that has no library gets its
/// main.rs for one, or an empty file.
fn library(krate: &Crate) -> Result<String> {
    let (root, lines) = match krate.targets("lib").pop() {
        // Its binaries knew the library by its name.
        Some(own) => {
            let lines = format!("{ROOT_LINES}extern crate self as {};\n", own.name);
            (relative(&krate.folder, own.src_path), lines)
        }
        None => {
            let main = krate.draft.join("src/main.rs");
            let root = wiring::add_library(krate, "src/main.rs", &text_of(&main))?;
            _ = std::fs::remove_file(main);
            (root, ROOT_LINES.into())
        }
    };
    // Most of what needed a nightly compiler once is stable now.
    let file = krate.draft.join(&root);
    files::write(&file, text_of(&file).replace("#![feature(", "// #![feature(") + &lines)?;
    Ok(root)
}

/// Adds a day's solvers and examples, and has the library's `root` reach it. `all` is the crate's
/// whole source.
fn add_day(krate: &Crate, number: u8, day: &mut Day, root: &str, all: &str) -> Result<()> {
    let Crate { folder, draft, days, .. } = krate;
    if !draft.join(&day.file).exists() {
        day.file = root.into();
    }
    let (module, mut source) = (format!("aoc_day{number}"), text_of(draft.join(&day.file)));
    if let Some(examples) = examples::file(&source, &day.examples) {
        files::write(&aoc_harness::examples::file(draft, number, days.len() > 1), examples)?;
    }

    let name = regex(r"^.*?([^/]+?)(/mod)?\.rs$").replace(&day.file, "$1");
    if krate.targets("bin").iter().any(|it| relative(folder, &it.src_path) == day.file) {
        let path = format!("${{1}}crate::{module}::");
        source = regex(r"([^\w$])crate::").replace_all(&source, path).into();
    } else if day.file != root && !all.contains(&format!("mod {name};")) {
        // A macro declares it, and the build script cannot follow that.
        files::write(&draft.join(&day.file), format!("pub use crate::{module}::*;\n"))?;
        day.file = wiring::create(krate, &day.file, "")?;
    }
    let solvers = functions::wiring(&source, number);
    if solvers.contains(functions::UNSOLVED) {
        day.trouble =
            Some(call_it_yourself("No function takes the input and gives the answer", day));
    }
    files::write(&draft.join(&day.file), source + &solvers)?;

    let library = draft.join(root);
    if !aoc_build::days_in(&library).contains(&number) {
        let path = format!("{}{}", "../".repeat(root.matches('/').count()), day.file);
        let path = path.trim_start_matches("../src/");
        files::write(
            &library,
            format!("{}#[path = {path:?}]\npub mod {module};\n", text_of(&library)),
        )?;
    }
    Ok(())
}

/// Switches off the item that `error` is in, so that the rest of a crate of plain days compiles.
/// Mostly that is a `main` which includes the input. Says if that is a change.
pub fn switch_off(Crate { days, draft, .. }: &mut Crate, error: &Diagnostic) -> Result<bool> {
    let is_plain = days.values().any(|day| !day.file.is_empty());
    let mut span = error.spans.iter().find(|span| span.is_primary);
    while let Some(call) = span.and_then(|span| span.expansion.as_ref()) {
        span = Some(&call.span);
    }
    let Some(span) = span.filter(|_| is_plain) else { return Ok(false) };
    // It is named from the root of the workspace.
    let file = draft.join("../..").join(&span.file_name);
    let (old, line, why) = (text_of(&file), span.line_start, &error.message);

    let own = old.split(HEADING).next().unwrap_or_default();
    let mut lines = Vec::from_iter(old.split_inclusive('\n').map(String::from));
    let item = lines.iter_mut().take(line).rfind(|line| is_match(ITEM, line));
    if let Some(item) = item.filter(|item| !item.contains(OFF)) {
        item.insert_str(item.len() - item.trim_start().len(), OFF);
    }
    let mut new = lines.concat();
    match days.iter_mut().find(|(_, day)| Path::new(&span.file_name).ends_with(&day.file)) {
        Some((date, day)) if line > own.lines().count() => {
            new = own.to_owned() + &functions::wiring("", date.day());
            day.trouble.get_or_insert(call_it_yourself(why, day));
        }
        _ if why.starts_with("couldn't read") => {}
        Some((_, Day { trouble, file, .. })) => {
            trouble
                .get_or_insert(format!("{why}. Mend line {line} of {file}, and remove `{OFF}`."));
        }
        None => aoc_output::note(format!("Switched off at {}:{line}: {why}", span.file_name)),
    }
    files::write(&file, &new)?;
    Ok(new != old)
}

fn call_it_yourself(why: &str, day: &Day) -> String {
    format!("{why}. Have the solvers at the end of {} call your code.", day.file)
}
