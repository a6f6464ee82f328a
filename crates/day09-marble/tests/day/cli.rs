//! The binary from the outside. This also covers the command line that all days share.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

const EXAMPLE: &str = "9 players; last marble is worth 25 points\n";

fn start(args: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_day09-marble"));
    command.args(args.split_whitespace()).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status, standard output and standard error.
fn finish(child: Child) -> (i32, String, String) {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

fn run(args: &str, input: &str) -> (i32, String, String) {
    let mut child = start(args);
    // A usage error ends the child before it reads.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    finish(child)
}

fn save(name: &str, bytes: &[u8]) {
    fs::write(format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")), bytes).unwrap();
}

#[test]
fn solves_standard_input_or_a_file() {
    let utf16 = format!("\u{feff}{EXAMPLE}");
    save("marble-utf16.txt", &Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)));
    for (args, input) in [("", EXAMPLE), ("-", EXAMPLE), ("marble-utf16.txt", "")] {
        assert_eq!(run(args, input), (0, "Part 1: 32\nPart 2: 22563\n".into(), String::new()));
    }
}

#[test]
fn chooses_parts_and_solvers() {
    assert_eq!(run("--part 2 --solver linkedlist", EXAMPLE).1, "Part 2: 22563\n");
    assert_eq!(run("--solver Slice", EXAMPLE).1, "Part 1: 32\n");
    assert!(run("--solver all", EXAMPLE).1.contains("Part 2 (LinkedList): 22563\n"));

    let report: Value = serde_json::from_str(&run("--json", EXAMPLE).1).unwrap();
    assert_eq!(report["format"], 1);
    assert_eq!(report["results"][1]["answer"], "22563");
    assert!(report["results"][1]["solve_ns"].is_u64());
}

#[test]
fn usage_errors_exit_with_2_and_give_the_reason() {
    for (args, reason) in [
        ("--part 3", "1..=2"),
        ("--solver Abacus", "part 1 has default"),
        ("--solver Slice --part 2", "no solver `Slice` for part 2"),
        ("play --players 0 --last 9", "at least one player"),
        ("play --players 2 --last 1000000000000001", "10^15"),
        ("play --players 2 --last 9 --keep-every 1", "would empty the circle"),
        ("play --players 2 --last 50000001 --step-back 8", "limit of 50000000 marbles"),
        ("trace --players 2 --last 201", "too long to read"),
    ] {
        let (status, stdout, stderr) = run(args, EXAMPLE);
        assert!(status == 2 && stdout.is_empty() && stderr.contains(reason), "{args}: {stderr}");
    }
}

#[test]
fn bad_input_is_reported_once_with_its_file_and_line() {
    save("marble-bad.txt", b"\n0 players; last marble is worth 25 points");
    let error =
        "error: marble-bad.txt: line 2, column 1: at least one player is needed, found `0`\n";
    assert_eq!(run("marble-bad.txt --solver all", ""), (1, String::new(), error.into()));
    assert!(run("no-such-file.txt", "").2.contains("cannot read no-such-file.txt"));
    assert!(run("--part 2", "9 10000000000001").2.contains("100 times as many marbles"));
}

#[test]
fn endless_input_is_refused() {
    let mut child = start("-");
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(&[b' '; 1 << 16]).is_ok() {}
    let (status, _, stderr) = finish(child);
    assert!(
        status == 1 && stderr.contains("standard input: the input is over the limit of 16 MiB")
    );
}

#[test]
fn a_slow_solver_declines_a_long_game() {
    let (status, _, stderr) = run("--part 1 --solver LinkedList", "441 100000000");
    assert!(status == 1 && stderr.contains("use the default solver"), "{stderr}");
    let (status, stdout, _) = run("--part 1 --solver all", "441 100000000");
    assert!(status == 0 && stdout.starts_with("Part 1 (default): 646789830598\n"), "{stdout}");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = start("play --players 100000 --last 50000 --top 100000");
    drop(child.stdout.take());
    assert_eq!(finish(child), (0, String::new(), String::new()));
}

#[test]
fn play_names_the_winner() {
    assert_eq!(run("play --players 9 --last 25", "").1, "High score: 32\nWinner: player 5\n");
    let args = "play --players 10 --last 1618 --keep-every 17 --step-back 5 --top 1 --json";
    assert_eq!(
        serde_json::from_str::<Value>(&run(args, "").1).unwrap(),
        json!({"format": 1, "high_score": "11499", "winner": 5, "top": [{"player": 5, "score": "11499"}]})
    );
}

#[test]
fn the_last_marble_may_be_grouped_or_have_a_power_of_ten() {
    let play = |last: &str| run(&format!("play --players 9 --last {last} --top 0"), "");
    let plain = play("25000");
    assert!(plain.0 == 0 && plain.1.lines().count() == 2, "{plain:?}");
    for last in ["25,000", "25_000", "25e3", "2.5e4", "0.25E5"] {
        assert_eq!(play(last), plain, "{last}");
    }
    for last in [
        "25,00",
        "25.000",
        "2.55e1",
        "2.e.4",
        "1e",
        "e3",
        "1e-1",
        "2e19",
        "1e20",
        "99999999999999999999",
    ] {
        let (status, _, stderr) = play(last);
        assert!(status == 2 && stderr.contains("expected a whole number"), "{last}: {stderr}");
    }
}

#[test]
fn every_number_may_have_a_power_of_ten() {
    let plain =
        run("play --players 1000000 --last 250 --keep-every 10 --step-back 20 --top 10", "");
    assert_eq!(plain.0, 0);
    assert_eq!(
        run("play --players 1e6 --last 2.5e2 --keep-every 1e1 --step-back 2e1 --top 1e1", ""),
        plain
    );
}

#[test]
fn play_and_trace_take_an_input_whose_numbers_the_flags_replace() {
    save("marble-game.txt", b"9 players; last marble is worth 71309 points\r\n");
    assert_eq!(run("play -", EXAMPLE).1, "High score: 32\nWinner: player 5\n");
    assert_eq!(
        run("play marble-game.txt --players 431", "").1,
        "High score: 404611\nWinner: player 202\n"
    );
    let trace = run("trace marble-game.txt --last 25", "");
    assert!(trace.1.contains("player 5 keeps 23 and removes 9"), "{trace:?}");

    let (status, _, stderr) = run("play -", "Player 1 starting position: 4");
    assert!(status == 1 && stderr.contains("standard input: line 1"), "{stderr}");
    assert_eq!([run("play --players 9", "").0, run("trace marble-game.txt", "").0], [2, 2]);
}

#[test]
fn trace_shows_each_turn() {
    let expected = "\
[-] (0)
[1]  0 (1)
[2]  0 (2) 1
[1]  0 (1)
     player 1 keeps 3 and removes 2: +5, score 5
[2]  0 (4) 1

High score: 5
Winner: player 1
";
    assert_eq!(run("trace --players 2 --last 4 --keep-every 3 --step-back 0", "").1, expected);
}
