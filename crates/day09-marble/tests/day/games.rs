//! The library's answers.

use day09_marble::{Game, GameError, Rules, Standing};

#[test]
fn winners_match_a_separate_simulation() {
    for (players, last, keep_every, step_back, score, player) in [
        (9, 25, 23, 7, 32, 5),
        (431, 71_309, 23, 7, 404_611, 202),
        (431, 7_130_900, 23, 7, 3_383_622_024, 220),
        (460, 71_000, 23, 7, 7_251_191, 138),
        (460, 7_100_000, 23, 7, 71_888_867_163, 253),
        (407, 7_100_000, 23, 7, 3_861_920_271, 231),
        (1369, 7_100_000, 23, 7, 1_151_716_905, 305),
        (23, 100_000, 23, 7, 285_108_028, 23),
        (1, 100_000, 23, 7, 285_108_028, 1),
        (100_000, 50_000, 23, 7, 71_552, 49_956),
        (10, 1618, 17, 5, 11_499, 5),
        (7, 5000, 5, 9, 449_642, 2),
    ] {
        let rules = Rules::new(keep_every, step_back).unwrap();
        let game = Game::with_rules(players, last, rules).unwrap();
        assert_eq!(game.scores().winner(), Standing { player, score }, "{game:?}");
        assert_eq!(game.high_score(), score, "{game:?}");
    }
}

#[test]
fn long_games_are_exact_past_64_bits() {
    // The `Tape` solver gives these too, and shares no code with the default one. Up to 10^10, try
    // `echo 441 10000000000 | day09-marble --part 1 --solver Tape`. An ignored test in
    // src/fast/tests/games.rs takes it to 10^12.
    for (exponent, score) in [
        (8, 646_789_830_598),
        (9, 64_666_343_563_555),
        (10, 6_466_449_210_325_870),
        (12, 64_664_319_691_578_099_069),
    ] {
        assert_eq!(Game::new(441, 10_u64.pow(exponent)).unwrap().high_score(), score);
    }
}

#[test]
fn the_points_scored_do_not_depend_on_the_players() {
    let total = |players| -> u128 {
        Game::new(players, 20_000_000_000).unwrap().scores().by_player().iter().sum()
    };
    assert_eq!([total(1), total(23 * 37), total(37 * 37 * 37)], [total(441); 3]);
}

#[test]
fn a_tie_goes_to_the_lowest_player() {
    let scores = Game::new(9, 25).unwrap().scores();
    assert_eq!(Vec::from_iter(scores.top(3).iter().map(|standing| standing.player)), [5, 1, 2]);
    assert_eq!(scores.top(usize::MAX).len(), 9);
    assert_eq!(Game::new(9, 22).unwrap().scores().winner(), Standing { player: 1, score: 0 });
}

#[test]
fn limits_are_exact() {
    assert!(Game::new(Game::MAX_PLAYERS, Game::MAX_LAST_MARBLE).is_ok());
    assert_eq!(Game::new(0, 1), Err(GameError::Players(0)));
    assert_eq!(Game::new(1_000_001, 1), Err(GameError::Players(1_000_001)));
    let over = Game::MAX_LAST_MARBLE + 1;
    assert_eq!(Game::new(1, over), Err(GameError::LastMarble(over)));

    assert_eq!(Rules::new(1, 7), Err(GameError::KeepEvery(1)));
    let other = |last, step_back| Game::with_rules(2, last, Rules::new(2, step_back).unwrap());
    assert!(other(50_000_000, 80).is_ok());
    assert_eq!(other(50_000_001, 0), Err(GameError::TooLongToSimulate(50_000_001)));
    assert_eq!(other(50_000_000, 81), Err(GameError::TooManyStepsBack(2_025_000_000)));
    assert_eq!(other(4, u64::MAX).unwrap().scores().by_player(), [0, 2 + 4 + 1]);
    assert_eq!(other(201, 0).unwrap().trace(), Err(GameError::TooLongToTrace(201)));
}

#[test]
fn a_trace_starts_from_the_lowest_marble_once_0_is_gone() {
    let turns = Game::with_rules(2, 4, Rules::new(2, 1).unwrap()).unwrap().trace().unwrap();
    let seen = turns.iter().map(|turn| (turn.removed, turn.score, &turn.circle[..], turn.current));
    let expected: [(_, _, &[u64], _); 4] = [
        (None, 0, &[0, 1], 1),
        (Some(0), 2, &[1], 1),
        (None, 0, &[1, 3], 3),
        (Some(1), 7, &[3], 3),
    ];
    assert_eq!(Vec::from_iter(seen), expected);
}

#[test]
#[ignore = "takes minutes"]
fn nothing_wraps_at_the_limit() {
    // One player has the largest sums, and the most players have the most slots.
    let total = |players| -> u128 {
        Game::new(players, Game::MAX_LAST_MARBLE).unwrap().play().by_player().iter().sum()
    };
    assert!(
        std::panic::catch_unwind(|| std::hint::black_box(u8::MAX) + 1).is_err(),
        "needs overflow checks"
    );
    assert_eq!(total(1), total(Game::MAX_PLAYERS));
}
