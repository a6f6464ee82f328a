//! Makes the few changes to the player's source that a crate of plain days needs.

use std::fs;
use std::path::Path;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;

use super::examples;
use super::functions::{self, HEADING, MAIN};
use crate::tasks::import::inputs::Input;
use crate::tasks::import::krate::{Crate, PlainDay};
use crate::tasks::import::private::looks_like_an_input;
use crate::tasks::import::read::{files_in, is_rust, regex, source_in, text_of};
use crate::tasks::import::wiring;
use aoc_solve::system::files;

/// The bare call has a module to itself, so that it takes no function of the root for a solver.
const ROOT_LINES: &str = "mod aoc_root { aoc_harness::solvers!(); }\npub use aoc_root::Factory;\n";
const OFF: &str = "#![cfg(false)] // It does not compile. Delete this line once it does.\n";

pub fn wire_up(krate: &mut Crate, inputs: &[Input]) -> Result<()> {
    if krate.plain_days.is_empty() {
        return Ok(());
    }
    let folder = krate.draft.folder.clone();
    let all = source_in(&folder)?;
    let trims = regex(r"(read_to_string|include_str!)\([^;]*\.trim(_end)?\(").is_match(&all);
    let has_newline = !trims && inputs.first().is_none_or(|input| input.bytes.ends_with(b"\n"));
    krate.set(&format!("package.metadata.aoc.final-newline = {has_newline}"))?;
    for file in files_in(&folder)?.iter().filter(|file| is_rust(file)) {
        retire_main(krate, file)?;
    }

    let (root, mut days) = (library(krate)?, std::mem::take(&mut krate.plain_days));
    let mut lines = format!("\n// These make a crate of days.\n{ROOT_LINES}");
    // Its binaries knew the library by its name.
    for library in krate.targets("lib") {
        lines += &format!("extern crate self as {};\n", library.name);
    }
    for day in &mut days {
        lines += &add_day(krate, day, &root, &all)?;
    }
    // A day's own lines stay last, where `switch_off` finds them.
    let source = text_of(folder.join(&root));
    let (own, solvers) = source.split_at(source.find(HEADING).unwrap_or(source.len()));
    files::write(&folder.join(root), [own, &lines, solvers].concat())?;
    krate.plain_days = days;
    wiring::add_harness(krate, &[], inputs)
}

/// Keeps the other days of a crate from failing with the one that `error` is in. Says if that is
/// a change.
pub fn switch_off(Crate { plain_days, draft, .. }: &mut Crate, error: &Diagnostic) -> Result<bool> {
    let Some(span) = error.spans.iter().find(|span| span.is_primary) else { return Ok(false) };
    let is_alone = plain_days.len() == 1;
    let is_there = |day: &&mut PlainDay| Path::new(&span.file_name).ends_with(&day.file);
    let Some(day) = plain_days.iter_mut().find(is_there) else { return Ok(false) };

    let (file, why) = (draft.folder.join(&day.file), &error.message);
    let source = text_of(&file);
    let own = source.split(HEADING).next().unwrap_or_default();
    let edited = if span.line_start > own.lines().count() {
        day.trouble.get_or_insert(format!("{why}. {}", call_it_yourself(day, 1)));
        own.to_owned() + &functions::unsolved(day.date.day())
    } else {
        day.trouble.get_or_insert(format!("{why}. Mend line {} of {}.", span.line_start, day.file));
        if is_alone || source.starts_with(OFF) { source.clone() } else { format!("{OFF}{source}") }
    };
    files::write(&file, &edited)?;
    Ok(edited != source)
}

fn call_it_yourself(day: &PlainDay, part: u8) -> String {
    format!("Have `part{part}` at the end of {} call your code.", day.file)
}

/// The first file of the library. A crate that has none gets its main.rs, or an empty file.
fn library(krate: &mut Crate) -> Result<String> {
    if let Some(library) = krate.targets("lib").pop() {
        return Ok(krate.relative(library.src_path));
    }
    let main = krate.draft.folder.join("src/main.rs");
    let root = wiring::add_library(krate, "src/main.rs", &text_of(&main))?;
    _ = fs::remove_file(main);
    Ok(root)
}

