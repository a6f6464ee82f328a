//! What `submit` does before it spends a guess, and with drawn answers.

use crate::sandbox::{Ran, Sandbox, write};
use crate::server::{RIGHT, article, reply};

fn with_input(day: u8, name: &str, solvers: &str, input: &str) -> Sandbox {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.new_day(day, name, solvers);
    sandbox.fetch_input(&format!("2020/{day}"), input);
    sandbox
}

#[test]
fn a_doubtful_answer_is_sent_only_by_force() {
    let solvers = r#"
        #[aoc(part1)] fn sum(text: &str) -> u32 { text.lines().map(|it| it.parse::<u32>().unwrap()).sum() }
        #[aoc(part2)] fn same(_: &str) -> u32 { 1705032704 }"#;
    let sandbox = with_input(11, "test-guards", solvers, "3000000000\n3000000000\n");
    let submit = |args: &str| sandbox.run_signed_in(&format!("submit 11 {args}"));

    sandbox.set_examples("day11-test-guards", "input = '2'\npart1 = 3");
    submit("1").fails().says("not sent: an example fails").says("expected 3, found 2");
    sandbox.set_examples("day11-test-guards", "input = '2'\npart1 = 2");
    submit("1").fails().says("not sent").says("attempt to add with overflow");
    submit("1 --force").fails().says("not sent").says("attempt to add with overflow");
    assert!(sandbox.site.requests().is_empty());

    sandbox.site.will_send([article(RIGHT)]);
    assert!(!submit("1 1705032704").succeeds().stderr.contains("overflow"));
    assert_eq!(sandbox.site.requests()[0].body, "level=1&answer=1705032704");

    submit("2").fails().says("the accepted answer of part 1");
    assert!(sandbox.site.requests().is_empty());
    sandbox.site.will_send([article(RIGHT)]);
    submit("2 --force").succeeds().says("warning: that is the accepted answer of part 1");

    write(&sandbox.path("inputs/2020/day11.txt"), "\x1b[2J");
    let carries_on = "#[aoc(part1)] fn f(text: &str) -> u8 {
        let length = text.len() as u8;
        std::thread::spawn(move || 254 + length).join().unwrap_or(255)
    }";
    sandbox.rewrite_day(11, "test-guards", carries_on);
    sandbox.set_examples("day11-test-guards", "input = '2'\npart1 = 255");
    submit("1").fails().says("not sent").says("attempt to add with overflow");

    sandbox.rewrite_day(
        11,
        "test-guards",
        r#"#[aoc(part1)] fn f(text: &str) -> u8 { panic!("{text}") }"#,
    );
    let ran = submit("1 --force").fails().says("\\u{1b}[2J");
    assert!(!ran.stderr.contains("\x1b[2J"));
}

#[test]
fn a_guess_is_a_hint_and_is_set_aside_once_the_solver_is_proved_right() {
    let solver = "#[aoc(part1)] fn f(text: &str) -> usize { text.len() }";
    let sandbox = with_input(4, "test-hint", solver, "abcde\n");
    let examples = "input = '''\n#.#\n'''\npart1 = 7\nguessed = true\n\n\
        [[example]]\ninput = 'ab'\npart1 = 2\nguessed = true\n\n\
        [[example]]\ninput = 'a'\npart1 = 8\npart2 = 9\nguessed = true";
    sandbox.set_examples("day04-test-hint", examples);
    sandbox.run_signed_in("submit").fails().says("part 1: 5").says("a guessed example fails");
    assert!(sandbox.site.requests().is_empty());

    // A typed answer that is not the solver's says nothing of the guesses.
    sandbox.site.will_send([article("That's not the right answer."), article(RIGHT)]);
    sandbox.run_signed_in("submit 4 1 6").fails().says("Wrong.");
    sandbox.run("run --examples").fails();
    sandbox.run_signed_in("submit 4 1 5").succeeds().says("is now a comment");
    let ran = sandbox.run("run --examples --part 1 --format json").succeeds();
    assert_eq!(ran.column("answer"), ["2"]);
    let text = sandbox.read("workspace/crates/day04-test-hint/examples.toml");
    assert!(
        text.contains("# #.#\n# '''\n# part1 = 7\n") && text.contains("\npart2 = 9\n"),
        "{text}"
    );
}

#[test]
fn a_guess_does_not_set_the_form_of_the_answer() {
    let solver = r#"#[aoc(part1)] fn f(_: &str) -> String { "7,3".into() }"#;
    let sandbox = with_input(3, "test-form", solver, "abc\n");
    sandbox.set_examples("day03-test-form", "input = 'a'\npart1 = 12\nguessed = true");
    let ran = sandbox.run_signed_in("submit").fails().says("not sent: a guessed example fails");
    assert!(!ran.stderr.contains("no example of part 1 was checked"), "{ran:?}");

    sandbox.run("new 2020/3 test-form-unwritten").succeeds();
    sandbox.site.will_send([article(RIGHT)]);
    sandbox
        .run_signed_in("submit 3 --force")
        .succeeds()
        .says("test-form-unwritten): part 1 is unsolved");
}

