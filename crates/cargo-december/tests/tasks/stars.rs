//! `stars`, and what `start` and `submit` make of them. Every page here is invented.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::{MARBLES, Ran, Running, Sandbox, write};
use crate::server::{RIGHT, Reply, article, raw, reply};

/// One character for each day: its stars, or `-` if it is locked.
fn calendar(days: &str) -> Reply {
    let days = (1..).zip(days.chars()).map(|(day, stars)| match stars {
        '-' => format!("<span class='calendar-day{day}'>{day}</span>\n"),
        '1' => format!("<a class='calendar-day{day} calendar-complete'>**</a>\n"),
        '2' => format!("<a class='calendar-day{day} calendar-verycomplete'>**</a>\n"),
        _ => format!("<a class='calendar-day{day}'>**</a>\n"),
    });
    reply(200, format!("<main><pre class='calendar'>{}</pre></main>", String::from_iter(days)))
}

fn events(years: &[(u16, u8)]) -> Reply {
    let event = |(year, stars): &(u16, u8)| {
        format!("<div class=eventlist-event>[{year}] <span class=star-count>{stars}*</span></div>")
    };
    reply(200, String::from_iter(years.iter().map(event)))
}

fn times(rows: &str) -> Reply {
    reply(200, format!("<article><pre>Day  Part 1  Part 2\n{rows}</pre></article>"))
}

fn puzzle(title: &str) -> String {
    format!("<article class=day-desc><h2>--- Day 1: {title} ---</h2><p>Count.</p></article>")
}

pub fn pass_minutes(sandbox: &Sandbox, minutes: u64) {
    let now: u64 = sandbox.read("clock").parse().unwrap();
    write(&sandbox.path("clock"), (now + 60_000 * minutes).to_string());
}

/// Where the tool keeps the user's caches.
pub fn cache_folder(sandbox: &Sandbox) -> PathBuf {
    let below = match std::env::consts::OS {
        "windows" => "",
        "macos" => "Library/Caches",
        _ => ".cache",
    };
    sandbox.path("home").join(below).join("aoc-xtask")
}

/// Takes the site's lock, as a command that is in the middle of a request has it.
pub fn hold_site(sandbox: &Sandbox) -> File {
    aoc_solve::files::lock(&cache_folder(sandbox).join("last-request"), None).unwrap()
}

pub fn json_of(ran: Ran) -> Value {
    serde_json::from_str(&ran.succeeds().stdout).unwrap()
}

#[test]
fn a_year_is_shown_kept_and_fetched_again_when_it_is_old() {
    let sandbox = Sandbox::new();
    write(&sandbox.path("inputs/2018/day1.html"), puzzle("雪の Socks"));
    write(&sandbox.path("inputs/2018/day2.html"), puzzle("Yarn\x1b[2J"));
    let rows = "2 &gt;24h 9 0 - - -\n1 00:05:12 9 0 01:00:00 9 0";
    sandbox.site.will_send([calendar("2100000000"), times(rows)]);
    let shown = sandbox.run_signed_in("stars 2018").succeeds().says("Next: day 2, part 2").stdout;
    let table = [
        "2018: 3 of 50 stars\n",
        "  Day  Stars  Puzzle        Part 1    Part 2  Crate",
        &"-".repeat(64),
        "    1  **     雪の Socks  00:05:12  01:00:00",
        "    2  *. <   Yarn\u{fffd}[2J        >24h",
        "  3-8  ..",
        "    9  ..                                     day09-test-marbles",
        "10-25  ..\n",
    ];
    assert!(shown.starts_with(&table.join("\n")), "{shown}");
    assert_eq!(sandbox.site.lines(), ["GET /2018", "GET /2018/leaderboard/self"]);

    pass_minutes(&sandbox, 14);
    let days = &json_of(sandbox.run_signed_in("stars 2018 --format json"))["days"];
    assert_eq!([&days[0]["part1_seconds"], &days[1]["part1_seconds"]], [&json!(312), &Value::Null]);
    pass_minutes(&sandbox, 120);
    sandbox.run("stars 2018").succeeds().says("3 of 50").says("Fetched 2 hours ago");
    sandbox.run("stars 2018 --refresh").fails().says("no token is set").says("3 of 50");
    assert!(sandbox.site.lines().is_empty());

    sandbox.site.will_send([calendar("22"), reply(503, "Later")]);
    sandbox.run_signed_in("stars 2018").succeeds().says("4 of 50").says("times were not fetched");
}