/// Adds a day's solvers and examples. Gives the line that the library's `root` needs to reach it.
/// `all` is the crate's whole source.
fn add_day(krate: &Crate, day: &mut PlainDay, root: &str, all: &str) -> Result<String> {
    let (folder, number) = (&krate.draft.folder, day.date.day());
    let original = text_of(krate.folder.join(&day.file));
    if let Some(examples) = examples::file(&original, &day.examples) {
        files::write(
            &aoc_harness::examples::file(folder, number, krate.dates.len() > 1),
            examples,
        )?;
    }
    if !folder.join(&day.file).exists() {
        day.file = root.into();
    }

    let (module, mut source) = (format!("aoc_day{number}"), text_of(folder.join(&day.file)));
    let name = regex(r"^.*?([^/]+?)(/mod)?\.rs$").replace(&day.file, "$1");
    let is_binary = krate.targets("bin").iter().any(|it| krate.relative(&it.src_path) == day.file);
    if is_binary && day.file != root {
        source = regex(r"([^\w$])crate::")
            .replace_all(&source, format!("${{1}}crate::{module}::"))
            .into();
    } else if day.file != root && !all.contains(&format!("mod {name};")) {
        // A macro declares it, and the build script cannot follow that.
        files::write(&folder.join(&day.file), format!("pub use crate::{module}::*;\n"))?;
        day.file = day.file.replace(".rs", "_aoc.rs");
    }
    let (solvers, missing) = functions::wiring(&original, number);
    day.trouble = missing.map(|part| {
        let advice = call_it_yourself(day, part);
        format!("No function takes just the input and returns the answer. {advice}")
    });
    files::write(&folder.join(&day.file), source + &solvers)?;

    if aoc_build::days_in(&folder.join(root)).contains(&number) {
        return Ok(String::new());
    }
    let path = format!("{}{}", "../".repeat(root.matches('/').count()), day.file);
    Ok(format!("#[path = {:?}]\npub mod {module};\n", path.trim_start_matches("../src/")))
}

/// `run` takes the place of `main`, so the crate need not have the files that only `main` included.
/// Any other that it includes from outside, or that is missing, gets a file in `included/`.
fn retire_main(krate: &mut Crate, file: &Path) -> Result<()> {
    let mut source = text_of(file);
    if file.ends_with("build.rs") || file.starts_with(krate.draft.folder.join("examples")) {
        return Ok(());
    }
    let in_use = regex(MAIN).replace(&source, "").into_owned();
    let original = krate.folder.join(file.strip_prefix(&krate.draft.folder)?);
    source = regex(MAIN).replace(&source, "#[cfg(false)] // `run` does this now.\n$0").into();

    let include = regex(r#"(?m)(^(?:const|static) (\w+):.*)?include_\w+!\("([^"]+)"\)"#);
    for found in include.captures_iter(&in_use) {
        let path = &found[3];
        if found.get(2).is_some_and(|name| in_use.matches(name.as_str()).count() == 1) {
            source = source.replace(&found[0], &format!("#[cfg(false)]\n{}", &found[0]));
            continue;
        }
        let bytes = fs::read(original.with_file_name(path)).unwrap_or_default();
        if !bytes.is_empty() && looks_like_an_input(path, bytes.len()) {
            krate.note(
                "Some source includes an input, so it will not compile in a fresh clone or in CI.",
            );
        }
        if !file.with_file_name(path).exists() {
            let copy = format!("included/{}", path.replace("../", "").replace('/', "-"));
            files::write(&file.with_file_name(&copy), bytes)?;
            source = source.replace(&found[0], &found[0].replace(path, &copy));
        }
    }
    if source != text_of(file) {
        files::write(file, source)?;
    }
    Ok(())
}
