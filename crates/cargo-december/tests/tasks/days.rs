//! Adding days, and days that misbehave.

use std::fs;
use std::process::Stdio;

use crate::sandbox::{Ran, Sandbox, write};
use crate::server::reply;

#[test]
fn a_new_day_is_unsolved_until_it_is_written() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.run("new 2022/12 test-first").succeeds();
    sandbox.run("new 2025/12 test-last").succeeds();
    assert!(sandbox.read("workspace/Cargo.toml").contains("crates/day12-test-first/target"));
    assert!(sandbox.files_in("inputs").is_empty());

    let ran = sandbox.run("run-all --format json").succeeds();
    assert_eq!(ran.column("year"), ["2022", "2022", "2025"]);
    assert_eq!(ran.column("status"), ["unsolved"; 3]);
    assert_eq!(ran.column("answer"), ["null"; 3]);
    sandbox.run("bench").succeeds().says("unsolved");
    sandbox.run("run 12").exits(2).says("2022/12 (day12-test-first) and 2025/12 (day12-test-last)");
    sandbox.run_signed_in("submit 2025/12 2").exits(2).says("last day");

    let library = "workspace/crates/day12-test-first/src/lib.rs";
    let unwritten = "-> aoc_common::Unsolved {\n    aoc_common::Unsolved";
    write(
        &sandbox.path(library),
        sandbox.read(library).replacen(unwritten, "-> usize { _lines.len()", 1),
    );
    sandbox.run("run 2022/12").fails().says("no-input").says("examples.toml");
    write(&sandbox.path("workspace/crates/day12-test-first/example.txt"), "a\r\nb\r\n");
    assert_eq!(sandbox.run("run 2022/12 --format json").succeeds().column("answer"), ["2", "null"]);
}

#[test]
fn a_new_days_test_checks_the_example_that_its_template_suggests() {
    let sandbox = Sandbox::with_empty_workspace();
    let solvers = r#"
        #[aoc(part1)] fn f(text: &str) -> u32 { aoc_common::parse::ints(text).unwrap().into_iter().fold(0, |sum, it: u32| sum + it) }
        #[aoc(part2)] fn g(_: &str) -> String { format!("3,{}", aoc_common::param("width", 101) - 7) }"#;
    sandbox.new_day(14, "test-suggested", solvers);
    let examples = "workspace/crates/day14-test-suggested/examples.toml";
    let text = sandbox.read(examples);
    let suggested = text[text.find("\n# [[example]]").unwrap()..].replace("\n# ", "\n");
    write(&sandbox.path(examples), format!("format = 1{suggested}"));

    let test = || sandbox.cargo("test --package day14-test-suggested --bins");
    test().succeeds().says("1 passed");
    sandbox.rewrite_day(14, "test-suggested", &solvers.replace("fold(0", "fold(1"));
    test().exits(101).says("expected 18, found 19");
}

#[test]
fn new_overwrites_nothing_and_leaves_nothing_behind() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.run("new 2022/1 taken").succeeds();
    sandbox.run("new 2022/1 taken").fails().says("has a crate already");
    // Cargo cannot read this lock file, which makes the last step fail.
    write(&sandbox.root.join("Cargo.lock"), "[");
    let state = || {
        let folders = ["workspace", "workspace/crates"].map(|folder| sandbox.files_in(folder));
        (folders, sandbox.read("workspace/Cargo.toml"))
    };
    let before = state();
    for (args, status, reason) in [
        ("2022/1", 1, "has a crate already"),
        ("2023/1 taken", 1, "exists already"),
        ("2025/13 late", 2, "days 1 to 12"),
        ("1 bare", 2, "such as 2018/9"),
        ("2022/2 ../up", 2, "lower-case letters"),
        ("2022/2 Upper", 2, "lower-case letters"),
        ("2022/2 fine", 1, "Cargo.lock"),
    ] {
        sandbox.run(&format!("new {args}")).exits(status).says(reason);
        assert_eq!(state(), before, "{args}");
    }
}

#[test]
fn new_needs_no_name_can_run_twice_at_once_and_finishes_what_was_interrupted() {
    let sandbox = Sandbox::with_empty_workspace();
    let unregistered = sandbox.read("workspace/Cargo.toml");
    let start =
        |day| sandbox.command(&format!("new 2019/{day}")).stdout(Stdio::null()).spawn().unwrap();
    for mut child in [1, 2, 3, 4].map(start) {
        assert!(child.wait().unwrap().success());
    }
    let excluded = || sandbox.read("workspace/Cargo.toml").matches("-2019/target").count();
    assert_eq!(excluded(), 4);
    assert_eq!(
        sandbox.files_in("workspace/crates").join(" "),
        "day01-2019 day02-2019 day03-2019 day04-2019 my-helpers"
    );

    write(&sandbox.root.join("Cargo.toml"), unregistered);
    write(&sandbox.root.join("crates/day01-2019/src/lib.rs"), "// Mine");
    sandbox.run("new 2019/1").succeeds();
    assert_eq!(
        (excluded(), &*sandbox.read("workspace/crates/day01-2019/src/lib.rs")),
        (1, "// Mine")
    );
}

