//! Every registered solver, on the examples and against the reference.

use aoc_harness::Day;

const DAY: Day = aoc_harness::day!();

fn input(players: usize, last: u64) -> String {
    format!("{players} players; last marble is worth {last} points")
}

#[test]
fn every_solver_gets_the_puzzles_examples() {
    // These six are Eric Wastl's.
    let examples = [
        (9, 25, 32),
        (10, 1618, 8317),
        (13, 7999, 146_373),
        (17, 1104, 2764),
        (21, 6111, 54_718),
        (30, 5807, 37_305),
    ];
    for (players, last, score) in examples {
        DAY.check(input(players, last), &format!(r#"{{"format": 1, "part1": {score}}}"#)).unwrap();
    }
}

#[test]
fn every_solver_agrees_with_the_reference_on_random_games() {
    let mut rng = fastrand::Rng::with_seed(9);
    let tiny = (0..=70).flat_map(|last| [1, 2, 23, 37, 100].map(|players| (players, last)));
    let random = (0..100).map(|_| {
        let factor = *rng.choice(&[1, 1, 23, 37, 23 * 37]).unwrap();
        (factor * rng.usize(1..40), rng.u64(..3000))
    });
    assert!(DAY.solvers().iter().any(|solver| solver.name() == "LinkedList"));
    for (players, last) in tiny.chain(random) {
        let input = input(players, last);
        DAY.check(&input, r#"{"format": 1}"#).unwrap_or_else(|error| panic!("{input}: {error}"));
    }
}
