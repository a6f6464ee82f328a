//! Days that are plain functions.

use crate::sandbox::{Ran, Sandbox, write};

#[test]
fn a_new_day_is_one_source_and_one_file_of_examples() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.run("new 2020/2 test-plain-new --style plain").succeeds();
    let folder = "workspace/crates/day02-test-plain-new";
    assert_eq!(sandbox.files_in(folder), ["Cargo.toml", "examples.toml", "src"]);
    assert_eq!(sandbox.files_in(&format!("{folder}/src")), ["lib.rs"]);
    let ran = sandbox.run("run --format json").succeeds();
    assert_eq!(ran.column("status"), ["unsolved"; 2]);
    assert!(!ran.stderr.contains("warning"), "{ran:?}");

    let library = format!("{folder}/src/lib.rs");
    write(
        &sandbox.path(&library),
        sandbox.read(&library).replacen("    None", "    Some(_lines.len())", 1),
    );
    let test = || sandbox.cargo("test --package day02-test-plain-new --bins");
    test().exits(101).says("nothing was checked");
    write(&sandbox.path(folder).join("examples.toml"), "format = 1\nexample = []");
    test().succeeds();
    sandbox.set_examples("day02-test-plain-new", "input = \"a\\nb\"\npart1 = 2");
    test().succeeds().says("1 passed");
    sandbox.run("bench --samples --budget 0.01").succeeds().says("correct");
}

#[test]
fn every_accepted_signature_gives_its_answer() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.new_plain_day(3, "test-shapes", "");
    let library = r#"
        mod borrowed {
            struct Words<'a>(Vec<&'a str>);
            fn parse(text: &str) -> Words<'_> { Words(text.split(' ').collect()) }
            fn part_one<'a>(words: &Words<'a>) -> &'a str { words.0[1] }
            fn part_two(text: &str) -> usize { text.len() }
            aoc_harness::solvers!(day3);
        }
        mod consumed {
            fn parse(text: &str) -> anyhow::Result<Vec<u32>> { Ok(aoc_common::parse::ints(text)?) }
            fn part1(all: &mut [u32]) -> Option<u32> { all[0] += 10; Some(all[0]) }
            fn part2(mut all: Vec<u32>) -> Result<u32, String> { all.reverse(); all.pop().ok_or("none".into()) }
            fn part2_slice(all: &[u32]) -> u32 { all[0] }
            aoc_harness::solvers!(day4, part2_slice);
        }
        mod both {
            fn solve(text: &str) -> (usize, String) { println!("one pass"); (text.len(), text.replace(' ', "+")) }
            aoc_harness::solvers!(day5);
        }
        mod failing {
            fn parse(text: &str) -> Result<u8, std::num::ParseIntError> { text.parse() }
            fn part1(number: &u8) -> u8 { *number }
            fn part2(text: &str) -> Option<u8> { text.parse().ok() }
            aoc_harness::solvers!(day6);
        }
        aoc_harness::solvers!();"#;
    write(&sandbox.root.join("crates/day03-test-shapes/src/lib.rs"), library);
    (3..=6).for_each(|day| write(&sandbox.path(&format!("inputs/2020/day{day}.txt")), "1 2 3\r\n"));

    let ran = sandbox.run("run-all --solver all --format json").fails().says("invalid digit");
    assert_eq!(ran.column("answer").join(" "), "2 5 11 1 1 5 1+2+3 null null");
    assert_eq!(ran.column("status")[7..], ["bad-input", "unsolved"]);
    assert_eq!(ran.stderr.matches("one pass").count(), 1);
}

#[test]
fn a_wrong_signature_is_an_error_in_the_players_file_that_says_what_is_accepted() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.new_plain_day(7, "test-misfit", "");
    let parse = "fn parse(_: &str) -> Vec<u8> { vec![] }";
    for (library, says) in [
        ("fn part1(_: u8) -> u8 { 1 }".to_owned(), "take the input as `&str`"),
        (format!("{parse} fn part1(_: &[u32]) -> u8 {{ 1 }}"), "to take what `parse` returns"),
        ("fn part1(_: &str) -> Vec<u8> { vec![] }".to_owned(), "an answer that is `Display`"),
        ("fn part1(_: &str, _: u8) -> u8 { 1 }".to_owned(), "`part1` must take one argument"),
    ] {
        sandbox.rewrite_plain_day(7, "test-misfit", &library);
        let ran = sandbox.run("run").fails().says(says).says("lib.rs:");
        assert!(!ran.stderr.contains("solvers.rs"), "{}", ran.stderr);
    }
}

#[test]
fn deep_recursion_works_and_test_runs_examples_and_unit_tests() {
    let sandbox = Sandbox::with_empty_workspace();
    let library = r#"
        fn depth(left: u64) -> u64 {
            let frame = std::hint::black_box([left; 16]);
            if left == 0 { 0 } else { 1 + depth(frame[0] - 1) + frame[1] - left }
        }
        fn part1(text: &str) -> u64 { depth(text.parse().unwrap()) }
        fn part2(_: &str) -> u64 { loop { std::thread::park() } }
        #[test] fn counts() { assert_eq!(depth(3), std::env::var("DEPTH").map_or(3, |_| 4)) }"#;
    sandbox.new_plain_day(8, "test-deep", library);
    sandbox.set_examples("day08-test-deep", "input = '200000'\npart1 = 200000");
    sandbox.run("test").succeeds().says("correct").says("1 passed");
    Ran::of(sandbox.command("test").env("DEPTH", "4")).fails().says("counts");

    sandbox.set_examples("day08-test-deep", "input = '1'\npart1 = 2\npart2 = 1");
    sandbox.run("test --timeout 1").fails().says("expected 2, found 1");
    let mut test = sandbox.cargo_command("test --package day08-test-deep --bins");
    Ran::of(test.env("AOC_EXAMPLE_TIMEOUT", "0.3")).exits(101).says("no answer within 0.3 s");
    write(&sandbox.path("inputs/2020/day8.txt"), "99999999999");
    sandbox.run("run --part 1").fails().says("stack-overflow").says("recursion");
}

#[test]
fn frames_become_an_animation_and_change_no_answer() {
    let sandbox = Sandbox::with_empty_workspace();
    let library = r##"fn part1(text: &str) -> usize {
        (0..text.parse().unwrap()).inspect(|step: &u32| aoc_common::frame(&format!("#.\n{step:>7}"))).count()
    }"##;
    sandbox.new_plain_day(9, "test-film", library);
    let frames = |count: &str| {
        write(&sandbox.path("inputs/2020/day9.txt"), count);
        let ran = sandbox.run("run --part 1 --format json --gif ../film.gif").succeeds();
        assert_eq!(ran.column("answer"), [count]);
        let mut options = gif::DecodeOptions::new();
        options.skip_frame_decoding(true);
        options
            .read_info(std::fs::File::open(sandbox.path("film.gif")).unwrap())
            .unwrap()
            .into_iter()
            .count()
    };
    assert_eq!(["3", "1000"].map(frames), [3, 500]);
    write(&sandbox.path("inputs/2020/day9.txt"), "0");
    sandbox.run("run --gif ../none.gif").fails().says("expected a call of `aoc_common::frame`");
}