#[test]
fn a_bad_reply_or_a_bad_file_is_never_a_year_without_stars() {
    let sandbox = Sandbox::new();
    let signed_out =
        || reply(200, "<a>[Log In]</a><pre class=calendar><a class=calendar-day1></pre>");
    sandbox.run("stars").fails().says("no token is set");
    sandbox.site.will_send([signed_out()]);
    assert_eq!(sandbox.run_signed_in("stars 2018").fails().says("not accept the token").stdout, "");

    sandbox.site.will_send([calendar("2"), times("")]);
    sandbox.run_signed_in("stars 2018").succeeds();
    for (bad, why) in [
        (signed_out(), "not accept the token"),
        (article("Soon"), "a calendar"),
        (raw(""), "no reply"),
    ] {
        pass_minutes(&sandbox, 20);
        sandbox.site.will_send([bad]);
        sandbox.run_signed_in("stars 2018").succeeds().says(why).says("2 of 50");
    }

    for (file, why) in
        [(r#"{"format": 2}"#, "expected format 1, found format 2"), ("{", "is damaged")]
    {
        write(&sandbox.path("inputs/stars.json"), file);
        sandbox.run_signed_in("stars --refresh").fails().says(why);
        assert_eq!(sandbox.read("inputs/stars.json"), file);
    }
    sandbox.run("stars 24").exits(2);
}

#[test]
fn days_are_locked_until_their_hour() {
    let sandbox = Sandbox::new();
    sandbox.run_signed_in("stars 2025").succeeds().says("2-12  locked").says("Next: day 1");
    assert!(sandbox.site.lines().is_empty());
    pass_minutes(&sandbox, 61);
    sandbox.site.will_send([calendar("0-----------")]);
    let locked = |ran| {
        [0, 1, 2].map({
            let year = json_of(ran);
            move |at| year["days"][at]["locked"] == true
        })
    };
    assert_eq!(locked(sandbox.run_signed_in("stars 2025 --format json")), [false, true, true]);
    pass_minutes(&sandbox, 24 * 60);
    assert_eq!(locked(sandbox.run("stars 2025 --format json")), [false, false, true]);

    sandbox.site.will_send([events(&[(2025, 0), (2024, 3)])]);
    sandbox.run_signed_in("stars").succeeds().says("2025   0/24  ....");
}

#[test]
fn every_year_takes_one_request_and_the_readme_keeps_what_it_is_not_told() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.run("new 2020/2 test-stars").succeeds();
    write(&sandbox.path("inputs/2020/day2.html"), puzzle("a|b](x) &lt;i&gt;"));
    write(&sandbox.root.join("README.md"), "Mine\n");
    sandbox.site.will_send([events(&[(2021, 0), (2020, 3), (2019, 50)]), calendar("21")]);
    let ran = sandbox.run_signed_in("stars").succeeds();
    ran.says("2020   3/50  ***...").says("53 stars in all");
    assert_eq!(sandbox.site.lines(), ["GET /2024/events"]);
    sandbox.run("stars 2020").succeeds().says("The days of 3 stars are not known");

    sandbox.run_signed_in("stars --readme").succeeds();
    assert_eq!(sandbox.site.lines(), ["GET /2020"]);
    let readme = sandbox.read("workspace/README.md");
    let row = "| [Day 2: a&#124;b&#93;(x) &#60;i&#62;](https://adventofcode.com/2020/day/2) | ⭐ | \
        [day02-test-stars](crates/day02-test-stars) |\n\n### [2019]";
    assert!(
        readme.starts_with("Mine\n\n## Stars\n\n<!-- stars:start -->\n\n### [2020]"),
        "{readme}"
    );
    assert!(readme.contains(row) && readme.contains("50 of 50 stars"), "{readme}");

    fs::remove_file(sandbox.path("inputs/stars.json")).unwrap();
    sandbox.site.will_send([calendar("21"), times("")]);
    sandbox.run_signed_in("stars 2020 --readme").succeeds();
    assert_eq!(sandbox.read("workspace/README.md"), readme);
}

#[test]
fn what_is_saved_in_the_readme_during_a_fetch_stays() {
    let sandbox = Sandbox::with_empty_workspace();
    let readme = sandbox.root.join("README.md");
    write(&readme, "Before\n");
    // The task waits for the site, whose lock we hold, and has not fetched until we let go.
    sandbox.site.will_send([events(&[(2019, 50)])]);
    let lock = hold_site(&sandbox);
    let mut stars = sandbox.signed_in("stars --readme");
    let mut stars = Running(stars.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    let mut said = BufReader::new(stars.0.stderr.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().contains("Waiting")));

    write(&readme, "Saved meanwhile\n");
    drop(lock);
    assert!(stars.0.wait().unwrap().success());
    let readme = sandbox.read("workspace/README.md");
    assert!(readme.starts_with("Saved meanwhile\n") && readme.contains("50 of 50"), "{readme}");
}

#[test]
fn the_stars_that_the_last_release_saved_open() {
    let sandbox = Sandbox::new();
    let day = json!({"stars": 2, "seconds": [312, 86400], "is_late": false});
    let year = json!({"fetched": 1_764_561_000, "unplaced": 0, "days": {"1": day}});
    let stars = json!({"format": 1, "listed": null, "years": {"2018": year}});
    write(&sandbox.path("inputs/stars.json"), stars.to_string());
    let shown = json_of(sandbox.run_signed_in("stars 2018 --format json"));
    assert_eq!([&shown["format"], &shown["stars"], &shown["fetched"]], [1, 2, 1_764_561_000]);
    assert_eq!(shown["days"][0]["times"], json!(["00:05:12", ">24h"]));
    assert!(sandbox.site.lines().is_empty());
}

#[test]
fn start_takes_the_first_day_that_lacks_a_star() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.run("start 2020").fails().says("the stars of 2020 are not known");
    sandbox.site.will_send([calendar(&"2".repeat(25))]);
    sandbox.run_signed_in("start 2020").fails().says("every star of 2020");

    sandbox.site.will_send([calendar("2202")]);
    sandbox.site.requests();
    // The puzzle is refused, which leaves nothing to build.
    sandbox.run_signed_in("start 2020").fails();
    assert!(sandbox.site.lines()[1].starts_with("GET /2020/day/3"));
    sandbox.run("start 2020").says("using the cached copy");
    assert!(sandbox.site.lines()[0].starts_with("GET /2020/day/3"));
}

