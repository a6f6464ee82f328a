//! Writes the expression that `aoc_harness::day!` includes.
//!
//! No crate's path starts with `::`, because in edition 2015 that needs an `extern crate`.

use crate::factory;
use crate::manifest::Manifest;
use crate::scan::{Argument, Plain, Registrations, Solver};

/// The first day's table, with those of the later days attached.
pub fn of_solvers(manifest: &Manifest, found: &Registrations) -> String {
    let (Manifest { package, is_imported, .. }, year) = (manifest, found.year);
    let table = |day: u8, later: &str| {
        let solvers = found.solvers.iter().filter(|solver| solver.day == day);
        let rows = String::from_iter(solvers.map(|solver| row(manifest, solver)));
        format!(
            "aoc_harness::Day::new({package:?}, {year}, {day}, const {{ &[\n{rows}] }}, const {{ &[{later}] }}, {is_imported})"
        )
    };
    let mut days = found.days().into_iter();
    let first = days.next().unwrap_or_default();
    table(first, &String::from_iter(days.map(|day| table(day, "") + ",")))
}

fn row(manifest: &Manifest, solver: &Solver) -> String {
    let Solver { part, condition, is_written, .. } = solver;
    let (generate, is_pair, uses_up_input) = match &solver.plain {
        Some(Plain { is_pair, argument, .. }) => {
            let method = factory::method(solver, (!is_pair).then_some(*part));
            let uses_up_input = matches!(argument, Argument::Mutable | Argument::Owned);
            (format!("{}::Factory::{method}", manifest.library), *is_pair, uses_up_input)
        }
        None => (derived_generator(manifest, solver), false, false),
    };
    // The compiler weighs the condition, as it knows options that a build script is not told.
    format!(
        "#[cfg(all(not(rust_analyzer), {condition}))] aoc_harness::Solver {{ part: {part}, \
         name: {:?}, generate: {generate}, is_written: {is_written}, is_pair: {is_pair}, \
         uses_up_input: {uses_up_input} }},\n",
        solver.label()
    )
}

/// The function that aoc-runner-derive writes to take an input and give a solver that is ready to run.
fn derived_generator(Manifest { library, crlf, .. }: &Manifest, solver: &Solver) -> String {
    let Solver { day, part, name, .. } = solver;
    let method = format!(
        "<{library}::Factory as {library}::Day{day}Part{part}{}>::{}",
        name.as_deref().unwrap_or_default().to_uppercase(),
        factory::method(solver, Some(*part))
    );
    // The harness ends every line with `\n`.
    let Some(tail) = crlf.get(day) else { return method };
    let text = r#"std::borrow::Borrow::<str>::borrow(&input).replace('\n', "\r\n")"#;
    format!("|input| {method}(aoc_runner::ArcStr::from(&({text} + {tail:?})))")
}
