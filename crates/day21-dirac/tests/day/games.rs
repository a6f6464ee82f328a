//! The library's answers.

use day21_dirac::{BigUint, Game, GameError, Outcome, Rules};
use itertools::Itertools;

fn play(starts: &[u32], [target, sides, rolls, board]: [u32; 4]) -> Result<Outcome, GameError> {
    let rules = Rules::DIRAC.with_target(target).with_die(sides, rolls).with_board(board);
    Game::new(starts, rules).map(|game| game.play())
}

#[test]
fn wins_match_a_separate_count_of_scenarios() {
    let at_100 = "55038535590428753856514661082323914715870927758485665656548544838675,\
                  51795524410781849462644411175358066672985907808217186867610537708264";
    let cases: [(&[u32], _, _, _); 7] = [
        (&[4, 8], [21, 3, 3, 10], "444356092776315,341960390180808", 19),
        (&[4, 8], [1, 3, 3, 10], "27,0", 1),
        (&[4, 8], [30, 3, 3, 10], "455119916668356680878,375230170025322703943", 27),
        (&[4, 8], [100, 3, 3, 10], at_100, 87),
        (&[4, 8, 2], [12, 3, 3, 10], "219634054446,135909488388,262406303291", 16),
        (&[4, 8], [21, 6, 2, 10], "7564327035895437364859913,7338875165398558788294868", 41),
        (&[1, 7], [15, 4, 1, 7], "58783,27834", 13),
    ];
    for (starts, rules, wins, turns) in cases {
        let outcome = play(starts, rules).unwrap();
        assert_eq!((outcome.wins().iter().join(","), outcome.turns()), (wins.into(), turns));
    }
}

#[test]
fn target_1000_has_676_digits() {
    let outcome = play(&[4, 8], [1000, 3, 3, 10]).unwrap();
    let wins = outcome.wins()[0].to_string();
    assert_eq!((wins.len(), &wins[..12], &wins[664..]), (676, "542124123352", "447862345835"));
    for fractions in [outcome.shares(), outcome.chances()] {
        assert!((fractions[0] + fractions[1] - 1.0).abs() < 1e-12, "{fractions:?}");
    }
}

#[test]
fn the_largest_die_does_not_overflow() {
    let outcome = play(&[1, 2], [1, u32::MAX, 2, 7]).unwrap();
    assert_eq!(outcome.wins(), [BigUint::from(u32::MAX).pow(2), BigUint::ZERO]);
    assert_eq!(outcome.by_turn().len(), 1);
}

/// Follows every sequence of fair rolls, with its probability.
fn direct_chances(
    pawns: &[(u32, u32)],
    player: usize,
    rules: [u32; 4],
    chances: &mut [f64],
    p: f64,
) {
    let [target, sides, rolls, board] = rules;
    for dice in (0..rolls).map(|_| 1..=sides).multi_cartesian_product() {
        let p = p / f64::from(sides.pow(rolls));
        let (position, score) = pawns[player];
        let position = (position - 1 + dice.iter().sum::<u32>()) % board + 1;
        if score + position >= target {
            chances[player] += p;
        } else {
            let mut pawns = pawns.to_vec();
            pawns[player] = (position, score + position);
            direct_chances(&pawns, (player + 1) % pawns.len(), rules, chances, p);
        }
    }
}

#[test]
fn chances_match_a_direct_calculation_and_differ_from_shares() {
    let cases: [(&[u32], _); 3] =
        [(&[4, 8], [7, 3, 3, 10]), (&[1, 7], [15, 4, 1, 7]), (&[1, 2, 3], [7, 2, 2, 5])];
    for (starts, rules) in cases {
        let mut direct = vec![0.0; starts.len()];
        direct_chances(&starts.iter().map(|&at| (at, 0)).collect_vec(), 0, rules, &mut direct, 1.0);
        let outcome = play(starts, rules).unwrap();
        for (found, direct) in outcome.chances().iter().zip(&direct) {
            assert!((found - direct).abs() < 1e-9, "{rules:?}: {found} is not {direct}");
        }
        assert!((outcome.shares()[0] - direct[0]).abs() > 0.01, "{rules:?}");
    }
}

#[test]
fn bad_settings_are_refused_with_the_reason() {
    let cases: [(&[u32], _, _); 12] = [
        (&[4], [21, 3, 3, 10], "2 to 8 players, found 1"),
        (&[1; 9], [21, 3, 3, 10], "2 to 8 players, found 9"),
        (&[0, 8], [21, 3, 3, 10], "a position is 1 to 10, found 0"),
        (&[4, 8], [21, 3, 3, 7], "a position is 1 to 7, found 8"),
        (&[4, 8], [0, 3, 3, 10], "`target` must be at least 1"),
        (&[4, 8], [21, 0, 3, 10], "`sides` must be at least 1"),
        (&[4, 8], [21, 3, 0, 10], "`rolls` must be at least 1"),
        (&[4, 8], [21, 3, 3, 0], "`board` must be at least 1"),
        (&[4, 8], [10_000, 3, 3, 10], "steps, over the limit"),
        (&[4, 8], [u32::MAX; 4], "steps, over the limit"),
        (&[1; 8], [5000, 3, 3, 1], "MiB, over the limit"),
        (&[4, 8], [1, 3, 3, 100_000_000], "MiB, over the limit"),
    ];
    for (starts, rules, reason) in cases {
        let error = play(starts, rules).unwrap_err().to_string();
        assert!(error.contains(reason), "{rules:?}: {error}");
    }
}

#[test]
fn a_refusal_has_a_typed_reason() {
    let refusal = |starts, rules| play(starts, rules).unwrap_err();
    assert_eq!(refusal(&[4], [21, 3, 3, 10]), GameError::Players(1));
    assert_eq!(refusal(&[4, 8], [21, 3, 3, 7]), GameError::Start { found: 8, board: 7 });
    assert_eq!(refusal(&[4, 8], [21, 0, 3, 10]), GameError::Sides(0));
    assert!(matches!(refusal(&[4, 8], [10_000, 3, 3, 10]), GameError::TooMuchWork(_)));
}

#[test]
fn a_game_tells_its_settings() {
    let game = Game::new(&[4, 8, 2], Rules::default()).unwrap();
    assert_eq!((game.players(), game.starts(), game.rules()), (3, &[4, 8, 2][..], Rules::STANDARD));
}

#[test]
fn a_die_of_one_side_plays_to_its_highest_target() {
    let outcome = play(&[1, 1], [105_409, 1, 1, 1]).unwrap();
    assert_eq!((outcome.wins().iter().join(","), outcome.turns()), ("1,0".into(), 210_817));
}

#[test]
fn the_wins_by_start_are_those_of_each_game() {
    let mut rng = fastrand::Rng::with_seed(21);
    for _ in 0..100 {
        let [target, sides, rolls, board] = [30, 5, 3, 7].map(|most| rng.u32(1..=most));
        let rules = Rules::DIRAC.with_target(target).with_die(sides, rolls).with_board(board);
        let table = rules.wins_by_start().unwrap();
        for (one, two) in (1..=board).cartesian_product(1..=board) {
            let outcome = Game::new(&[one, two], rules).unwrap().play();
            assert_eq!(table[one as usize - 1][two as usize - 1], outcome.wins(), "{rules:?}");
        }
    }
    assert_eq!(Rules::DIRAC.with_board(0).wins_by_start(), Err(GameError::Board(0)));
    let long = Rules::DIRAC.with_target(4000);
    assert!(Game::new(&[4, 8], long).is_ok());
    assert!(matches!(long.wins_by_start(), Err(GameError::TooMuchWork(_))));
}
