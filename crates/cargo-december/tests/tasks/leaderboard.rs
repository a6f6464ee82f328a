//! `leaderboard`. Every member here is invented.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, TOKEN, git, write};
use crate::server::{Reply, reply};
use crate::stars::{json_of, pass_minutes};

const KEY: &str = "5ec2e7c0ffee";
const UNLOCK_2024: u64 = 1_733_029_200;

/// `seconds` are those of day 1's stars.
fn member(name: Option<&str>, score: u32, seconds: &[u64]) -> Value {
    let star =
        |(part, after): (u8, &u64)| (part.to_string(), json!({"get_star_ts": UNLOCK_2024 + after}));
    let stars = Value::from_iter((1..).zip(seconds).map(star));
    json!({"name": name, "local_score": score, "completion_day_level": {"1": stars}})
}

fn file() -> String {
    let members = json!({
        "7": member(Some("Holly"), 7, &[312, 400]),
        "8": member(Some("Holly"), 6, &[100, 200_000]),
        "9": member(None, 0, &[]),
        "10": member(Some("Ivy\x1b[2J\u{9b}"), 6, &[500, 560]),
    });
    json!({"event": "2024", "owner_id": 7, "members": members}).to_string()
}

fn board() -> Reply {
    reply(200, file())
}

fn list(name: &str, ids: &[u32]) -> Reply {
    let links =
        ids.iter().map(|id| format!("<a href='/2024/leaderboard/private/view/{id}'>View</a>"));
    reply(200, format!("<div class=user>{name}</div><main>{}</main>", String::from_iter(links)))
}

#[test]
fn the_players_board_is_found_marked_and_asked_for_once_in_15_minutes() {
    let sandbox = Sandbox::new();
    let settings = reply(200, "<code>ownerproof-8-1-a</code>");
    sandbox.site.will_send([list("Holly", &[7, 70]), board(), settings, board()]);
    let ran = sandbox.run_signed_in("leaderboard").succeeds().says("Your other boards: 70");
    ran.says("\n>  2      6      2  *.... ..... ..... ..... .....  Holly\n")
        .says("\n   1      7      2  *....")
        .says("(anonymous user #9)")
        .says("You are number 2 of 4, 1 point behind number 1.");
    let view = "GET /2024/leaderboard/private/view/7.json";
    assert_eq!(sandbox.site.lines(), ["GET /2024/leaderboard/private", view, "GET /settings"]);

    pass_minutes(&sandbox, 14);
    let race = sandbox.run_signed_in("leaderboard 7 --day 1").succeeds().says("14 minutes ago");
    race.says("\n   1       7  00:05:12  00:06:40  00:01:28  Holly\n")
        .says("\n>  2       6  00:01:40    2d 07h    2d 07h  Holly\n")
        .says("No star on this day: 1 member.");
    assert!(sandbox.site.lines().is_empty());

    pass_minutes(&sandbox, 1);
    sandbox.run("leaderboard").succeeds().says("no token is set").says("15 minutes ago");
    sandbox.run_signed_in("leaderboard").succeeds().says("just now");
    pass_minutes(&sandbox, 15);
    sandbox.site.will_send([reply(503, "")]);
    for _ in 0..2 {
        sandbox.run_signed_in("leaderboard").succeeds().says("status 503").says("15 minutes ago");
    }
    assert_eq!(sandbox.site.lines(), [view, view]);
}

