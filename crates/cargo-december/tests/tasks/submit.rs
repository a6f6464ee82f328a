//! `submit`, against every reply that the site is known to give.

use std::sync::mpsc;

use crate::sandbox::{MARBLES, Ran, Sandbox, TOKEN, write};
use crate::server::{RIGHT, Reply, article, raw, reply};

const INPUT: &str = "inputs/2018/day9.txt";
const JOURNAL: &str = "inputs/2018/day9.verdicts.json";
const PENDING: &str = "inputs/2018/day9.pending.json";
const WRONG_LEVEL: &str = "You don't seem to be solving the right level.";

fn with_input() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.fetch_input("2018/9", MARBLES);
    sandbox
}

fn too_soon(left: &str) -> Reply {
    article(&format!("You gave an answer too recently. You have {left} left to wait."))
}

fn puzzle_page(answers: &[&str]) -> Reply {
    let shown =
        answers.iter().map(|it| format!("<p>Your puzzle answer was <code>{it}</code>.</p>"));
    reply(200, format!("<article>A puzzle</article>{}", String::from_iter(shown)))
}

#[test]
fn a_right_answer_is_sent_once_and_then_checked_by_run() {
    let sandbox = with_input();
    sandbox.site.will_send([article("That's the right answer! One gold star.")]);
    sandbox.run_signed_in("submit 2018/9 2").succeeds().says("Right");
    sandbox.run("submit 2018/9 2").succeeds().says("already");

    let [request] = &sandbox.site.requests()[..] else { panic!("expected one request") };
    assert!(request.head.starts_with("POST /2018/day/9/answer "));
    assert_eq!(request.body, "level=2&answer=22563");
    let checked = || sandbox.run("run 2018/9 --format json").succeeds().column("checked");
    assert_eq!(checked(), ["false", "true"]);

    // The verdict belongs to that input, and outlives another one.
    write(&sandbox.path(INPUT), "10 1618");
    assert_eq!(checked(), ["false", "false"]);
    sandbox.site.will_send([reply(200, "10 1618\n"), article("That's the right answer!")]);
    sandbox.run_signed_in("submit 2018/9 1").succeeds();
    write(&sandbox.path(INPUT), MARBLES);
    assert_eq!(checked(), ["false", "true"]);
}

#[test]
fn a_wrong_answer_is_reported_and_never_sent_again() {
    for (message, report) in [
        ("That's not the right answer. Please wait one minute.", "Wrong. Wait 1m "),
        ("That's not the right answer; too high. Now wait 5 minutes.", "too high. Wait 5m "),
        ("That's not the right answer; your answer is too low.", "Wrong: too low."),
        (
            "That's not the right answer, too low. It's the right answer for someone else.",
            "another account's input",
        ),
    ] {
        let sandbox = with_input();
        sandbox.site.will_send([article(message)]);
        sandbox.run_signed_in("submit 2018/9 1").fails().says(report);
        sandbox.run_signed_in("submit 2018/9 1").fails().says("not sent");
        assert_eq!(sandbox.site.requests().len(), 1);
    }
}

#[test]
fn an_answer_outside_the_bounds_is_not_sent() {
    let sandbox = with_input();
    sandbox.site.will_send([article("That's not the right answer; too high.")]);
    sandbox.run_signed_in("submit 2018/9 1").fails();
    let journal = sandbox.read(JOURNAL);
    sandbox.site.requests();

    write(&sandbox.path(JOURNAL), journal.replace("\"32\"", "\"9\""));
    sandbox.run_signed_in("submit 2018/9 1").fails().says("9 is too high");
    sandbox.run_signed_in("submit 2018/9 1 1,2 --force").fails().says("a number in plain digits");
    assert!(sandbox.site.requests().is_empty());

    write(&sandbox.path(JOURNAL), journal.replace("\"32\"", "\"100\""));
    sandbox.site.will_send([article("That's the right answer!")]);
    sandbox.run_signed_in("submit 2018/9 1").succeeds();
}

