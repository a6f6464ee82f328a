//! Writes the expression that `aoc_harness::day!` includes.

use crate::scan::{Registrations, Solver};

/// The first day's table, with those of the later days attached.
pub fn of_solvers(package: &str, library: &str, found: &Registrations) -> String {
    let year = found.year;
    let mut days = found.days().into_iter().map(|day| {
        let solvers = found.solvers.iter().filter(|solver| solver.day == day);
        let rows = String::from_iter(solvers.map(|solver| row(library, solver)));
        format!("::aoc_harness::Day::new({package:?}, {year}, {day}, const {{ &[\n{rows}] }})")
    });
    let first = days.next().unwrap_or_default();
    match Vec::from_iter(days).join(",\n") {
        later if later.is_empty() => first,
        later => format!("{first}.with_later_days(const {{ &[\n{later}] }})"),
    }
}

fn row(library: &str, solver: &Solver) -> String {
    let Solver { day, part, condition, .. } = solver;
    // These are the names that aoc-runner-derive gives to the trait and to its method.
    let (upper, lower) = match &solver.name {
        Some(name) => (name.to_uppercase(), format!("_{}", name.to_lowercase())),
        None => Default::default(),
    };
    let factory = format!("<::{library}::Factory as ::{library}::Day{day}Part{part}{upper}>");
    let generate = if solver.is_written {
        format!("Some({factory}::day{day}_part{part}{lower})")
    } else {
        "None".to_owned()
    };
    // The compiler weighs the condition, as it knows options that a build script is not told.
    let cfg = if condition.is_always() { String::new() } else { format!("#[cfg({condition})] ") };
    format!("{cfg}::aoc_harness::Solver::new({part}, {:?}, {generate}),\n", solver.label())
}
