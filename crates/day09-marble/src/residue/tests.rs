//! Each vector path, width and thread count against the reference.

use aoc_common::vector::VectorPath;

use super::plan::Plan;
use super::{high_score, scores, tape, workers};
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

#[test]
fn ruling_players_out_never_changes_the_high_score() {
    let real_sized =
        (400..500).map(|players| Game::new(players, 7_000_000 + 1_913 * players as u64));
    for game in games(500, 12_000_000).chain(games(100, 460_000_000)).chain(real_sized.flatten()) {
        let path = VectorPath::best();
        assert_eq!(high_score(&game, path), scores(&game, path).winner().score, "{game:?}");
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
            let two_steps = workers::Tables::<i64, 2>::new(&deep, path).scores::<i128>(3);
            assert!(two_steps == expected, "{game:?} on {path}");
            let three_steps = workers::Tables::<i64, 3>::new(&usual, path).scores::<i128>(1);
            assert!(three_steps == expected, "{game:?} on {path}");
        }
    }
}

#[test]
fn no_marble_is_above_its_ceiling() {
    assert!((0..100_000).all(|place| tape::marble_at(place) <= tape::ceiling(place as i64)));
}

#[test]
fn the_strays_are_marbles_0_and_1() {
    let marble = |round| tape::marble_at(tape::removed_in(round)) + tape::STRAY_SHORTFALL;
    assert_eq!(Vec::from_iter(tape::strays(1 << 40).map(marble)), [0, 1]);

    let round = tape::strays(1 << 20).next().unwrap();
    assert_eq!([round, round + 1].map(|rounds| tape::strays(rounds).count()), [0, 1]);
}
