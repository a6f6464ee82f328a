//! The tasks that take keys, on a terminal of their own.
#![cfg(target_os = "linux")]

use std::fs;

use crate::morning::page;
use crate::sandbox::{Sandbox, write};
use crate::screen::Terminal;
use crate::server::{RIGHT, article, reply};

const IDLE: &str = "waiting for a save";

#[test]
fn one_terminal_goes_from_the_unlock_to_part_2_and_sends_only_when_asked() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.site.will_send([page("Test Keys", &[]), reply(200, "2\n3\n4\n")]);
    let mut watch = Terminal::run(sandbox.signed_in("start 2020/1 --watch --timeout 200"));
    watch.shows(IDLE).shows("The snowmen stand");

    let solver = r#"#[aoc(part1)] fn f(text: &str) -> usize {
        let unused = 0;
        (1..=500).for_each(|row| println!("row {row}."));
        text.lines().count()
    }"#;
    sandbox.write_library("day01-test-keys", 2020, 1, solver);
    watch.shows("a guess fails").shows(IDLE).shows("1 compiler warning");
    watch.shows("row 1.").shows("more lines").shows("row 500.");
    watch.press("oG").shows("unused variable").press("/row 250\r").shows("row 251.");
    watch.press("sysx").pause().shows("row 251.").press("q").shows("s submit");

    // What was meant for another pane: typed, pasted, and pasted as Windows passes it on.
    for stray in ["rsync -a system yes\r", "sy", "sys", "\x1b[200~s\x1b[201~", "/step\ry"] {
        watch.press(stray);
    }
    watch.pause().press("\x1b").pause();
    assert_eq!(sandbox.site.requests().len(), 2);
    drop(watch);

    let mut watch = Terminal::run(sandbox.signed_in("watch"));
    watch.shows(IDLE).press("s").shows("a guessed example fails").shows("Send 3 all the same");
    watch.press("n").drops("Send 3").pause();
    assert!(sandbox.site.requests().is_empty());
    sandbox.site.will_send([article(RIGHT), page("Test Keys", &["3"])]);
    watch.press("s").confirm("Send 3").shows("Now they multiply").shows("Part 1, 3: Right!");
    assert_eq!(sandbox.site.requests()[0].body, "level=1&answer=3");
    assert!(watch.press("q").shows("correct").shows("Right!").press("q").succeeds());
}

#[test]
fn the_answer_on_the_screen_is_sent_without_running_again_and_a_lockout_queues_a_typed_one() {
    let sandbox = Sandbox::with_empty_workspace();
    let log = sandbox.path("runs");
    let solvers = format!(
        r#"#[aoc(part1)] fn f(_: &str) -> u32 {{ 4141 }}
        #[aoc(part1, Fast)] fn fast(_: &str) -> u32 {{
            std::fs::write({log:?}, std::fs::read_to_string({log:?}).unwrap_or_default() + "x").unwrap();
            4242
        }}
        #[aoc(part2, Fast)] fn never(_: &str) -> u32 {{ loop {{ std::thread::park() }} }}"#
    );
    sandbox.new_day(9, "test-shown", &solvers);
    sandbox.set_examples("day09-test-shown", "input = 'a'\npart2 = 1");
    sandbox.fetch_input("2020/9", "b\n");
    sandbox.site.will_send([
        article("That's not the right answer. Please wait 5 minutes."),
        article(RIGHT),
    ]);

    let mut watch = Terminal::run(sandbox.signed_in("watch --solver Fast --timeout 900"));
    watch.shows("running part 2").shows("4242").press("s").confirm("Send 4242 as part 1?");
    watch.shows("Part 1, 4242: Wrong.").shows("The site takes no answer for 5m");
    // A save that changes a queued answer brings it back to the player.
    sandbox.rewrite_day(9, "test-shown", &solvers.replace("4242", "43"));
    watch.shows(" 43 ").pause().press("s").confirm("Send 43").shows("Sending 43");
    sandbox.rewrite_day(9, "test-shown", &solvers.replace("4242", "44"));
    watch.shows(" 44 ");
    let pass = |millis: i64| {
        let now = sandbox.read("clock").parse::<i64>().unwrap();
        write(&sandbox.path("later"), (now + millis).to_string());
        fs::rename(sandbox.path("later"), sandbox.path("clock")).unwrap();
    };
    pass(300_000);
    watch.shows("Send 44 as part 1?").press("n").drops("Send 44");
    pass(-300_000);
    watch
        .shows("takes no answer")
        .pause()
        .press("sHL\r")
        .confirm("Send HL")
        .shows("Sending HL as part 1 in 5m");
    assert_eq!(sandbox.site.requests()[0].body, "level=1&answer=4242");

    pass(300_000);
    watch.shows("Part 1, HL: Right!");
    assert_eq!(sandbox.site.requests()[0].body, "level=1&answer=HL");
    assert_eq!(sandbox.read("runs"), "xxx");
}

