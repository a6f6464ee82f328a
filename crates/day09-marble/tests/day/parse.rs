//! Inputs as people save or type them.

use day09_marble::Game;

#[test]
fn every_form_gives_the_same_game() {
    for input in [
        "10 players; last marble is worth 1618 points",
        "\r\n10 players; last marble is worth 1618 points\r\n\r\n",
        "\u{feff}10 players; last marble is worth 1618 points\n",
        "  10 Players;  Last marble is worth 1618 Points.\n",
        "10\u{a0}players;\tlast marble\nis worth 1618 points",
        "\"10 players; last marble is worth 1618 points\" \r\n",
        "10 players; last marble is worth 1618 points: high score is 8317\n",
        "10 players; last marble is worth 1,618 points\n",
        "10 players, last marble is worth 1618",
        "# 2018 day 9\n\n10 players; last marble is worth 1618 points\n",
        "--- Day 9 ---\n```\n10 players; last marble is worth 1618 points\n```\n",
        "\x1b[1;31m10\x1b[0m players; last marble is worth 1618 points",
        "10 players; last marble is worth 1618 points; high score is 8317",
        "10 players; last marble is worth 1618 points\n8317\n-\n",
        "10 players; last marble is worth 1618 points\r\n\r\n8317\r\n74765078",
        "10 players; last marble is worth 1618 points\nPart 1: 8317\nPart 2: 74765078\n",
        "10 1618\n\nPart 1: 8317",
        "10 1618\n",
        "10,1618\n",
        "10, 1,618\n",
        "10\n1618\n",
    ] {
        assert_eq!(input.parse(), Ok(Game::new(10, 1618).unwrap()), "{input:?}");
    }
}

#[test]
fn anything_else_is_refused_with_its_line_and_cause() {
    let worth = |last: &str| format!("10 players; last marble is worth {last} points\n");
    for (input, line, cause) in [
        (String::new(), 1, "the input is empty"),
        ("0 players; last marble is worth 1618 points".into(), 1, "at least one player is needed"),
        ("1000001 1618".into(), 1, "over the limit of 10^6"),
        (worth("-1618"), 1, "the last marble is negative"),
        (worth("1618 * 100"), 1, "unexpected text after the number"),
        (worth("72 170"), 1, "unexpected text after the number"),
        (worth("72,17"), 1, "unexpected text after the number"),
        (worth("1e6"), 1, "unexpected text after the number"),
        (worth("72.170"), 1, "whole number"),
        (worth("1000000000000001"), 1, "over the limit of 10^15"),
        (worth(&"9".repeat(30)), 1, "over the limit of 10^15"),
        (worth("1618") + &worth("7999"), 2, "second game"),
        (worth("1618") + "\nthanks", 3, "unexpected text after the game"),
        (worth("1618") + "13 7999", 2, "second game"),
        (worth("1618") + "1\n2\n3", 4, "unexpected text after the game"),
        ("10 1618\n8317\n".into(), 2, "unexpected text after the game"),
        ("10 players; last marble is worth 72\n170".into(), 2, "unexpected text after the game"),
        ("72,170".into(), 1, "expected two numbers"),
        ("10 1618 5".into(), 1, "unexpected text"),
        ("\n10 players; last marble is worth".into(), 2, "expected the last marble"),
        ("Player 1 starting position: 4".into(), 1, "this is not a marble game"),
        ("../../inputs/2018/09.txt".into(), 1, "this is not a marble game"),
        ("Puzzle inputs differ by user.".into(), 1, "login message"),
        ("\0GITCRYPT\0\x11".into(), 1, "git-crypt"),
    ] {
        let error = input.parse::<Game>().unwrap_err();
        assert!(error.line() == line && error.to_string().contains(cause), "{input:?}: {error}");
    }
}

#[test]
fn no_bytes_panic_the_parser() {
    let pieces: Vec<&[u8]> = "10|1618|,000|0|99999999999999999999| |\n|\r|;|,|.|-|+|#|é|−|\u{feff}\
        |players|last marble is worth|points|: high score is|day"
        .split('|')
        .map(str::as_bytes)
        .collect();
    let mut rng = fastrand::Rng::with_seed(9);
    let mut games = 0;
    for _ in 0..50_000 {
        let mut bytes = Vec::new();
        for _ in 0..rng.usize(..8) {
            match rng.u8(..20) {
                0 => bytes.push(rng.u8(..)),
                _ => bytes.extend(*rng.choice(&pieces).unwrap()),
            }
        }
        match aoc_common::text::decode(&bytes).and_then(|text| text.parse::<Game>()) {
            Ok(_) => games += 1,
            Err(error) => assert!(error.line() <= bytes.len() + 1, "{bytes:?}: {error}"),
        }
    }
    assert!(games > 0, "the pieces never made a game");
}
