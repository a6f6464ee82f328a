//! Writes the expression that `aoc_harness::day!` includes.
//!
//! No crate's path starts with `::`, because in edition 2015 that needs an `extern crate`.

use crate::factory;
use crate::manifest::Manifest;
use crate::scan::{Registrations, Solver};

/// The first day's table, with those of the later days attached.
pub fn of_solvers(manifest: &Manifest, found: &Registrations) -> String {
    let (package, year) = (&manifest.package, found.year);
    let imported = if manifest.is_imported { ".imported()" } else { "" };
    let mut days = found.days().into_iter().map(|day| {
        let solvers = found.solvers.iter().filter(|solver| solver.day == day);
        let rows = String::from_iter(solvers.map(|solver| row(manifest, solver)));
        format!(
            "aoc_harness::Day::new({package:?}, {year}, {day}, const {{ &[\n{rows}] }}){imported}"
        )
    });
    let first = days.next().unwrap_or_default();
    match Vec::from_iter(days).join(",\n") {
        later if later.is_empty() => first,
        later => format!("{first}.with_later_days(const {{ &[\n{later}] }})"),
    }
}

fn row(manifest: &Manifest, solver: &Solver) -> String {
    let Solver { part, condition, plain, is_written, .. } = solver;
    let (name, generate) = (solver.label(), generator(manifest, solver));
    let is_pair = plain.as_ref().is_some_and(|plain| plain.is_pair);
    let uses_up_input = plain.as_ref().is_some_and(|plain| plain.argument.is_used_up());
    // The compiler weighs the condition, as it knows options that a build script is not told.
    format!(
        "#[cfg(all(not(rust_analyzer), {condition}))] aoc_harness::Solver {{ part: {part}, \
         name: {name:?}, generate: {generate}, is_written: {is_written}, is_pair: {is_pair}, \
         uses_up_input: {uses_up_input} }},\n"
    )
}

/// The function that takes an input and gives a solver that is ready to run.
fn generator(manifest: &Manifest, solver: &Solver) -> String {
    let (library, Solver { day, part, name, .. }) = (&manifest.library, solver);
    if let Some(plain) = &solver.plain {
        let part = Some(*part).filter(|_| !plain.is_pair);
        return format!("{library}::Factory::{}", factory::method(solver, part));
    }
    // This is the name that aoc-runner-derive gives to the trait.
    let upper = name.as_deref().unwrap_or_default().to_uppercase();
    let factory = format!("<{library}::Factory as {library}::Day{day}Part{part}{upper}>");
    let method = format!("{factory}::{}", factory::method(solver, Some(*part)));
    // The harness ends every line with `\n`.
    let Some(tail) = manifest.crlf.get(day) else { return method };
    let text = r#"std::borrow::Borrow::<str>::borrow(&input).replace('\n', "\r\n")"#;
    format!("|input| {method}(aoc_runner::ArcStr::from(&({text} + {tail:?})))")
}
