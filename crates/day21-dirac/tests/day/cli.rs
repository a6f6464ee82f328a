//! The binary from the outside.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

fn run(args: &str) -> Output {
    let binary = env!("CARGO_BIN_EXE_day21-dirac");
    Command::new(binary).args(args.split(' ')).current_dir(SCRATCH).output().unwrap()
}

fn stdout(args: &str) -> String {
    let output = run(args);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn solves_a_file() {
    let input = "Player 1 starting position: 4\nPlayer 2 starting position: 8\n";
    fs::write(Path::new(SCRATCH).join("dirac.txt"), input).unwrap();
    assert_eq!(stdout("dirac.txt"), "Part 1: 739785\nPart 2: 444356092776315\n");
}

#[test]
fn play_gives_counts_as_strings() {
    let args = "play --start 1,7 --target 15 --sides 4 --rolls 1 --board 7 --by-turn --json";
    let report: Value = serde_json::from_str(&stdout(args)).unwrap();
    assert_eq!((&report["wins"], &report["turns"]), (&json!(["58783", "27834"]), &json!(13)));
    assert_eq!(
        report["by_turn"][1],
        json!({"turn": 2, "player": 2, "won": "0", "playing": "16", "scenarios": "16"})
    );
}

#[test]
fn play_shows_share_and_chance_and_says_why_they_differ() {
    let shown = stdout("play --start 4,8");
    assert!(shown.contains("56.51%  77.60%  444356092776315\n"), "{shown}");
    assert!(shown.contains("long games split more often"));
    assert!(stdout("play --start 4,8 --target 100").contains("\nUniverses won: 550385355904"));
}

#[test]
fn a_game_past_the_limit_is_a_usage_error() {
    let output = run("play --start 4,8 --target 1000000");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("over the limit"));
}

#[test]
fn play_and_trace_take_an_input_in_place_of_the_starts() {
    let input = "Player 2 starting position: 8\nPlayer 1 starting position: 4\n";
    fs::write(Path::new(SCRATCH).join("dirac-game.txt"), input).unwrap();
    assert_eq!(stdout("play dirac-game.txt --target 1e1"), stdout("play --start 4,8 --target 10"));
    assert_eq!(stdout("trace dirac-game.txt"), stdout("trace --start 4,8"));
    for args in [
        "play",
        "play dirac-game.txt --start 4,8",
        "trace --start 4,8,2",
        "trace --start 4,11",
        "play --start 4,8 --target 2.000",
        "play --start 4,8 --target 5e9",
        "table --board 101",
    ] {
        assert_eq!(run(args).status.code(), Some(2), "{args}");
    }
    assert_eq!(run("trace no-such-file.txt").status.code(), Some(1));
}

#[test]
fn trace_shows_the_practice_game() {
    let shown = stdout("trace --start 4,8");
    let rows = Vec::from_iter(shown.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    assert_eq!(rows[2], ["1", "1", "1+2+3", "10", "10"]);
    assert_eq!(rows[35][..3], ["34", "2", "100+1+2"]);
    assert_eq!(rows[332], ["331", "1", "91+92+93", "10", "1000"]);
    assert!(shown.ends_with("player 1\nResult: the loser's 745 points * 993 rolls = 739785\n"));
}

#[test]
fn table_takes_the_rules_and_gives_json() {
    let report = stdout("table --target 15 --sides 4 --rolls 1 --board 7 --json");
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!((&report["format"], &report["wins"][0][6]), (&json!(1), &json!(["58783", "27834"])));
    let shown = stdout("table --target 100");
    let row = shown.lines().find(|line| line.starts_with(" 4  ")).unwrap();
    assert_eq!(row.trim().split("  ").nth(8), Some("P1 51.5"));
}

#[test]
fn table_has_player_1_down_the_side() {
    let shown = stdout("table --svg dirac.svg");
    let row = shown.lines().find(|line| line.starts_with(" 4  ")).unwrap();
    assert_eq!(row.trim().split("  ").nth(8), Some("P1 56.5"));
    let svg = fs::read_to_string(Path::new(SCRATCH).join("dirac.svg")).unwrap();
    assert_eq!(svg.matches(">P1<").count() + svg.matches(">P2<").count(), 100);
}
