//! Inputs as people save or type them.

use day21_dirac::Puzzle;

const ONE: &str = "Player 1 starting position: 4";
const TWO: &str = "Player 2 starting position: 8";

#[test]
fn every_form_gives_the_same_starts() {
    for input in [
        format!("{ONE}\r\n{TWO}\r\n"),
        format!("\u{feff}{ONE}\n{TWO}\n\n"),
        format!("\n    {ONE}\n    {TWO}\n"),
        format!("{ONE};{TWO}"),
        format!("{TWO}\n{ONE}"),
        format!("{ONE}\n{TWO}").to_lowercase(),
        format!("Day 21\n\"{ONE}\"\n\"{TWO}\""),
        format!("{ONE}\n{TWO}\n739785\n444356092776315\n"),
        format!("{ONE}\n{TWO}\n\n739785\n-"),
        "4\n8\n".into(),
        format!("{ONE}\n{TWO}\nPart 1: 739785\nPart 2: 444356092776315\n"),
        "4,8\nPart 1: 739785".into(),
        "4,8".into(),
    ] {
        assert_eq!(input.parse::<Puzzle>().map(|puzzle| puzzle.starts()), Ok([4, 8]), "{input:?}");
    }
}

#[test]
fn anything_else_is_refused_with_its_line_and_cause() {
    for (input, line, cause) in [
        (format!("{ONE}\nPlayer 2 starting position: 11"), 2, "a position is 1 to 10, found `11`"),
        (format!("Player 1 starting position: 0\n{TWO}"), 1, "a position is 1 to 10, found `0`"),
        (format!("Player 1 starting position: -4\n{TWO}"), 1, "negative"),
        (format!("{ONE}.5\n{TWO}"), 1, "whole number"),
        (format!("{ONE}\n{TWO} + 1"), 2, "unexpected text"),
        (format!("{ONE}\n{TWO} 1"), 2, "unexpected text"),
        (format!("{ONE}\n{TWO}\n4 8"), 3, "unexpected text"),
        (format!("{ONE}\n8"), 2, "unexpected text"),
        (ONE.into(), 1, "player 2 is missing"),
        (TWO.into(), 1, "player 1 is missing"),
        (format!("{ONE}\n{ONE}"), 2, "player 1 is given twice"),
        (format!("{ONE}\n{TWO}\nPlayer 3 starting position: 2"), 3, "the puzzle has two players"),
        ("4".into(), 1, "player 2 is missing"),
        ("4\n8\n2".into(), 3, "the puzzle has two players"),
        ("9 players; last marble is worth 25 points".into(), 1, "not a Dirac Dice game"),
        ("<!DOCTYPE html>\n<html></html>".into(), 1, "this is a web page, not an input"),
    ] {
        let error = input.parse::<Puzzle>().unwrap_err();
        assert!(error.line() == line && error.to_string().contains(cause), "{input:?}: {error}");
    }
}

#[test]
fn no_damage_to_an_input_panics_the_parser() {
    let mut rng = fastrand::Rng::with_seed(21);
    for _ in 0..50_000 {
        let mut bytes =
            if rng.bool() { format!("{ONE}\n{TWO}") } else { "4,8".into() }.into_bytes();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=bytes.len());
            let cut = at..rng.usize(at..=bytes.len().min(at + 3));
            let likely = *rng.choice(b"0129 \n-,.").unwrap();
            bytes.splice(cut, [if rng.bool() { likely } else { rng.u8(..) }]);
        }
        match aoc_common::text::decode(&bytes).and_then(|text| text.parse::<Puzzle>()) {
            Ok(puzzle) => assert!(puzzle.starts().iter().all(|start| (1..=10).contains(start))),
            Err(error) => assert!(error.line() <= bytes.len() + 1, "{bytes:?}: {error}"),
        }
    }
}
