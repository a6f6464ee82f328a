//! Each vector path, width and thread count against the reference.

use aoc_common::vector::VectorPath;

use super::contenders::Field;
use super::plan::{LONGEST_LEAF, PERIOD, Plan};
use super::{high_score, hop, scores, tape, workers};
use crate::{Game, linked_list};

/// Seeded games, weighted towards the player counts that need care.
fn games(count: usize, most_marbles: u64) -> impl Iterator<Item = Game> {
    let mut rng = fastrand::Rng::with_seed(most_marbles);
    (0..count).map(move |_| {
        let factor = *rng.choice(&[1, 1, 1, 23, 37, 23 * 37, 37 * 37]).unwrap();
        let most = *rng.choice(&[1, 3, 20, 500]).unwrap();
        Game::new(factor * rng.usize(1..=most), rng.u64(0..=most_marbles)).unwrap()
    })
}

#[test]
fn every_path_gives_the_scores_of_the_reference() {
    let sizes = [(300, 100), (300, 12_000), (100, 400_000), (12, 2_000_000), (3, 40_000_000)];
    for game in sizes.into_iter().flat_map(|(count, marbles)| games(count, marbles)) {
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
    for game in games(500, 100_000).chain(games(500, 30_000_000)).chain(real_sized_games()) {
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
    let last_marble = (LONGEST_LEAF + 1) * PERIOD * tape::PLAYED - 1;
    let longest = [1, 1_000_000].map(|players| Game::new(players, last_marble).unwrap());
    for game in games(60, 25_000_000).chain(longest) {
        let Some(plan) = Plan::new(&game) else { continue };
        let (field, expected) = (Field::new(&plan), super::by_seat(&plan, VectorPath::PORTABLE));
        for (seat, (ceiling, score)) in field.ceilings().into_iter().zip(expected).enumerate() {
            assert!(i128::from(ceiling) >= score, "seat {seat} of {game:?}");
            if seat < 30 {
                assert_eq!(i128::from(field.score(seat)), score, "seat {seat} of {game:?}");
            }
        }
    }
}

#[test]
fn the_ceilings_leave_few_contenders_in_a_real_part_2() {
    for game in real_sized_games().filter(|game| game.players() % 23 != 0) {
        let high_score = game.high_score() as i64;
        let ceilings = Field::new(&Plan::new(&game).unwrap()).ceilings();
        let contenders = ceilings.into_iter().filter(|&ceiling| ceiling >= high_score).count();
        assert!((1..=8).contains(&contenders), "{contenders} in {game:?}");
    }
}

#[test]
fn short_leaves_wide_lanes_threads_and_a_third_step_change_nothing() {
    for game in games(20, 60_000_000) {
        let (Some(usual), Some(deep)) = (Plan::new(&game), Plan::with_longest_leaf(&game, 36))
        else {
            continue;
        };
        let expected = super::by_seat(&usual, VectorPath::PORTABLE);
        for path in VectorPath::available() {
            // Otherwise only games of over 10^13 marbles would empty their slots along the way.
            let mut tables = workers::Tables::<i64, 2>::new(&deep, path);
            tables.most_leaves = 500;
            let two_steps = tables.scores::<i128>(3);
            assert!(two_steps == expected, "{game:?} on {path}");
            let three_steps = workers::Tables::<i64, 3>::new(&usual, path).scores::<i128>(1);
            assert!(three_steps == expected, "{game:?} on {path}");
        }
    }
}

#[test]
fn no_marble_is_above_its_ceiling() {
    assert!((0..100_000).all(|place| hop::marble_at(place) <= tape::ceiling(place as i64)));
}

#[test]
fn the_strays_are_marbles_0_and_1() {
    let marble = |round| hop::marble_at(tape::removed_in(round)) + tape::STRAY_SHORTFALL;
    assert_eq!(Vec::from_iter(tape::strays(1 << 40).map(marble)), [0, 1]);

    let round = tape::strays(1 << 20).next().unwrap();
    assert_eq!([round, round + 1].map(|rounds| tape::strays(rounds).count()), [0, 1]);
}
