//! `start`, `read` and `submit`, from before the unlock to the second star. The puzzle is invented.

use crate::sandbox::{Ran, START_MILLIS, Sandbox, write};
use crate::server::{RIGHT, Reply, article, reply};

const SOLVERS: &str = r#"
    fn heights(text: &str) -> Vec<u64> { aoc_common::parse::ints(text).unwrap() }
    #[aoc(part1)] fn sum(text: &str) -> u64 { heights(text).iter().sum() }
    #[aoc(part2)] fn product(text: &str) -> u64 { heights(text).iter().product() }"#;

/// The page of someone who has given these answers.
pub fn page(title: &str, answers: &[&str]) -> Reply {
    let parts = [
        format!(
            "<h2>--- Day 1: {title} ---</h2><p>The snowmen stand in a row.&#27;[2J For example:</p>\
             <pre><code>31\n40\n57\n</code></pre><p>In this example their heights add up to \
             <code><em>128</em></code>.</p><p><em>What is their total height?</em></p>"
        ),
        "<h2>--- Part Two ---</h2><p>Now they multiply. In the same example, that gives \
         <code><em>70680</em></code>.</p><p><em>What is the product of the heights?</em></p>"
            .to_owned(),
    ];
    let part = |(index, part): (usize, &String)| {
        let answer = answers
            .get(index)
            .map(|it| format!("<p>Your puzzle answer was <code>{it}</code>.</p>"));
        format!("<article class=\"day-desc\">{part}</article>{}", answer.unwrap_or_default())
    };
    let parts = String::from_iter(parts.iter().enumerate().take(answers.len() + 1).map(part));
    reply(200, format!("<!DOCTYPE html><main>{parts}</main>"))
}

#[test]
fn a_whole_morning_takes_five_requests_and_no_pasting() {
    let sandbox = Sandbox::with_empty_workspace();
    let examples = "workspace/crates/day01-test-snow/examples.toml";
    // This machine's clock is six seconds fast.
    let early = || reply(404, "Please don't repeatedly request this endpoint before it unlocks!");
    sandbox.site.will_send([early(), early(), page("Test Snow", &[]), reply(200, "2\n3\n4\n")]);
    let ran = sandbox.run_signed_in("start").succeeds().says("2025/1 unlocks in 1h");
    let ran = ran.says("The snowmen stand").says("should give 128").says("lib.rs");
    let ran = ran.says("https://adventofcode.com/2025/day/1");
    assert!(!ran.stdout.contains('\x1b') && !ran.stderr.contains("cannot build ahead"), "{ran:?}");
    let requests = sandbox.site.requests();
    assert_eq!(requests[0].millis - START_MILLIS, 3_602_000);
    assert_eq!(
        Vec::from_iter(requests[2..].iter().map(|it| it.line())),
        ["GET /2025/day/1", "GET /2025/day/1/input"]
    );
    assert_eq!(
        sandbox.files_in("workspace/crates/day01-test-snow"),
        ["Cargo.toml", "build.rs", "examples.toml", "src"]
    );
    assert!(
        sandbox.read(examples).ends_with("'''\n31\n40\n57\n'''\npart1 = 128\nguessed = true\n")
    );

    sandbox.write_library("day01-test-snow", 2025, 1, SOLVERS);
    let built = sandbox.run("run --examples").succeeds().stderr;
    let compiled = Vec::from_iter(built.lines().filter(|line| line.contains("Compiling")));
    assert!(matches!(compiled[..], [line] if line.contains("day01-test-snow")), "{built}");
    let edited = sandbox.read(examples).replace("[[example]]", "# Mine.\n[[example]]");
    write(&sandbox.path(examples), &edited);
    sandbox.run_signed_in("start").succeeds();
    sandbox
        .run("read")
        .succeeds()
        .says("Taking 2025/1 (day01-test-snow)")
        .says("The snowmen stand");
    assert_eq!(sandbox.read(examples), edited);

    sandbox.site.will_send([article(RIGHT), page("Test Snow", &["9"]), article(RIGHT)]);
    sandbox.run_signed_in("submit").succeeds().says("Now they multiply").says("should give 70680");
    let confirmed = edited.replace("guessed = true\n", "");
    assert!(
        sandbox
            .read(examples)
            .strip_prefix(&confirmed)
            .unwrap()
            .ends_with("part2 = 70680\nguessed = true\n")
    );
    sandbox.run_signed_in("submit").succeeds().says("part 2: 24");
    assert!(!sandbox.read(examples).contains("guessed"));
    sandbox.run_signed_in("submit").succeeds().says("every answer accepted");
    sandbox.run("read 1").succeeds().says("Now they multiply");
    assert_eq!(
        sandbox.site.lines(),
        ["POST /2025/day/1/answer", "GET /2025/day/1", "POST /2025/day/1/answer"]
    );
}

#[test]
fn start_takes_day9_for_a_day_and_any_other_word_for_a_name() {
    let sandbox = Sandbox::with_empty_workspace();
    let eleven_days = 11 * 24 * 3_600_000;
    write(&sandbox.path("clock"), (START_MILLIS + eleven_days + 7_200_000).to_string());
    sandbox.site.will_send([page("Snow", &[]), page("Snow", &[])]);
    sandbox.run("start day9").succeeds();
    sandbox.run("start daylight").succeeds();
    sandbox.run("start day09-snow").succeeds().says("Starting 2025/9");
    sandbox.run("start day03-rain").exits(2).says("no day is `day03-rain`");
    assert_eq!(sandbox.site.lines(), ["GET /2025/day/9", "GET /2025/day/12"]);
    assert_eq!(
        sandbox.files_in("workspace/crates"),
        ["day09-snow", "day12-daylight", "my-helpers"]
    );
}

