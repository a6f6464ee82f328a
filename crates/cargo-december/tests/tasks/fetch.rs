//! `fetch`, against every reply that the site is known to give.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;

use crate::sandbox::{MARBLES, Ran, START_MILLIS, Sandbox, TOKEN, write};
use crate::server::{Reply, Server, raw, reply};

const INPUT: &str = "inputs/2018/day9.txt";
const HALF: &str = "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n9 players\n";

#[test]
fn an_input_is_stored_as_received_and_fetched_once() {
    let sandbox = Sandbox::new();
    sandbox.site.will_send([reply(200, "<<>> \r\n\n")]);
    sandbox.run_signed_in("fetch 2017/03").succeeds();
    sandbox.run("fetch 2017/3").succeeds().says("there already");
    assert_eq!(sandbox.read("inputs/2017/day3.txt"), "<<>> \r\n\n");
    assert_eq!(sandbox.files_in("inputs/2017"), ["day3.txt"]);

    let [request] = &sandbox.site.requests()[..] else { panic!("expected one request") };
    assert!(request.head.starts_with("GET /2017/day/3/input "));
    assert!(request.head.contains(&format!("cookie: session={TOKEN}\r\n")));
    assert!(request.head.contains("user-agent: cargo-december/"));
}

#[test]
fn no_bad_reply_makes_or_replaces_a_file() {
    let endless = || raw(format!("HTTP/1.1 200 OK\r\n\r\n{}\n", "1".repeat(16 << 20)));
    let cases: [(&dyn Fn() -> Reply, usize, &str); 14] = [
        (&|| reply(400, "Puzzle inputs differ by user."), 1, "the variable AOC_SESSION"),
        (&|| reply(404, "Do not ask before it unlocks!"), 1, "not unlocked"),
        (&|| reply(404, "404 Not Found"), 1, "no such day"),
        (&|| reply(400, "<h1>Bad \x1b header</h1>"), 1, "status 400: the site said `Bad "),
        (&|| reply(403, "Your agent is blocked"), 1, "the site said `Your agent is blocked`"),
        (&|| reply(429, ""), 1, "fewer requests"),
        (&|| reply(500, format!("Bad cookie {TOKEN}")), 3, "malformed token"),
        (&|| reply(503, ""), 3, "status 503"),
        (&|| reply(200, "<html><a>[Log In]</a></html>"), 1, "sign-in page"),
        (&|| reply(200, "<!DOCTYPE html><p>Guest Wi-Fi"), 1, "web page"),
        (&|| reply(200, ""), 1, "empty"),
        (&|| raw(HALF), 3, "cut off"),
        (
            &|| raw("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n9\n\r\n"),
            3,
            "cut off",
        ),
        (&endless, 1, "16 MiB"),
    ];
    for (bad, requests, reason) in cases {
        let sandbox = Sandbox::new();
        for old in [None, Some(MARBLES)] {
            old.inspect(|old| write(&sandbox.path(INPUT), old));
            sandbox.site.will_send([bad(), bad(), bad()]);
            sandbox.run_signed_in("fetch 2018/9 --force").fails().says(reason);
            assert_eq!(sandbox.site.requests().len(), requests, "{reason}");
            assert_eq!(sandbox.files_in("inputs/2018").len(), old.iter().len(), "{reason}");
        }
        assert_eq!(sandbox.read(INPUT), MARBLES);
    }
}

#[test]
fn force_replaces_an_error_page_that_another_tool_saved() {
    let sandbox = Sandbox::new();
    write(&sandbox.path(INPUT), "Puzzle inputs differ by user.");
    sandbox.run_signed_in("fetch 2018/9").fails().says("--force");
    sandbox.site.will_send([reply(200, MARBLES)]);
    sandbox.run_signed_in("fetch 2018/9 --force").succeeds();
    assert_eq!(sandbox.read(INPUT), MARBLES);
}

#[test]
fn force_keeps_every_old_input_that_differs() {
    let sandbox = Sandbox::new();
    let maintenance = r#"{"error":"maintenance"}"#;
    write(&sandbox.path(INPUT), MARBLES);
    for sent in [MARBLES, maintenance, "1\n", MARBLES, "1\n"] {
        sandbox.site.will_send([reply(200, sent)]);
        sandbox.run_signed_in("fetch 2018/9 --force").succeeds();
    }
    let files = sandbox.files_in("inputs/2018");
    assert_eq!(files, ["day9.old1.txt", "day9.old2.txt", "day9.old3.txt", "day9.txt"]);
    let texts = files.iter().map(|file| sandbox.read(&format!("inputs/2018/{file}")));
    assert_eq!(Vec::from_iter(texts), [MARBLES, maintenance, "1\n", "1\n"]);
}

#[test]
#[cfg(unix)]
fn a_link_to_an_input_that_is_not_there_is_named_and_kept() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("inputs/2018")).unwrap();
    std::os::unix::fs::symlink("../../private/9.txt", sandbox.path(INPUT)).unwrap();
    sandbox.site.will_send([reply(200, MARBLES), reply(200, MARBLES)]);
    sandbox.run_signed_in("fetch 2018/9").fails().says("a link to ../../private/9.txt");
    sandbox.run_signed_in("fetch 2018/9 --force").fails().says("9.txt, whose folder is missing");

    std::fs::create_dir(sandbox.path("private")).unwrap();
    sandbox.run_signed_in("fetch 2018/9 --force").succeeds();
    assert!(sandbox.path(INPUT).is_symlink());
    assert_eq!(sandbox.read("private/9.txt"), MARBLES);
}

