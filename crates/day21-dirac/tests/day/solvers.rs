//! Every registered solver, on the example and against the references.

use aoc_harness::Day;
use itertools::iproduct;

const DAY: Day = aoc_harness::day!();

#[test]
fn every_solver_gets_the_puzzles_example() {
    // This example is Eric Wastl's.
    DAY.check("4 8", r#"{"format": 1, "part1": 739785, "part2": 444356092776315}"#).unwrap();
}

#[test]
fn every_solver_agrees_with_the_references_from_all_100_starts() {
    for reference in ["Turns", "Scenarios"] {
        assert!(DAY.solvers().iter().any(|solver| solver.name() == reference));
    }
    for (one, two) in iproduct!(1..=10, 1..=10) {
        let checked = DAY.check(format!("{one} {two}"), r#"{"format": 1}"#);
        checked.unwrap_or_else(|error| panic!("from {one} and {two}: {error}"));
    }
}
