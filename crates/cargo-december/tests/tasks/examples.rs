//! Examples and their parameters, under `run --examples` and `cargo test`.

use std::fs;
use std::path::Path;

use crate::sandbox::{Sandbox, checkout, write};

const SOLVERS: &str = r#"
    #[aoc_runner_derive::aoc_generator(DAY)]
    fn parse(text: &str) -> String { text.repeat(aoc_common::param("copies", 1)) }
    #[aoc(part1)] fn length(text: &str) -> usize { assert!(!text.contains("two")); text.len() }
    #[aoc(part1, Again)] fn again(text: &str) -> usize { length(text) }
    #[aoc(part2)] fn wide(text: &str) -> u32 {
        static WIDTH: std::sync::LazyLock<u32> = std::sync::LazyLock::new(|| aoc_common::param("width", 101));
        if text == "later" { todo!() }
        std::thread::spawn(|| *WIDTH).join().unwrap()
    }"#;

#[test]
fn each_part_runs_on_its_own_examples_with_their_parameters() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.new_day(10, "test-examples", SOLVERS);
    let set = |examples: &str| sandbox.set_examples("day10-test-examples", examples);
    let test = || sandbox.cargo("test --package day10-test-examples --bins");

    let ran = sandbox.run("run --examples --format json").succeeds().says("no example of part 1");
    assert_eq!(ran.column("status"), ["no-example"; 3]);
    let ran = sandbox.run("bench --samples").succeeds().says("no-example");
    assert!(!ran.stderr.contains("save your input"));
    test().exits(101).says("nothing was checked");

    set("input = ' a '\npart1 = 6\npart2 = 11\nparams = { copies = 2, width = 11 }\n\
         [[example]]\ninput = 'two'\npart2 = '101'");
    test().succeeds();
    let ran = sandbox.run("run 10 --examples --format json").succeeds();
    assert_eq!(ran.column("example"), ["1", "1", "1", "2"]);
    assert_eq!(ran.column("answer"), ["6", "6", "11", "101"]);
    assert_eq!(ran.column("input"), ["example"; 4]);
    assert_eq!(ran.column("package"), ["day10-test-examples"; 4]);
    let ran = sandbox.run("run 10 --param width=9 --format json").succeeds();
    assert_eq!(ran.column("answer"), ["6", "9"], "the example keeps its other parameter");
    // Only part 2 reads the width, and that is no fault of part 1.
    sandbox.run("run 10 --examples --part 1").succeeds();
    assert_eq!(sandbox.run("run 10 --format json").succeeds().column("checked"), ["true"; 2]);

    set("input = 'a'\npart1 = 2\npart2 = 11\nparams = { copies = 3, width = 5 }\n\
         part1_params.copies = 2\npart2_params.width = 11\n[[example]]\ninput = 'bc'");
    test().succeeds().says("example 2 has no answer");
    let ran = sandbox.run("run 10 --example 1 --format json").succeeds();
    assert_eq!([ran.column("answer"), ran.column("checked")], [["2", "11"], ["true"; 2]]);
    assert_eq!(sandbox.run("run 10 --example 2 --format json").column("answer"), ["2", "101"]);
    sandbox.run("run 10 --example 3").exits(2).says("from 1 to 2, found 3");
    let binary = |args| sandbox.cargo(&format!("run --package day10-test-examples -- {args}"));
    binary("--example 1").succeeds().says("Part 1: 2\nPart 2: 11");
    binary("--example 1 --param copies=4").fails().says("expected 2, found 4");
    binary("--example 0").exits(2).says("from 1 to 2, found 0");

    for (examples, complaint) in [
        ("input = 'ab'\npart1 = 3", "example 1, part 1, Again: wrong: expected 3, found 2"),
        ("input = 'a'\npart1 = 3\nguessed = true", "is a guess. Compare it with the puzzle"),
        ("input = 'a'\npart1 = 1\nparams.widht = 1", "nothing read the parameter `widht`"),
        ("input = 'a'\npart2 = 1\nparams.width = -1", "`width`: expected a value of type u32"),
        (
            "input = 'later'\npart2 = 1",
            "example 1, part 2, default: panicked: expected 1, found a todo",
        ),
        ("input = 'a'\npart1 = 1\npart1_params.width = 1", "nothing read the parameter `width`"),
        ("input = 'a'\npart_1 = 1", "examples.toml: line 4: expected one of"),
    ] {
        set(examples);
        sandbox.run("run 10 --examples").fails().says(complaint);
        test().exits(101).says(complaint);
    }

    write(&sandbox.path("inputs/2020/day10.txt"), "abc");
    let ran = sandbox.run("run 10 --param width=7 --param copies=3 --format json").succeeds();
    assert_eq!(ran.column("answer"), ["9", "7"]);
    sandbox.run("run 10 --param height=7").fails().says("nothing read the parameter `height`");
    sandbox.run("run 10 --param copies=x").fails().says("`copies`: expected a value of type");
    sandbox.run("run 10 --param width").exits(2).says("NAME=VALUE");
}

#[test]
fn a_day_that_the_first_release_made_works_as_it_did() {
    let sandbox = Sandbox::with_empty_workspace();
    // That day inherits more from its clone than a starter has.
    let inherited = "edition = '2024'\nrust-version = '1.89'\nlicense = 'MIT'\nreadme = 'README.md'\n\
        keywords = []\ncategories = []\n[workspace.lints]";
    let manifest = sandbox.read("workspace/Cargo.toml").replace("edition = \"2024\"", inherited);
    write(&sandbox.root.join("Cargo.toml"), manifest);
    let day = sandbox.root.join("crates/day08-test-released");
    for file in [
        "Cargo.toml",
        "build.rs",
        "src/lib.rs",
        "src/main.rs",
        "tests/example.rs",
        "benches/solvers.rs",
    ] {
        let released =
            Path::new("crates/cargo-december/tests/fixtures/released").join(format!("{file}.in"));
        write(&day.join(file), fs::read(checkout().join(released)).unwrap());
    }
    sandbox.rewrite_day(
        8,
        "test-released",
        "#[aoc(part1)] fn f(text: &str) -> usize { text.len() }",
    );
    let test = |example: &str, answer: &str| {
        write(&day.join("example.txt"), example);
        write(&day.join("example.answers.json"), format!(r#"{{"format": 1, "part1": {answer}}}"#));
        sandbox.cargo("test --package day08-test-released --test example")
    };

    test("", "null").succeeds();
    test("abc\n", "4").exits(101).says("expected 4, found 3");
    sandbox.run("run 8 --examples").fails().says("expected 4, found 3");
    test("abc\n", "3").succeeds();
    let ran = sandbox.run("run 8 --part 1 --format json").succeeds();
    assert_eq!([ran.column("input"), ran.column("checked")], [["sample"], ["true"]]);
    sandbox.cargo("check --package day08-test-released --benches").succeeds();
}