#[test]
fn a_right_answer_is_counted_once_even_where_only_the_years_count_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.fetch_input("2018/9", MARBLES);
    sandbox.site.will_send([events(&[(2018, 7)]), article(RIGHT)]);
    sandbox.run_signed_in("stars").succeeds();
    for _ in 0..2 {
        sandbox.run_signed_in("submit 2018/9 2").succeeds();
        let year = json_of(sandbox.run("stars 2018 --format json"));
        assert_eq!([&year["stars"], &year["days"][8]["stars"]], [8, 2]);
    }
}

#[test]
fn the_last_star_is_claimed_once_all_the_others_are_won() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.run("new 2020/25 test-last-star").succeeds();
    let page = format!("{}<p>Your puzzle answer was <code>5</code>.</p>", puzzle("Last"));
    sandbox.site.will_send([reply(200, "1 2 3\n"), reply(200, page)]);
    sandbox.run_signed_in("fetch 2020/25 --answers").succeeds();
    let submit = |replies: Vec<Reply>| {
        sandbox.site.requests();
        sandbox.site.will_send(replies);
        sandbox.run_signed_in("submit 2020/25").succeeds()
    };

    submit(vec![calendar("2122000222222222222222221")]).says("Days that lack one: 2, 5, 6, 7.");
    assert_eq!(sandbox.site.lines(), ["GET /2020"]);
    let nearly = || calendar(&format!("{}1", "2".repeat(24)));
    submit(vec![nearly(), article("No."), nearly()]).says("did not give the last star");
    sandbox.run("stars 2020").says("Next: the last star");

    submit(vec![nearly(), article("The end."), calendar(&"2".repeat(25))]).says("all 50 stars");
    let claim = &sandbox.site.requests()[1];
    assert_eq!((claim.line(), &*claim.body), ("POST /2020/day/25/answer", "level=2&answer=0"));
    submit(vec![calendar(&"2".repeat(25))]).says("all 50 stars");
    assert_eq!(sandbox.site.lines(), ["GET /2020"]);
    // As after a change of account.
    submit(vec![calendar(&format!("1{}1", "2".repeat(23)))]).says("Days that lack one: 1.");
}