#[test]
fn a_reply_that_is_no_verdict_records_nothing_and_is_not_retried() {
    for (no_verdict, report, is_noted) in [
        (too_soon("30s"), "Wait 30s ", false),
        (too_soon("3m 30s"), "Wait 3m 30s ", false),
        (
            raw("HTTP/1.1 302 Found\r\nLocation: /\r\nContent-Length: 0\r\n\r\n"),
            "AOC_SESSION",
            false,
        ),
        (
            reply(200, "<a>[Log In]</a><article>That's the right answer</article>"),
            "AOC_SESSION",
            false,
        ),
        (reply(400, "You're posting too much data."), "400: the site said `You're posting", false),
        (article(&format!("Hello {TOKEN}")), "the site said `Hello (token)`", true),
        (reply(500, ""), "status 500", true),
        (raw(""), "no verdict came back", true),
    ] {
        let sandbox = with_input();
        sandbox.site.will_send([no_verdict]);
        sandbox.run_signed_in("submit 2018/9 1").fails().says(report);
        assert_eq!(sandbox.site.requests().len(), 1, "{report}");
        assert!(!sandbox.path(JOURNAL).exists(), "{report}");
        assert_eq!(sandbox.path(PENDING).exists(), is_noted, "{report}");
    }
}

#[test]
fn an_answer_whose_reply_was_lost_is_looked_up_and_not_sent_again() {
    let sandbox = with_input();
    let (stalled, has_stalled) = mpsc::channel();
    sandbox.site.will_send([
        Reply::Stall(Vec::new(), stalled),
        puzzle_page(&[]),
        crate::morning::page("Marbles", &["32"]),
    ]);
    let mut submit = sandbox.signed_in("submit 2018/9").spawn().unwrap();
    has_stalled.recv().unwrap();
    submit.kill().and_then(|()| submit.wait()).unwrap();
    assert!(sandbox.read(PENDING).contains(r#""format": 1"#));

    sandbox.run_signed_in("submit 2018/9").fails().says("32 was sent earlier").says("--force");
    sandbox.run_signed_in("submit 2018/9").succeeds().says("Right: you solved this earlier");
    assert_eq!(
        sandbox.site.lines(),
        ["POST /2018/day/9/answer", "GET /2018/day/9", "GET /2018/day/9"]
    );
    assert!(!sandbox.path(PENDING).exists() && sandbox.read(JOURNAL).contains("32"));
}

#[test]
fn a_lockout_is_remembered_for_its_account_and_can_be_sat_out() {
    let sandbox = with_input();
    sandbox.site.will_send([article("That's not the right answer. Please wait 5 minutes.")]);
    sandbox.run_signed_in("submit 2018/9 1 7").fails();
    sandbox
        .run_signed_in("submit 2018/9 1 --force")
        .fails()
        .says("5m of it is left")
        .says("`cargo december submit 2018/9 1 --force --wait`");
    sandbox.run_signed_in("submit 2018/9 2 a;b").fails().says("submit 2018/9 2 'a;b' --wait`");
    let [wrong] = &sandbox.site.requests()[..] else { panic!("expected one request") };

    sandbox.site.will_send([too_soon("20s"), article(RIGHT)]);
    sandbox.run_signed_in("submit 2018/9 2 --wait").succeeds().says("Sending in 5m").says("Right!");
    let times = Vec::from_iter(sandbox.site.requests().iter().map(|it| it.millis - wrong.millis));
    assert_eq!(times, [300_000, 320_000]);
}

#[test]
fn a_verdict_is_filed_under_the_input_of_its_account_and_can_be_forgotten() {
    let sandbox = with_input();
    let as_another = |args| Ran::of(sandbox.command(args).env("AOC_SESSION", "0ddba11"));
    let too_low = || article("That's not the right answer; too low.");
    sandbox.site.will_send([reply(200, "10 1618\n"), reply(200, "10 1618\n"), too_low()]);
    as_another("submit 2018/9 1").fails().says("not the input of the token's account");
    assert_eq!(sandbox.site.lines(), ["GET /2018/day/9/input"]);
    as_another("submit 2018/9 1 --force").fails().says("too low");
    sandbox.run("run 2018/9").succeeds();

    sandbox.site.will_send([too_low(), too_low(), article(RIGHT)]);
    sandbox.run_signed_in("submit 2018/9 1 5").fails().says("Wrong: too low");
    sandbox.run_signed_in("submit 2018/9 1 40").fails().says("Wrong: too low");
    sandbox.run_signed_in("submit 2018/9 1").fails().says("`cargo december forget 2018/9 1`");
    sandbox.run("forget 9 1 41").fails().says("no verdict on 41");
    sandbox.run("forget 9 1 40").succeeds().says("forgot that 40 was wrong");
    sandbox.run_signed_in("submit 2018/9 1 4").fails().says("5 is too low");
    sandbox.run_signed_in("submit 2018/9 1").succeeds();
    sandbox.run("forget 9 1").succeeds().says("32 was accepted").says("5 was wrong");
}

#[test]
fn a_day_solved_earlier_is_recovered_from_its_page() {
    let sandbox = with_input();
    sandbox.site.will_send([article(WRONG_LEVEL), puzzle_page(&[])]);
    sandbox.run_signed_in("submit 2018/9 2").fails().says("solve part 1 first");
    assert_eq!(sandbox.files_in("inputs/2018"), ["day9.txt"]);

    sandbox.site.will_send([article(WRONG_LEVEL), puzzle_page(&["32", "99"])]);
    sandbox.run_signed_in("submit 2018/9 1").succeeds().says("solved this earlier");
    let ran = sandbox.run("run 2018/9 --format json").fails().says("expected 99, found 22563");
    assert_eq!(ran.column("status"), ["ok", "wrong"]);
}

#[test]
fn fetch_recovers_answers_without_sending_any() {
    let sandbox = with_input();
    sandbox.site.will_send([puzzle_page(&["32", "22563"]), reply(200, MARBLES)]);
    sandbox.run_signed_in("fetch 2018/9 --answers").succeeds().says("2 of 2");
    assert!(sandbox.site.requests()[0].head.starts_with("GET /2018/day/9 "));
    assert_eq!(sandbox.run("run 2018/9 --format json").column("checked"), ["true"; 2]);
}

#[test]
fn a_pages_answers_are_filed_only_under_its_accounts_input_and_replace_none_silently() {
    let sandbox = Sandbox::new();
    sandbox.site.will_send([reply(200, MARBLES), puzzle_page(&["32"]), puzzle_page(&["33"])]);
    sandbox.run_signed_in("fetch 2018/9 --answers").succeeds();
    let journal = sandbox.read(JOURNAL);
    sandbox.run_signed_in("fetch 2018/9 --answers").succeeds().says("had 32 on record");
    assert_eq!(sandbox.site.requests().len(), 3);
    write(&sandbox.path(JOURNAL), &journal);

    let theirs = || [puzzle_page(&["8317", "74765078"]), reply(200, "10 1618\n")];
    let as_another = |args| Ran::of(sandbox.command(args).env("AOC_SESSION", "0ddba11"));
    sandbox.site.will_send(theirs());
    as_another("fetch 2018/9 --answers").fails().says("not the input of the token's account");
    sandbox.site.will_send([reply(200, "10 1618\n")]);
    as_another("submit 2018/9 2").fails().says("not the input of the token's account");
    assert_eq!((sandbox.read(JOURNAL), &*sandbox.read(INPUT)), (journal.clone(), MARBLES));

    // The token is ours again, but an example has been saved over the input.
    write(&sandbox.path(INPUT), "13 7999");
    sandbox.site.will_send([puzzle_page(&["32"]), reply(200, MARBLES)]);
    sandbox.run_signed_in("fetch 2018/9 --answers").fails();
    assert_eq!(sandbox.read(JOURNAL), journal);
}

#[test]
fn nothing_is_sent_without_a_personal_input_or_past_an_unreadable_journal() {
    let sandbox = Sandbox::new();
    sandbox.run_signed_in("submit 2018/9 1").fails().says("sample's answer is never sent");

    write(&sandbox.path(INPUT), MARBLES);
    write(&sandbox.path(JOURNAL), r#"{"format": 2}"#);
    sandbox.run_signed_in("submit 2018/9 1").fails().says("expected format 1, found format 2");
    assert_eq!(sandbox.read(JOURNAL), r#"{"format": 2}"#);
    assert!(sandbox.site.requests().is_empty());
}

#[test]
fn a_request_that_never_left_is_not_taken_for_one_that_may_have_been_judged() {
    let sandbox = with_input();
    let proxy = crate::server::Server::start(sandbox.path("clock"));
    let (stalled, _has_stalled) = mpsc::channel();
    for refusal in [reply(407, ""), Reply::Stall(Vec::new(), stalled)] {
        proxy.will_send([refusal]);
        let mut submit = sandbox.signed_in("submit 2018/9 1 32");
        submit.env("AOC_BASE_URL", format!("https://{}", sandbox.site.address));
        submit.env("ALL_PROXY", format!("http://{}", proxy.address)).env("AOC_TIMEOUT", "0.3");
        Ran::of(submit.env_remove("NO_PROXY").env_remove("no_proxy")).fails().says("not judged");
        assert!(!sandbox.path(PENDING).exists());
    }
    write(&sandbox.path(PENDING), "{");
    let ran = sandbox.run_signed_in("submit 2018/9 1 32").fails().says("may have judged");
    assert!(!ran.stderr.contains("safe to delete") && sandbox.site.requests().is_empty());
}
