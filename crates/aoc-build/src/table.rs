//! Writes the expression that `aoc_harness::day!` includes.
//!
//! No crate's path starts with `::`, because in edition 2015 that needs an `extern crate`.

use crate::manifest::Manifest;
use crate::scan::{Registrations, Solver};

/// The first day's table, with those of the later days attached.
pub fn of_solvers(manifest: &Manifest, found: &Registrations) -> String {
    let (package, year) = (&manifest.package, found.year);
    let blank = if manifest.is_imported { ".taking_blank_input()" } else { "" };
    let mut days = found.days().into_iter().map(|day| {
        let solvers = found.solvers.iter().filter(|solver| solver.day == day);
        let rows = String::from_iter(solvers.map(|solver| row(manifest, solver)));
        format!("aoc_harness::Day::new({package:?}, {year}, {day}, const {{ &[\n{rows}] }}){blank}")
    });
    let first = days.next().unwrap_or_default();
    match Vec::from_iter(days).join(",\n") {
        later if later.is_empty() => first,
        later => format!("{first}.with_later_days(const {{ &[\n{later}] }})"),
    }
}

fn row(manifest: &Manifest, solver: &Solver) -> String {
    let Solver { part, condition, .. } = solver;
    let generate = generator(manifest, solver);
    let unwritten = if solver.is_written { "" } else { ".unwritten()" };
    // The compiler weighs the condition, as it knows options that a build script is not told.
    let cfg = if condition.is_always() { String::new() } else { format!("#[cfg({condition})] ") };
    let name = solver.label();
    format!("{cfg}aoc_harness::Solver::new({part}, {name:?}, Some({generate})){unwritten},\n")
}

/// The function that takes an input and gives a solver that is ready to run.
fn generator(manifest: &Manifest, Solver { day, part, name, .. }: &Solver) -> String {
    // These are the names that aoc-runner-derive gives to the trait and to its method.
    let (upper, lower) = match name {
        Some(name) => (name.to_uppercase(), format!("_{}", name.to_lowercase())),
        None => Default::default(),
    };
    let library = &manifest.library;
    let factory = format!("<{library}::Factory as {library}::Day{day}Part{part}{upper}>");
    let method = format!("{factory}::day{day}_part{part}{lower}");
    // The harness ends every line with `\n`.
    let Some(tail) = manifest.crlf.get(day) else { return method };
    let text = r#"std::borrow::Borrow::<str>::borrow(&input).replace('\n', "\r\n")"#;
    format!("|input| {method}(aoc_runner::ArcStr::from(&({text} + {tail:?})))")
}
