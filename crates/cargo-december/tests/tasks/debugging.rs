//! Seeing what a solver does under `run`.

use std::fs::{self, File};

use crate::sandbox::{Ran, Sandbox, write};

#[test]
fn an_unwritten_part_runs_and_a_solver_has_standard_input_and_all_its_output() {
    let sandbox = Sandbox::with_empty_workspace();
    let solvers = r#"
        #[aoc_runner_derive::aoc_generator(DAY)]
        fn parse(text: &str) -> Result<u32, std::num::ParseIntError> { text.parse() }
        #[aoc(part1)] fn f(frames: &u32) -> aoc_common::Unsolved {
            assert_eq!(std::io::stdin().lines().count(), 1);
            (1..=*frames).for_each(|frame| println!("frame {frame:<1000}."));
            aoc_common::Unsolved
        }
        #[aoc(part2)] fn g(_: &u32) -> String { std::io::stdin().lines().flatten().collect() }"#;
    sandbox.new_day(5, "test-seen", solvers);
    write(&sandbox.path("inputs/2020/day5.txt"), "200");
    write(&sandbox.path("keys"), "north\n");
    let keys = File::open(sandbox.path("keys")).unwrap();
    let ran = Ran::of(sandbox.command("run --format json").stdin(keys)).succeeds();
    assert_eq!(
        [ran.column("status"), ran.column("answer")],
        [["unsolved", "ok"], ["null", "north"]]
    );
    assert_eq!(ran.stderr.matches("frame ").count(), 200);

    write(&sandbox.path("inputs/2020/day5.txt"), "many");
    sandbox.run("run --part 1").fails().says("day5.txt: invalid digit");
}

#[test]
fn an_overflow_fails_with_its_line_and_code_that_is_gone_gives_no_answer() {
    let sandbox = Sandbox::with_empty_workspace();
    let product = "#[aoc(part1)] fn f(text: &str) -> u8 {\n text.bytes().product() }";
    sandbox.new_day(6, "test-wraps", product);
    write(&sandbox.path("inputs/2020/day6.txt"), "ab");
    for panic in ["unwind", "abort"] {
        let mut run = sandbox.command("run --part 1 --format json");
        let ran =
            Ran::of(run.env("CARGO_PROFILE_RELEASE_PANIC", panic)).fails().says("wrapping_mul");
        assert_eq!([ran.column("answer"), ran.column("cause")], [["null"], ["overflow"]]);
        assert!(ran.column("place")[0].contains("lib.rs:3:"), "{ran:?}");
    }
    let on_purpose = "\n[profile.release.package.day06-test-wraps]\noverflow-checks = false";
    write(&sandbox.root.join("Cargo.toml"), sandbox.read("workspace/Cargo.toml") + on_purpose);
    assert_eq!(sandbox.run("run --part 1 --format json").succeeds().column("answer"), ["34"]);

    let (library, aside) =
        (sandbox.root.join("crates/day06-test-wraps/src/lib.rs"), sandbox.path("aside"));
    fs::rename(&library, &aside).unwrap();
    sandbox.rewrite_day(6, "test-wraps", "#[aoc(part1)] fn f(_: &str) -> u8 { 1 }");
    let ran = sandbox.run("run --part 1 --format json").succeeds();
    assert_eq!([ran.column("answer"), ran.column("message")], [["1"], ["null"]]);
    fs::rename(&aside, &library).unwrap();
    assert_eq!(sandbox.run("run --part 1 --format json").column("answer"), ["34"]);

    // Windows keeps no time of a file's last move, so it cannot tell what plain Cargo has built.
    if cfg!(unix) {
        fs::rename(&library, &aside).unwrap();
        sandbox.rewrite_day(6, "test-wraps", "#[aoc(part1)] fn f(_: &str) -> u8 { 2 }");
        sandbox.cargo("build --package day06-test-wraps").succeeds();
        fs::rename(&aside, &library).unwrap();
        assert_eq!(sandbox.run("run --part 1 --format json").column("answer"), ["34"]);
    }
}