#[test]
fn the_lack_of_a_contact_is_mentioned_once_and_none_is_made_up() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.site.will_send((1..=3).map(|_| reply(200, "1\n")));
    let mentions =
        |days| sandbox.run_signed_in(days).succeeds().stderr.matches("AOC_CONTACT").count();
    assert_eq!(["fetch 2020/1 2020/2", "fetch 2020/3"].map(mentions), [1, 0]);
    let agent = concat!("user-agent: cargo-december/", env!("CARGO_PKG_VERSION"), "\r\n");
    assert!(sandbox.site.requests()[0].head.contains(agent));
}

#[test]
fn a_timeout_or_a_kill_leaves_no_file_and_no_lock() {
    let sandbox = Sandbox::new();
    let (stalled, has_stalled) = mpsc::channel();
    let stall = || Reply::Stall(HALF.into(), stalled.clone());

    sandbox.site.will_send([stall()]);
    let mut child = sandbox.signed_in("fetch 2018/9").spawn().unwrap();
    has_stalled.recv().unwrap();
    let mut second = sandbox.signed_in("fetch 2018/9").stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(second.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line == "Waiting for another command's turn with the site."));
    second.kill().unwrap();
    second.wait().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    sandbox.site.will_send([stall(), stall(), stall()]);
    Ran::of(sandbox.signed_in("fetch 2018/9").env("AOC_TIMEOUT", "0.05")).fails().says("timeout");
    assert!(sandbox.files_in("inputs/2018").is_empty());
}

#[test]
fn fetches_at_the_same_time_make_one_request() {
    let sandbox = Sandbox::new();
    sandbox.site.will_send([reply(200, MARBLES)]);
    let start = |_| sandbox.signed_in("fetch 2018/9").stderr(Stdio::null()).spawn().unwrap();
    for mut child in [(); 4].map(start) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!((sandbox.site.requests().len(), &*sandbox.read(INPUT)), (1, MARBLES));
}

#[test]
fn requests_are_spaced_across_retries_and_commands() {
    let sandbox = Sandbox::new();
    sandbox.site.will_send([
        reply(502, ""),
        reply(200, "1\n"),
        reply(200, "2\n"),
        reply(200, "3\n"),
    ]);
    sandbox.run_signed_in("fetch 2020/1 2020/2").succeeds();
    sandbox.run_signed_in("fetch 2020/3").succeeds();
    let times = sandbox.site.requests().into_iter().map(|request| request.millis - START_MILLIS);
    assert_eq!(Vec::from_iter(times), [0, 3000, 6000, 9000]);
}

#[test]
fn a_dead_token_is_tried_for_one_day_only() {
    let sandbox = Sandbox::new();
    sandbox.site.will_send([reply(400, "Puzzle inputs differ by user.")]);
    sandbox.run_signed_in("fetch 2020/1 2020/2 2020/3").fails();
    assert_eq!(sandbox.site.requests().len(), 1);
}

#[test]
fn a_locked_or_nonexistent_day_costs_no_request() {
    let sandbox = Sandbox::new();
    Ran::of(sandbox.signed_in("fetch 2025/1").env("TZ", "Asia/Tokyo")).fails().says("another 1h");
    sandbox.run_signed_in("fetch 2025/13 --wait").exits(2).says("days 1 to 12");
    sandbox.run_signed_in("fetch 2014/1").exits(2);
    assert!(sandbox.site.requests().is_empty());

    sandbox.site.will_send([reply(200, "1\n")]);
    sandbox.run_signed_in("fetch 2025/1 --wait").succeeds().says("unlocks in 1h");
    assert_eq!(sandbox.site.requests()[0].millis - START_MILLIS, 3_602_000);
}

#[test]
fn a_redirect_is_not_followed() {
    let sandbox = Sandbox::new();
    let elsewhere = Server::start(sandbox.path("clock"));
    let location = format!("Location: http://{}/\r\nContent-Length: 0", elsewhere.address);
    sandbox.site.will_send([raw(format!("HTTP/1.1 302 Found\r\n{location}\r\n\r\n"))]);
    sandbox.run_signed_in("fetch 2018/9").fails().says("redirected");
    assert_eq!((sandbox.site.requests().len(), elsewhere.requests().len()), (1, 0));
}

#[test]
fn a_proxy_carries_https_and_never_sees_the_token() {
    let sandbox = Sandbox::new();
    let proxy = Server::start(sandbox.path("clock"));
    let fetch = |scheme: &str| {
        let mut command = sandbox.signed_in("fetch 2018/9");
        for name in ["ALL_PROXY", "all_proxy", "NO_PROXY", "no_proxy"] {
            command.env_remove(name);
        }
        command.env("AOC_BASE_URL", format!("{scheme}://{}", sandbox.site.address));
        Ran::of(command.env("HTTPS_PROXY", format!("http://{}", proxy.address)))
    };

    fetch("https").fails();
    let seen = proxy.requests();
    assert!(seen[0].head.starts_with("CONNECT ") && !seen[0].head.contains(TOKEN), "{seen:?}");

    sandbox.site.will_send([reply(200, MARBLES)]);
    fetch("http").succeeds();
    assert!(proxy.requests().is_empty());
}
