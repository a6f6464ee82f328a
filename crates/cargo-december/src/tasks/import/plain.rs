//! The layouts in which each part is an ordinary function: a module for each day, the fspoettel
//! template, and a crate or a binary for each day.
//!
//! They differ only in where a day's number stands in a path, which [`DAY`] describes. Every
//! crate stays one crate, and its days become modules of its library.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use aoc_output::UsageError;
use aoc_solve::{Date, files};
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

use super::inputs::{Input, looks_like_an_example, looks_like_an_input};
use super::project::{Crate, Layout, Project};
use super::read::{capture, is_match, regex, relative, source_in, text_of};
use super::{functions, manifest};

pub const LAYOUT: Layout =
    Layout { find, wire_up, is_foreign: true, keeps_broken: true, provided: "^$" };

/// Where a day's number stands. The first of these to match decides.
const DAY: [&str; 2] = [
    // A module, a binary or a crate for each day: `src/day3.rs`, `src/bin/d03.rs`, `day-03/`.
    r"(?i)(?:day|(?:\b|_)d)[-_ /]?(\d\d?)(?:\D|$)",
    // The fspoettel template, and any data: `src/bin/03.rs`, `data/examples/03-2.txt`, `input3.txt`.
    r"(?i)(?:^|/)(?:input|example|sample|test|puzzle|problem|dec|aoc)?[-_]*(\d\d?)(?:\D|$)",
];
/// Such as `2024`, `year2024` or `aoc24/`, but not a day's own `aoc24.rs`.
const YEAR: &str = r"(?i)(?:20|(?:\by|aoc[-_]?))(1[5-9]|[23]\d)([^\d.]|$)";
/// These have a day's number, but are neither its solution nor its input.
const BESIDE_THE_POINT: &str = r"(?i)(^|/)(\.|benches/|tests/.*\.rs$)|output|answer|\.(md|json)$";

/// The bare call has a module to itself, so that it takes no function of the root for a solver.
const ROOT_LINES: &str = "\n// These make a crate of days.
mod aoc_root { aoc_harness::solvers!(); }
pub use aoc_root::Factory;\n";
/// What has to change in the root of a binary, once that is the module `DAY`.
const AS_A_MODULE: [(&str, &str); 2] = [
    (r"([^\w$])crate::", "${1}crate::DAY::"),
    (r"(?ms)^#\[macro_export\](\s*macro_rules! (\w+).*?^\})", "$1 use $2;"),
];
const TRIMS_ITS_INPUT: &str = r"(read_to_string|include_str!)\([^;]*\.trim(_end)?\(";

/// Starts a line that starts an item of a file, or a test.
const ITEM: &str = r"^(\s*#\[(test|bench)\]|#\[|[\w:]+!|(pub|fn|async|unsafe|const|static|use|mod|impl|struct|enum|trait|type|extern)\b)";
/// An item that is switched off already, or that holds the solvers.
const LEFT_ALONE: &str = r"^(#\[cfg\(false\)\]|mod aoc_|aoc_harness::)";

fn find(project: &mut Project) -> Result<bool> {
    let Project { folder, files, crates, inputs, year: wanted, .. } = project;
    let hints = [
        relative(&folder.with_file_name(""), &folder),
        text_of(folder.join(".cargo/config.toml")),
        files.iter().map(|(_, path)| path).join("\n"),
    ];
    let usual = wanted.or(year_in(&hints.join("\n")));

    let mut dated = BTreeMap::<_, Vec<_>>::new();
    let files =
        files.iter().flat_map(|(file, path)| Some((file.metadata().ok()?.len(), file, path)));
    // Of several files that may be a day's input, the longest is.
    for (length, file, path) in files.sorted().rev() {
        let Some(day) = day_in(path).filter(|_| length > 0) else { continue };
        let unknown = UsageError("cannot tell its year: add `--year`".into());
        let year = year_in(path).or(usual).context(unknown)?;
        if let Ok(date) = Date::new(year, day)
            && wanted.unwrap_or(year) == year
            && !is_match(BESIDE_THE_POINT, path)
        {
            let input = Input { source: file.clone(), path: format!("{year}/day{day}.txt") };
            if files::is_rust(file) || looks_like_an_example(path, length) {
                dated.entry(date).or_default().push(input.source);
            } else if looks_like_an_input(path, length)
                && inputs.iter().all(|it| it.path != input.path)
            {
                inputs.push(input);
            }
        }
    }

    for krate in crates {
        let is_own = |(_, files): &(_, Vec<_>)| solution_in(krate, files).is_some();
        krate.days = dated.clone().into_iter().filter(is_own).collect();
        krate.name = match krate.days.keys().collect_vec()[..] {
            [] => continue,
            [date] => format!("day{:02}-{}", date.day(), date.year()),
            [first, .., last] if first.year() == last.year() => format!("advent-{}", last.year()),
            _ => bail!(UsageError("a crate has several years: choose one with `--year`".into())),
        };
    }
    Ok(project.has_days())
}

fn day_in(path: &str) -> Option<u8> {
    let path = regex(YEAR).replace_all(path, "$2");
    DAY.iter().find_map(|pattern| capture(pattern, &path)?.parse().ok())
}

fn year_in(text: &str) -> Option<u16> {
    format!("20{}", capture(YEAR, text)?).parse().ok()
}

