//! Each vector path, and seeded random rules, against the reference.

use std::path::Path;
use std::{array, fs};

use aoc_common::vector::VectorPath;
use itertools::iproduct;
use num_bigint::BigUint;

use super::puzzle_wins;
use crate::rules::Pawn;
use crate::{Game, Puzzle, Rules, Turn, scenarios};

#[test]
fn every_path_gives_the_wins_of_the_reference_from_all_100_starts() {
    for (one, two) in iproduct!(1..=10, 1..=10) {
        let puzzle = Puzzle::new(one, two).unwrap();
        let expected: [u64; 2] = scenarios::play(puzzle.pawns(), Rules::STANDARD, |_, _| {});
        for path in VectorPath::available() {
            assert_eq!(puzzle_wins(puzzle.pawns(), path), expected, "{puzzle:?} on {path}");
        }
        let outcome = Game::new(&[one, two], Rules::STANDARD).unwrap().play();
        assert_eq!(outcome.wins(), expected.map(BigUint::from), "{puzzle:?}");
    }
}

fn check_random_games<const PLAYERS: usize>(games: usize, top_target: u32, top_board: u32) {
    let mut rng = fastrand::Rng::with_seed(PLAYERS as u64);
    for _ in 0..games {
        let rules = Rules::STANDARD
            .with_target(rng.u32(1..=top_target))
            .with_die(rng.u32(1..=9), rng.u32(1..=3))
            .with_board(rng.u32(1..=top_board));
        let starts: [u32; PLAYERS] = array::from_fn(|_| rng.u32(1..=rules.board));

        let mut turns = Vec::new();
        let wins = scenarios::play(starts.map(Pawn::at), rules, |won: &BigUint, playing| {
            turns.push(Turn {
                player: turns.len() % PLAYERS + 1,
                won: won.clone(),
                playing: playing.values().sum(),
                scenarios: playing.len().into(),
            });
        });

        let outcome = Game::new(&starts, rules).unwrap().play();
        assert_eq!(outcome.wins(), wins, "{starts:?} under {rules:?}");
        assert_eq!(outcome.by_turn(), turns, "{starts:?} under {rules:?}");
    }
}

#[test]
fn random_rules_give_the_wins_and_turns_of_the_reference() {
    check_random_games::<2>(150, 16, 12);
    check_random_games::<3>(60, 8, 6);
    check_random_games::<5>(30, 5, 4);
    check_random_games::<8>(20, 4, 3);
}

#[test]
fn the_manual_has_the_solvers_numbers() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    // A packaged crate comes without the manual.
    if folder.join("Cargo.toml.orig").exists() {
        return;
    }
    let page = fs::read_to_string(folder.join("../../docs/how-it-works.md")).unwrap();
    let page = page.replace('\n', " ").replace(',', "");

    let (puzzle, game) = (Puzzle::new(4, 8).unwrap(), Game::new(&[4, 8], Rules::STANDARD).unwrap());
    let [one, two] = super::lanes::alive(puzzle.pawns());
    let won = |alive: &[u64], turn: usize| 27 * alive[turn - 1] - alive[turn];
    let mut claims = Vec::from_iter((1..=5).map(|turn| {
        let (won_one, won_two) = (won(&one, turn), won(&two, turn));
        format!("| {turn} | {} | {won_one} | {} | {won_two} |", one[turn], two[turn])
    }));

    let (turns, states) = (game.play().by_turn(), super::states(&game));
    let (turn, busiest) = (1..).zip(&turns).max_by_key(|(_, turn)| &turn.scenarios).unwrap();
    let [wins_one, wins_two] = puzzle.wins();
    claims.extend([
        format!("all {} turns", puzzle.trace().len()),
        format!("there are {} scenarios", busiest.scenarios),
        format!("each of {} different", states[0][usize::div_ceil(turn, 2)]),
        format!("each of {} for player 2", states[1][turn / 2]),
        format!("{} * {} = {} universes", won(&one, 3), two[2], turns[4].won),
        format!("{wins_one} for player 1 against {wins_two}"),
    ]);
    claims.retain(|claim| !page.contains(claim));
    assert!(claims.is_empty(), "the page should say:\n{}", claims.join("\n"));
}
