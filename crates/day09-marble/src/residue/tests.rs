//! Each vector path, width and thread count against the reference.

use aoc_common::vector::VectorPath;

use super::few_seats::{self, FewSeats};
use super::many_seats::ManySeats;
use super::plan::{LONGEST_LEAF, PLACE_GAP, Plan, ROUND_GAP};
use super::{high_score, hop, rule, scores, workers};
use crate::{Game, linked_list, tape};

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
    let last_marble = (LONGEST_LEAF + 1) * ROUND_GAP * rule::PLAYED - 1;
    let longest = [1, 997, 1_000_000].map(|players| Game::new(players, last_marble).unwrap());
    for game in games(60, 25_000_000).chain(longest) {
        let Some(plan) = Plan::new(&game) else { continue };
        let expected = super::by_seat(&plan, VectorPath::PORTABLE);
        // The largest games are slow to check, and the others cover the slower paths.
        let paths = if plan.seats > 10_000 { 1 } else { usize::MAX };
        let check = |ceilings: Vec<i64>, score_of: &dyn Fn(usize) -> i64| {
            for (seat, (ceiling, &score)) in ceilings.into_iter().zip(&expected).enumerate() {
                assert!(i128::from(ceiling) >= score, "seat {seat} of {game:?}");
                if seat < 30 {
                    assert_eq!(i128::from(score_of(seat)), score, "seat {seat} of {game:?}");
                }
            }
        };
        for path in VectorPath::available().into_iter().take(paths) {
            let many = ManySeats::new(&plan, path);
            check(many.ceilings(), &|seat| many.score(seat));
            if plan.leaf_depth().cycles == 1 && plan.seats <= 1000 {
                let few = FewSeats::new(&plan, path);
                check(few.ceilings(), &|seat| few.score_if_over(seat, 0));
            }
        }
    }
}

#[test]
fn the_ceilings_leave_few_contenders_in_a_real_part_2() {
    for game in real_sized_games() {
        let (plan, path) = (Plan::new(&game).unwrap(), VectorPath::best());
        let ceilings = match game.players() % 23 {
            0 => FewSeats::new(&plan, path).ceilings(),
            _ => ManySeats::new(&plan, path).ceilings(),
        };
        let high_score = game.high_score() as i64;
        let contenders = ceilings.into_iter().filter(|&ceiling| ceiling >= high_score).count();
        assert!((1..=8).contains(&contenders), "{contenders} in {game:?}");
    }
}

#[test]
fn short_leaves_wide_lanes_threads_and_a_third_lookup_change_nothing() {
    for game in games(20, 60_000_000) {
        let (Some(usual), Some(deep)) = (Plan::new(&game), Plan::with_longest_leaf(&game, 36))
        else {
            continue;
        };
        let expected = super::by_seat(&usual, VectorPath::PORTABLE);
        for path in VectorPath::available() {
            // Otherwise only games of over 10^13 marbles would empty their slots along the way.
            let mut shared = workers::Shared::new(&deep, 2, path);
            shared.most_leaves = 500;
            let two_lookups = shared.scores(3);
            assert!(two_lookups == expected, "{game:?} on {path}");
            let three_lookups = workers::Shared::new(&usual, 3, path).scores(1);
            assert!(three_lookups == expected, "{game:?} on {path}");
        }
    }
}

#[test]
fn no_marble_is_above_its_ceiling() {
    assert!((0..100_000).all(|place| hop::marble_at(place) <= rule::ceiling(place as i32).into()));
}

#[test]
fn no_marble_behind_three_copies_is_above_its_discounted_ceiling() {
    for place in 0..(LONGEST_LEAF + 2) * PLACE_GAP {
        let hop = hop::Hop::new(place, 2);
        if hop.is_copy() && rule::is_copy((hop.source % 37) as u8) {
            let discount = few_seats::DISCOUNT * (place / PLACE_GAP);
            let ceiling = i64::from(rule::ceiling(hop.source as i32)) - discount as i64;
            assert!(hop::marble_at(place) <= ceiling, "place {place}");
        }
    }
}

#[test]
fn the_strays_are_marbles_0_and_1() {
    let marble = |round| hop::marble_at(rule::removed_in(round)) + rule::STRAY_SHORTFALL;
    assert_eq!(Vec::from_iter(rule::strays(1 << 40).map(marble)), [0, 1]);

    let round = rule::strays(1 << 20).next().unwrap();
    assert_eq!([round, round + 1].map(|rounds| rule::strays(rounds).count()), [0, 1]);
}

#[test]
fn both_forms_of_the_rule_agree_on_the_copies() {
    for offset in 0..=u8::MAX {
        assert_eq!(rule::is_copy(offset), offset < 37 && rule::Lookup::new(offset.into()).is_copy);
    }
}

#[test]
fn the_last_games_of_depth_0_have_the_scores_of_the_tape_with_few_seats() {
    for players in [1, 2, 3, 20, 23 * 18, 257, 273] {
        let game = Game::new(players, (LONGEST_LEAF + 1) * ROUND_GAP * rule::PLAYED - 1).unwrap();
        assert_eq!(Ok(game.high_score()), tape::high_score(&game), "{game:?}");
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