#[test]
fn a_huge_answer_is_cut_short_for_people_and_a_broken_temporary_folder_is_not_needed() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.add_day(
        20,
        "test-huge",
        r#"#[aoc(part1)] fn f(_: &str) -> String { "7".repeat(5_000_000) }"#,
    );
    assert!(sandbox.run("run 20").succeeds().says("7… (5000000 bytes)").stdout.len() < 5000);
    let ran = Ran::of(sandbox.command("run 20 --format json").env("TMPDIR", sandbox.path("none")));
    assert_eq!(ran.succeeds().column("answer")[0].len(), 5_000_000);
}

#[test]
fn each_failure_is_named_and_the_rest_still_run() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.add_day(1, "test-broken", "#[aoc(part1)] fn f(_: &str) -> u8 { 1 }");
    sandbox.run("run 1").succeeds();
    sandbox.rewrite_day(1, "test-broken", "#[aoc(part1)] fn f(_: &str) -> u8 { oops }");
    sandbox.add_day(
        2,
        "test-wild",
        r#"
        #[aoc(part1)] fn chatty(text: &str) -> String { print!("{{\"noise"); format!("{text:?}") }
        #[aoc(part1, A)] fn panics(_: &str) -> u8 { panic!("boom") }
        #[aoc(part1, B)] fn deep(text: &str) -> u8 {
            if text.is_empty() { 0 } else { std::hint::black_box(deep(std::hint::black_box(text))) }
        }
        #[aoc(part1, C)] fn exits(_: &str) -> u8 { std::process::exit(0) }
        #[aoc(part1, D)] fn errs(text: &str) -> Result<u8, std::num::ParseIntError> { text.parse() }
        #[aoc(part1, E)] fn later(_: &str) -> u8 { todo!() }
        #[aoc(part1, F)] fn wrapped(_: &str) -> Option<aoc_common::Unsolved> { Some(aoc_common::Unsolved) }
        #[aoc(part2)] fn one(_: &str) -> u8 { 1 }
        #[aoc(part2, A)] fn two(_: &str) -> u8 { 2 }
        "#,
    );

    let ran = sandbox.run("run-all --solver all --format json").fails();
    let expected = "build-failed build-failed \
        ok panicked stack-overflow crashed error unsolved unsolved disagreed disagreed";
    assert_eq!(ran.column("status").join(" "), expected);
    assert_eq!(ran.column("answer")[2], r#""  a\n\nb ""#);
    ran.says("cannot find value `oops`").says("boom").says("default says 1, A says 2");

    sandbox.add_day(3, "test-stuck", "#[aoc(part1)] fn f(_: &str) -> u8 { loop { println!() } }");
    let ran = sandbox.run("run 3 --timeout 0.2 --format json").fails();
    assert_eq!(ran.column("status"), ["timed-out", "unsolved"]);

    // With no day named, `fetch` takes them all, whether they compile or not.
    let public = "[workspace.package]\nrepository = 'https://repository.example'";
    let manifest = sandbox.read("workspace/Cargo.toml").replace("[workspace.package]", public);
    write(&sandbox.root.join("Cargo.toml"), manifest);
    sandbox.site.will_send((1..=3).map(|day| reply(200, format!("{day}\n"))));
    Ran::of(sandbox.signed_in("fetch").env("AOC_CONTACT", "me")).succeeds();
    assert_eq!(fs::read(sandbox.path("inputs/2020/day3.txt")).unwrap(), b"3\n");
    assert!(sandbox.site.requests()[0].head.contains("(https://repository.example; me)"));
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_lock_file_whole() {
    let sandbox = Sandbox::with_empty_workspace();
    let before = sandbox.read("workspace/Cargo.lock");
    let new = sandbox.command("new 2020/1 test-full-disk");
    Ran::of(&mut crate::sandbox::with_small_files(&new, "trap '' XFSZ")).fails();
    assert_eq!(sandbox.read("workspace/Cargo.lock"), before);
    sandbox.run("new 2020/1 test-full-disk").succeeds();
}