/// Of a day's `files`, the one that has its functions in this crate, from the crate's folder.
fn solution_in(krate: &Crate, files: &[PathBuf]) -> Option<String> {
    let sources = files.iter().filter(|file| files::is_rust(file) && krate.holds(file));
    Some(relative(&krate.folder, sources.max_by_key(|file| functions::rank(&text_of(file)))?))
}

fn wire_up(krate: &Crate, inputs: &[Input]) -> Result<()> {
    let Crate { folder, draft, days, .. } = krate;
    // A crate that has no library gets its main.rs for one, or an empty file.
    let (mut root, mut lines) = ("src/main.rs".to_owned(), ROOT_LINES.to_owned());
    if let Some(own) = krate.targets("lib").pop() {
        root = relative(folder, own.src_path);
        // Its binaries knew it by its name.
        lines += &format!("extern crate self as {};\n", own.name);
    }
    let (library, all) = (draft.join(&root), source_in(draft));
    // Most of what needed a nightly compiler once is stable now.
    files::write(&library, text_of(&library).replace("#![feature(", "// #![feature(") + &lines)?;
    let has_newline = !is_match(TRIMS_ITS_INPUT, &all);
    let settings =
        format!("lib.path = {root:?}\npackage.metadata.aoc.final-newline = {has_newline}");
    manifest::set(draft, &settings)?;

    for (date, files) in days {
        let (day, mut file) = (date.day(), solution_in(krate, files).unwrap_or_default());
        let (module, mut source) = (format!("aoc_day{day}"), text_of(draft.join(&file)));
        let examples = aoc_harness::examples::file(draft, day, days.len() > 1);
        files::write(&examples, functions::examples(&source, files))?;

        let name = capture(r"([^/]+?)(/mod)?\.rs$", &file).unwrap_or_default();
        if file != root && !all.contains(&format!("mod {name};")) {
            if krate.targets("bin").iter().any(|it| it.src_path.ends_with(&file)) {
                for (pattern, new) in AS_A_MODULE {
                    source =
                        regex(pattern).replace_all(&source, new.replace("DAY", &module)).into();
                }
            } else {
                // A macro declares it, and the build script cannot follow that.
                files::write(&draft.join(&file), format!("pub use crate::{module}::*;\n"))?;
                file = manifest::write_beside(krate, &file, "")?;
            }
        }
        // An input that was pasted may lack its last line end, and the code may count on that.
        let is_bare = |it: &Input| {
            aoc_solve::inputs::file_of(*date) == Path::new(&it.path)
                && !text_of(&it.source).ends_with('\n')
        };
        let input =
            if inputs.iter().any(is_bare) { r"input.trim_end_matches('\n')" } else { "input" };
        files::write(&draft.join(&file), functions::with_solvers(&source, day, input))?;

        if !aoc_build::days_in(&library).contains(&day) {
            let path = ("../".repeat(root.matches('/').count()) + &file).replace("../src/", "");
            files::write(
                &library,
                format!("{}#[path = {path:?}] pub mod {module};\n", text_of(&library)),
            )?;
        }
    }
    manifest::add_harness(krate, &[])
}

/// Switches off the item that `error` is in, so that the rest of its crate in the workspace at `root`
/// compiles. Mostly that is a `main` which includes the input. Says if that is a change.
pub fn switch_off(root: &Path, error: &Diagnostic) -> Result<bool> {
    let Some(mut span) = error.spans.iter().find(|span| span.is_primary) else { return Ok(false) };
    while let Some(expansion) = &span.expansion {
        span = &expansion.span;
    }
    let (file, line) = (dunce::canonicalize(root.join(&span.file_name))?, span.line_start);
    let (old, why) = (text_of(&file), error.message.replace(['*', '\n'], " "));

    let mut lines = old.split_inclusive('\n').map(String::from).collect_vec();
    let item = lines.iter_mut().take(line).rfind(|line| is_match(ITEM, line));
    if let Some(item) = item.filter(|item| !is_match(LEFT_ALONE, item)) {
        item.insert_str(0, &format!("#[cfg(false)] /* Line {line}: {why} */ "));
    }
    let new = functions::give_up_if_due(lines.concat(), line, &why);
    let is_changed = new != old && file.starts_with(root);
    if is_changed {
        files::write(&file, new)?;
    }
    Ok(is_changed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_found_wherever_a_layout_has_it() {
        let paths = "src/day3.rs src/days/day_03/mod.rs src/bin/03.rs src/bin/d03/main.rs \
            day-03/src/part1.rs 03/src/main.rs 2024/03/input.txt aoc24/3.txt src/bin/2024_03.rs \
            data/examples/03-2.txt inputs/input03.txt day3/input1.txt src/y23/d3.rs";
        for path in paths.split(' ') {
            assert_eq!(day_in(path), Some(3), "{path}");
        }
        for path in ["src/vec2.rs", "src/grid3d.rs", "src/part1.rs", "src/md5.rs", "2024/lib.rs"] {
            assert_eq!(day_in(path), None, "{path}");
        }
    }

    #[test]
    fn a_year_has_four_digits_or_a_word_before_it() {
        for text in ["AdventOfCode2024", "aoc24-rust", "src/year2024/day03.rs", "y24/d1.rs"] {
            assert_eq!(year_in(text), Some(2024), "{text}");
        }
        for text in ["src/day24.rs", "src/aoc24.rs", "day20/input1.txt"] {
            assert_eq!(year_in(text), None, "{text}");
        }
    }
}