#[test]
fn a_view_key_is_remembered_sent_alone_and_never_seen() {
    let mut sandbox = Sandbox::new();
    let link = format!("https://site.example/2024/leaderboard/private/view/7?view_key={KEY}");
    let run = |args: &str| {
        let ran = sandbox.run_signed_in(args);
        assert!(!format!("{ran:?}").contains(KEY), "{ran:?}");
        ran
    };
    sandbox.site.will_send([board(), reply(404, ""), list("(anonymous user #9)", &[])]);
    run(&format!("leaderboard {link}")).succeeds().says(">  4      0");
    let first = &sandbox.site.requests()[0];
    assert!(
        first.line().ends_with(&format!("7.json?view_key={KEY}")) && !first.head.contains(TOKEN)
    );

    for bad in ["{link}!", "7 {link}", "--file {link}", "--year {link}"] {
        run(&format!("leaderboard {}", bad.replace("{link}", &link))).exits(2);
    }
    run("leaderboard 2023").exits(2).says("`--year 2023`");
    sandbox.site.will_send([reply(404, "")]);
    run("leaderboard --year 2204").fails().says("2204 has not begun");
    sandbox.site.requests();
    sandbox.site.will_send([reply(400, KEY), reply(200, format!("\"{KEY}\""))]);
    run(&format!("leaderboard {link}0 --year 2023")).fails().says("view key is wrong");
    run("leaderboard --year 2023").fails().says("other than a board");
    assert!(sandbox.site.lines()[1].ends_with(KEY));

    // Even where the inputs and the home are in a repository that ignores nothing.
    sandbox.root = sandbox.path("");
    git(&sandbox, "init --quiet");
    git(&sandbox, "add --all");
    let staged = git(&sandbox, "diff --cached");
    assert!(staged.contains("last-request") && !staged.contains(KEY) && !staged.contains("Holly"));
}

#[test]
fn no_access_is_told_from_a_dead_token() {
    let sandbox = Sandbox::new();
    for (id, refusal, probe, why) in [
        (1, 302, list("Holly", &[7]), "error: no access to board 1: join it"),
        (2, 400, reply(302, ""), "error: the site did not accept the token"),
        (3, 400, reply(200, "<a>[Log In]</a>"), "error: the site did not accept the token"),
        (
            4,
            302,
            reply(503, ""),
            "either you have no access to board 4, or the site did not accept",
        ),
    ] {
        sandbox.site.will_send([reply(refusal, ""), probe]);
        sandbox.run_signed_in(&format!("leaderboard {id}")).fails().says(why);
        sandbox.run_signed_in(&format!("leaderboard {id}")).fails().says(why).says("try again in");
        assert_eq!(sandbox.site.lines().len(), 2);
    }
    sandbox.site.will_send([board()]);
    sandbox.run(&format!("leaderboard 4?view_key={KEY}")).succeeds();
}

#[test]
fn a_saved_board_is_read_anywhere_and_stays_text_within_80_columns() {
    let sandbox = Sandbox::at(|folder| folder.to_owned());
    write(&sandbox.path("board.json"), format!("\u{feff}{}\r\n", file()));
    let ran = sandbox.run("leaderboard --file board.json --format json");
    assert!(ran.stdout.is_ascii() && !ran.stdout.contains('\x1b'));
    let members = &json_of(ran)["members"];
    let day = json!({"1": {"part1_seconds": 312, "part2_seconds": 400, "points": 7}});
    let best = json!({"id": "7", "name": "Holly", "rank": 1, "score": 7, "stars": 2, "you": false, "days": day});
    assert_eq!((&members[0], &members[1]["name"]), (&best, &json!("Ivy\x1b[2J\u{9b}")));
    sandbox.run("leaderboard --file board.json --year 2023").fails().says("found that of 2024");
    sandbox.run("leaderboard --file board.json --day 26").exits(2);
    sandbox.run("leaderboard --file clock").fails().says("expected a private leaderboard's JSON");
    let late = file().replace("\"2024\"", "2025").replace(r#"level":{"1""#, r#"level":{"13""#);
    write(&sandbox.path("board.json"), late);
    sandbox.run("leaderboard --file board.json").fails().says("board.json: ").says("13");

    let name = format!("\x1b[2J{}", "雪".repeat(60));
    let crowd = (0..200).map(|id| (id.to_string(), member(Some(&name), 50 * id, &[9, 99_999_999])));
    let crowd = json!({"event": 2024, "members": Value::from_iter(crowd)});
    write(&sandbox.path("board.json"), crowd.to_string());
    for view in ["", " --day 1"] {
        let shown = sandbox.run(&format!("leaderboard --file board.json{view}")).succeeds().stdout;
        let width = |line: &str| line.chars().count() + line.matches('雪').count();
        assert!(matches!(shown.lines().map(width).max(), Some(79 | 80)), "{shown}");
        assert_eq!((shown.matches('…').count(), shown.contains('\x1b')), (200, false));
    }
    assert!(sandbox.site.lines().is_empty());
}
