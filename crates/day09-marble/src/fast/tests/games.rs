//! Whole games on each vector path and thread count, against the reference.

use aoc_common::vector::VectorPath;

use super::{LONGEST_OF_TWO_SPLITS, random_games};
use crate::fast::classes::Plan;
use crate::fast::every_score::{Shared, by_seat};
use crate::fast::high_score::finish::Rounds;
use crate::fast::high_score::{MOST_ROUNDS_FOR_TWO_SEATS, Seats};
use crate::fast::{high_score, scores};
use crate::{Game, linked_list, tape};

#[test]
fn every_path_gives_the_scores_of_the_reference() {
    let sizes = [(300, 100), (300, 12_000), (100, 400_000), (12, 2_000_000), (3, 40_000_000)];
    for game in sizes.into_iter().flat_map(|(count, marbles)| random_games(count, marbles)) {
        let expected = linked_list::scores(&game);
        for path in VectorPath::available() {
            assert!(scores(&game, path) == expected, "{game:?} on {path}");
            assert_eq!(high_score(&game, path), expected.winner().score, "{game:?} on {path}");
        }
    }
}

fn real_sized_games() -> impl Iterator<Item = Game> {
    (400..500).flat_map(|players| Game::new(players, 7_000_000 + 1_913 * (players as u64 - 400)))
}

#[test]
fn ruling_players_out_never_changes_the_high_score() {
    for game in
        random_games(500, 100_000).chain(random_games(500, 30_000_000)).chain(real_sized_games())
    {
        let expected = scores(&game, VectorPath::PORTABLE).winner().score;
        for path in VectorPath::available() {
            assert_eq!(high_score(&game, path), expected, "{game:?} on {path}");
        }
    }
}

#[test]
fn no_seat_scores_above_its_ceiling() {
    // These have the longest leaves. With a million seats, no slack in one round's ceiling can hide
    // a fault in another's. With one seat, the slots are as full as they get.
    let longest = [1, 997, 1_000_000].map(|count| Game::new(count, LONGEST_OF_TWO_SPLITS).unwrap());
    for game in random_games(60, 25_000_000).chain(longest) {
        let Some(plan) = Plan::new(&game).filter(|plan| plan.splits == 2) else { continue };
        let scores = by_seat(&plan, VectorPath::PORTABLE);
        // The largest games are slow to check, and the others cover the slower paths.
        let paths = if plan.seats > 10_000 { 1 } else { usize::MAX };
        for path in VectorPath::available().into_iter().take(paths) {
            for has_discounts in [false, plan.leaves.cycles == 1] {
                let (mut seats, mut rounds) = (Seats::new(&plan, path), Rounds::NEW);
                if has_discounts {
                    seats.discount(&plan);
                }
                for (seat, score) in scores.iter().map(|&score| score as i64).enumerate() {
                    assert!(seats.ceilings[seat] >= score, "seat {seat} of {game:?}");
                    if seat < 30 {
                        let finished = seats.finish(seat, 0, &mut rounds);
                        assert_eq!(finished, score, "seat {seat} of {game:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn few_ceilings_reach_the_high_score_of_a_real_part_2() {
    for game in real_sized_games() {
        let plan = Plan::new(&game).unwrap();
        let mut seats = Seats::new(&plan, VectorPath::best());
        if plan.leaves.cycles == 1 {
            seats.discount(&plan);
        }
        let high_score = game.high_score() as i64;
        let count = seats.ceilings.into_iter().filter(|&ceiling| ceiling >= high_score).count();
        assert!((1..=8).contains(&count), "{count} in {game:?}");
    }
}

#[test]
fn further_splits_threads_and_a_third_lookup_change_nothing() {
    for game in random_games(20, 60_000_000) {
        let (Some(usual), Some(deep)) = (Plan::new(&game), Plan::with_longest_leaf(&game, 36))
        else {
            continue;
        };
        let expected = by_seat(&usual, VectorPath::PORTABLE);
        for path in VectorPath::available() {
            // Otherwise only games of over 10^13 marbles would empty their slots along the way.
            let mut shared = Shared::new(&deep, 2, path);
            shared.most_leaves = 500;
            let two_lookups = shared.scores(3);
            assert!(two_lookups == expected, "{game:?} on {path}");
            let three_lookups = Shared::new(&usual, 3, path).scores(1);
            assert!(three_lookups == expected, "{game:?} on {path}");
        }
    }
}

#[test]
fn the_longest_games_with_ceilings_have_the_scores_of_the_tape_with_few_seats() {
    for players in [1, 2, 3, 20, 23 * 18, 257, 273] {
        for last_marble in [23 * MOST_ROUNDS_FOR_TWO_SEATS, LONGEST_OF_TWO_SPLITS] {
            let game = Game::new(players, last_marble).unwrap();
            assert_eq!(Ok(game.high_score()), tape::high_score(&game), "{game:?}");
        }
    }
}

fn check_against_the_tape(players: usize, last_marble: u64) {
    let game = Game::new(players, last_marble).unwrap();
    assert!(game.play().by_player() == tape::scores(&game), "{game:?}");
}

#[test]
fn games_that_sort_their_classes_have_the_scores_of_the_tape() {
    check_against_the_tape(30_011, 100_000_000);
    check_against_the_tape(37 * 37 * 37, 100_000_000);
}

#[test]
#[ignore = "takes ten minutes"]
fn a_trillion_marbles_have_the_scores_of_the_tape() {
    check_against_the_tape(441, 1_000_000_000_000);
}