#[test]
fn watch_shows_a_solvers_terminal_its_progress_its_frames_and_its_tests() {
    let sandbox = Sandbox::with_empty_workspace();
    let gate = sandbox.path("gate");
    let library = format!(
        r#"fn part1(text: &str) -> usize {{
            use std::io::IsTerminal;
            println!("\x1b[2J\x1b[?1049l\x1b[31mterminal: {{}}\x1b[m", std::io::stdout().is_terminal());
            println!("old\rnew {{text}}");
            (1..=30).for_each(|step| aoc_common::frame(&format!("<{{step}}>")));
            while !std::path::Path::new({gate:?}).exists() {{
                std::thread::spawn(|| aoc_common::progress::report(1, 4)).join().unwrap();
                std::thread::sleep(std::time::Duration::from_millis(5));
            }}
            text.len()
        }}
        fn part2(_: &str) -> u32 {{ 5678 }}
        #[test] fn helper_works() {{ assert_eq!(1, 2) }}"#
    );
    sandbox.new_plain_day(10, "test-seeing", &library);
    sandbox.set_examples("day10-test-seeing", "input = 'unanswered'");
    write(&sandbox.path("inputs/2020/day10.txt"), "real");

    let mut watch = Terminal::run(sandbox.command("watch --timeout 900"));
    watch.shows("terminal: true").shows("new real").shows("25%").drops("old");
    let row =
        watch.screen().contents().lines().position(|line| line.starts_with("terminal")).unwrap();
    assert_eq!(watch.screen().cell(row as u16, 0).unwrap().fgcolor(), vt100::Color::Idx(1));
    write(&gate, "");
    watch.shows("5678").shows("<30>").shows("A unit test fails").shows("helper_works");
    watch.press("fg").shows("<1>").press("\x1b[C\x1b[C\x1b[D").shows("Frame 2 of 30").shows("<2>");
    watch.press(" ").shows("<30>").press("q1").shows("only part 1").drops("5678");
    watch.press("e").shows("only example 1").shows("new unanswered").press("a").shows("5678");
    assert!(watch.screen().alternate_screen());
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    let sandbox = Sandbox::new();
    let is_taken = |it: &Terminal| it.is_raw() && it.screen().alternate_screen();
    let is_free = |it: &Terminal| {
        !it.is_raw() && !it.screen().alternate_screen() && !it.screen().hide_cursor()
    };
    for signal in ["TERM", "HUP"] {
        let mut watch = Terminal::run(sandbox.command("watch"));
        watch.shows(IDLE).press("\x1a").until("the terminal back", is_free);
        // It stops only once it has given the terminal back.
        let state = format!("/proc/{}/stat", watch.program.0.id());
        watch.until("a stop", |_| fs::read_to_string(&state).unwrap().contains(") T "));
        watch.signal("CONT").until("the screen again", is_taken).shows(IDLE);
        assert!(!watch.signal(signal).until("the terminal back", is_free).succeeds());
    }
}

#[test]
fn a_solver_reads_the_keyboard_and_shows_its_progress() {
    let sandbox = Sandbox::with_empty_workspace();
    let solver = r#"#[aoc(part1)] fn f(_: &str) -> String {
        println!("Which way?");
        aoc_common::progress::report(1, 2);
        format!("went {}", std::io::stdin().lines().flatten().next().unwrap_or_default())
    }"#;
    sandbox.add_day(7, "test-keyboard", solver);
    let mut run = Terminal::run(sandbox.command("run"));
    assert!(run.shows("Which way?").shows("50%").press("north\n").shows("went north").succeeds());
}

#[test]
fn in_a_clone_a_player_is_offered_a_workspace_and_a_script_is_not() {
    let sandbox = Sandbox::with_empty_workspace();
    let tool = sandbox.root.join("crates/cargo-december");
    write(&tool.join("Cargo.toml"), "[package]\nname = 'cargo-december'\nedition = '2024'");
    write(&tool.join("src/lib.rs"), "");
    let new = |day: u8, reply: &str| {
        let mut command = sandbox.command(&format!("new 2020/{day} test-offer"));
        command
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR"));
        assert!(Terminal::run(command).shows("[Y/n]").press(reply).shows("Made day").succeeds());
    };
    new(1, "\n");
    new(2, "n\n");
    sandbox.run("new 2020/3 test-offer").succeeds();
    assert_eq!(sandbox.files_in("advent/crates"), ["day01-test-offer", "my-helpers"]);
    assert_eq!(
        sandbox.files_in("workspace/crates")[1..3],
        ["day02-test-offer", "day03-test-offer"]
    );
}