#[test]
fn start_does_what_it_can_and_finishes_the_job_later() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.site.will_send([reply(200, "Maintenance")]);
    sandbox.run("start 2020/1").fails().says("other than the puzzle's page");
    assert_eq!(sandbox.files_in("workspace/crates"), ["my-helpers"]);
    sandbox.site.requests();

    sandbox.site.will_send([page("../Test &#27;Rows", &[])]);
    sandbox.run("start 2020/1").succeeds().says("no token is set").says("(missing");
    assert!(!sandbox.site.requests()[0].head.contains("cookie"));
    assert_eq!(sandbox.files_in("workspace/crates"), ["day01-test-rows", "my-helpers"]);

    // The player writes a solver, and gives the example a parameter and a remark.
    let examples = "workspace/crates/day01-test-rows/examples.toml";
    let solvers =
        SOLVERS.replace("ints(text)", r#"ints(&text.repeat(aoc_common::param("rows", 2)))"#);
    sandbox.write_library("day01-test-rows", 2020, 1, &solvers);
    write(
        &sandbox.path(examples),
        sandbox.read(examples).replace("part1", "params.rows = 1 # one\npart1"),
    );
    sandbox.site.will_send([reply(400, "Puzzle inputs differ by user."), reply(200, "2\n3 \n")]);
    sandbox.run_signed_in("start 2020/1").fails().says("did not accept the token");
    sandbox.run_signed_in("start 2020/1").succeeds();
    assert_eq!(sandbox.site.lines(), ["GET /2020/day/1/input"; 2]);

    // Both parts are answered in a browser.
    sandbox.site.will_send([page("Rows", &["10"]), page("Rows", &["10", "36"]), page("Rows", &[])]);
    sandbox.run_signed_in("read --refresh").succeeds().says("Now they multiply");
    assert!(sandbox.read(examples).contains("guessed"));
    sandbox.run_signed_in("read --refresh").succeeds();
    let text = sandbox.read(examples);
    assert!(text.ends_with("params.rows = 1 # one\npart1 = 128\npart2 = 70680\n"), "{text}");
    assert_eq!(sandbox.run("run --format json").succeeds().column("checked"), ["true"; 2]);
    Ran::of(&mut sandbox.command("read --refresh")).succeeds().says("Now they multiply");
    assert_eq!(sandbox.site.lines(), ["GET /2020/day/1"; 3]);
}

#[test]
fn a_page_that_was_only_read_still_gives_its_examples_and_never_its_answers() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.run("new 2020/1 test-read").succeeds();
    sandbox.set_examples("day01-test-read", "input = '1'\npart1 = 1");
    let examples = || sandbox.read("workspace/crates/day01-test-read/examples.toml");
    sandbox.site.will_send([page("Read", &["111"]), reply(200, "2\n3\n")]);
    Ran::of(sandbox.command("read").env("AOC_SESSION", "0ddba11")).succeeds();
    assert!(!examples().contains("guessed"));

    sandbox.run_signed_in("start 2020/1").succeeds();
    assert_eq!(examples().matches("guessed").count(), 2);
    assert!(!sandbox.path("inputs/2020/day1.verdicts.json").exists());
    sandbox.set_examples("day01-test-read", "input = '1'\npart1 = 1");
    sandbox.run_signed_in("start 2020/1").succeeds();
    assert!(!examples().contains("guessed"));
}

#[test]
fn read_fetches_part_2_once_an_accepted_answer_shows_that_there_is_one() {
    let sandbox = Sandbox::new();
    sandbox.site.will_send([page("Snow", &[]), reply(200, "2\n"), page("Snow", &["2", "2"])]);
    sandbox.run_signed_in("read 2016/1").succeeds();
    sandbox.run_signed_in("fetch 2016/1 --answers").succeeds();
    sandbox.site.will_send([reply(404, ""), page("Snow", &["2", "2"])]);
    sandbox.run_signed_in("read 2016/1").succeeds().says("cannot fetch part 2").says("snowmen");
    for _ in 0..2 {
        sandbox.run_signed_in("read 2016/1").succeeds().says("Now they multiply");
    }
    assert_eq!(sandbox.site.requests().len(), 5);
}

#[test]
fn a_puzzle_is_read_without_a_crate_and_then_offline() {
    let sandbox = Sandbox::new();
    sandbox.site.will_send([page("Snow", &[])]);
    for _ in 0..2 {
        let ran = Ran::of(sandbox.command("read 2016/1").env("COLUMNS", "30")).succeeds();
        assert!(ran.stdout.lines().all(|line| line.chars().count() <= 30), "{}", ran.stdout);
        ran.says("Day 1: Snow");
    }
    sandbox.run("read 2025/1").fails().says("locked");
    assert_eq!(sandbox.site.lines(), ["GET /2016/day/1"]);
    assert_eq!(sandbox.files_in("inputs/2016"), ["day1.html"]);
}

#[test]
fn start_records_the_answers_of_a_solved_day_even_after_an_interruption() {
    let sandbox = Sandbox::with_empty_workspace();
    let solved = || page("Test Solved", &["5", "6"]);
    sandbox.site.will_send([solved(), reply(404, ""), reply(200, "2\n3\n"), solved()]);
    sandbox.run_signed_in("start 2020/1").fails();
    sandbox.run_signed_in("start 2020/1").succeeds();
    assert!(sandbox.read("inputs/2020/day1.verdicts.json").contains(r#""accepted": "6""#));
}