#[test]
fn an_ambiguous_day_an_odd_answer_and_an_unread_example_send_nothing() {
    let solver = r#"#[aoc(part1)] fn f(text: &str) -> String { text.repeat(text.len()) }"#;
    let sandbox = with_input(1, "test-odd", solver, "1,\n");
    sandbox.run("new 2020/2 test-next").succeeds();
    let folder = sandbox.root.join("crates/day01-test-odd");
    let inside = |args| Ran::of(sandbox.signed_in(args).current_dir(&folder));
    inside("submit 2").exits(2).says("may mean day 2, or part 2 of 2020/1");
    sandbox.site.will_send([article("That's not the right answer.")]);
    inside("submit 2 7892").fails().says("Wrong");
    assert_eq!(sandbox.site.requests()[0].body, "level=2&answer=7892");
    inside("submit 17").exits(2).says("or an answer to 2020/1");

    write(&folder.join("example.toml"), "format = 1\n[[example]]\ninput = '7'\npart1 = 7");
    inside("submit 1")
        .fails()
        .says("example.toml is not read")
        .says("no example of part 1 was checked");
    sandbox.set_examples("day01-test-odd", "input = '7'\npart1 = 7\n[[example]]\ninput = '8'");
    inside("submit").fails().says("expected a number like the example's 7, found 1,1,");
    inside("submit 1 1 +60").fails().says("found +60");
    sandbox.run("run 1 --examples").succeeds().says("example 2 has no answer");
    write(&sandbox.path("inputs/2020/day1.txt"), "9".repeat(1000));
    inside("submit --force").fails().says("at most 256 characters, found 1000000");
    assert!(sandbox.site.requests().is_empty());

    write(&sandbox.path("inputs/2020/day1.txt"), "7\r\n");
    sandbox.site.will_send([reply(200, "1,\n")]);
    inside("submit --force").fails().says("holds example 1");
    assert_eq!(sandbox.site.lines(), ["GET /2020/day/1/input"]);
}

#[test]
#[cfg(unix)]
fn nothing_is_sent_if_the_verdict_could_not_be_recorded() {
    let sandbox = Sandbox::new();
    write(&sandbox.path("inputs/2018/day9.txt"), "9 25");
    // Permissions mean nothing to root, so writing is barred by a limit on the size of files.
    sandbox.run("submit 2018/9 1").fails().says("no token");
    let submit = sandbox.signed_in("submit 2018/9 1 --force");
    let mut limited = crate::sandbox::with_small_files(&submit, "trap '' XFSZ");
    Ran::of(&mut limited).fails().says("the verdict could not be recorded");
    assert!(sandbox.site.requests().is_empty());
}

#[test]
fn a_drawing_is_read_shown_sent_and_checked_and_never_guessed() {
    let solvers = r#"
        #[aoc(part1)] fn drawn(text: &str) -> String { format!("\n{text}") }
        #[aoc(part2)] fn smudged(text: &str) -> String { text.replacen('.', "O", 1) }"#;
    let drawing = "O..O.O...\nO..O.O...\nOOOO.O...\nO..O.O...\nO..O.O...\nO..O.OOOO\n";
    let sandbox = with_input(13, "test-letters", solvers, drawing);

    sandbox.site.will_send([article(RIGHT)]);
    sandbox.run_signed_in("submit").succeeds().says("HL\nO..O.O...\n");
    assert_eq!(sandbox.site.requests()[0].body, "level=1&answer=HL");
    sandbox.run_signed_in("submit").fails().says("`cargo december submit 2020/13 2 LETTERS`");
    sandbox.site.will_send([article(RIGHT)]);
    sandbox.run_signed_in("submit 13 2 -7").succeeds();
    assert_eq!(sandbox.site.requests()[0].body, "level=2&answer=-7");

    let ran = sandbox.run("run-all --format json").succeeds().says("cannot be read as letters");
    assert_eq!([ran.column("letters"), ran.column("checked")], [["HL", "null"], ["true", "false"]]);
    assert_eq!(ran.column("answer")[0].trim(), drawing.trim());
    sandbox.run("bench --part 1 --budget 0.01").succeeds().says("HL").says("correct");
}

#[test]
fn an_example_without_an_answer_is_a_doubt_and_a_slow_answer_stands_only_in_its_own_environment() {
    let sandbox = Sandbox::with_empty_workspace();
    let library = r#"fn part1(text: &str) -> Option<String> {
        std::thread::sleep(std::time::Duration::from_secs(text.parse().ok()?));
        println!("solving");
        Some(std::env::var("STEPS").unwrap_or("7".into()))
    }"#;
    sandbox.new_plain_day(5, "test-slow", library);
    sandbox.fetch_input("2020/5", "1\n");
    sandbox.set_examples("day05-test-slow", "input = 'a'\npart1 = 7");
    Ran::of(sandbox.signed_in("run --part 1").env("STEPS", "10")).succeeds();
    let submit = || {
        sandbox.run_signed_in("submit").fails().says("part 1: 7").says("example 1 gave no answer")
    };
    submit().says("solving");
    assert!(!submit().stderr.contains("solving"));
}
