//! `leaderboard`. Every member here is invented.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::{Ran, START_MILLIS, Sandbox, TOKEN, git, write};
use crate::server::{Reply, reply};
use crate::stars::{cache_folder, hold_site, json_of, pass_minutes};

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
    let ran = sandbox.run_signed_in("leaderboard").succeeds().says("Your boards: [7, 70]");
    ran.says("\n > 2      6      2  *........................  Holly\n")
        .says("\n   1      7      2  *....")
        .says("(anonymous user #9)");
    let view = "GET /2024/leaderboard/private/view/7.json";
    assert_eq!(sandbox.site.lines(), ["GET /2024/leaderboard/private", view, "GET /settings"]);

    pass_minutes(&sandbox, 14);
    let race = sandbox.run_signed_in("leaderboard 7 --day 1").succeeds().says("14 minutes ago");
    race.says("\n   1       7  00:05:12  00:06:40  00:01:28  Holly\n")
        .says("\n > 2       6  00:01:40    2d 07h    2d 07h  Holly\n")
        .says("3 of 4 members");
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
    sandbox.site.will_send([board(), reply(200, "<main>(anonymous user #9)</main>")]);
    run(&format!("leaderboard {link}")).succeeds().says("> 4      0");
    let first = &sandbox.site.requests()[0];
    assert!(
        first.line().ends_with(&format!("7.json?view_key={KEY}")) && !first.head.contains(TOKEN)
    );

    // Some terminals escape what is pasted.
    for link in [link.clone(), link.replace('?', "\\?").replace('=', "\\=")] {
        for bad in ["leaderboard @!", "leaderboard 7 @", "leaderboard --year @", "run @", "stars @"]
        {
            run(&bad.replace('@', &link)).exits(2);
        }
        run(&format!("leaderboard --file {link}")).fails().says("cannot read");
    }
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
        (2, 400, reply(302, ""), "dead token: the site did not accept the token"),
        (3, 400, reply(200, "<a>[Log In]</a>"), "dead token: the site did not accept the token"),
        (
            4,
            302,
            reply(503, ""),
            "as it is with no access or a dead token: refused with status 503",
        ),
    ] {
        sandbox.site.will_send([reply(refusal, ""), probe]);
        sandbox.run_signed_in(&format!("leaderboard {id}")).fails().says(why);
        sandbox
            .run_signed_in(&format!("leaderboard {id}"))
            .fails()
            .says(why)
            .says("once in 15 minutes");
        assert_eq!(sandbox.site.lines().len(), 2);
    }
    sandbox.site.will_send([board()]);
    sandbox.run(&format!("leaderboard 4?view_key={KEY}")).succeeds();
}

#[test]
fn a_board_is_named_by_its_join_code_or_its_address_and_the_code_is_not_sent() {
    let sandbox = Sandbox::new();
    let address = "adventofcode.com/2024/leaderboard/private/view/7";
    for name in [
        "7-0a1b2c3d".to_owned(),
        address.to_owned(),
        format!("https://{address}/"),
        format!("<https://{address}.json>"),
        format!("https://{address}?order=stars#top"),
        format!("https://{address}?utm=chat"),
    ] {
        _ = std::fs::remove_dir_all(cache_folder(&sandbox));
        sandbox.site.will_send([board()]);
        sandbox.run_signed_in(&format!("leaderboard {name}")).succeeds().says("Board 7, 2024");
        assert_eq!(sandbox.site.lines()[0], "GET /2024/leaderboard/private/view/7.json");
    }
    for bad in ["x7", "7-0a1b!", "7?view_key=", "99999999999999999999999"] {
        let ran = sandbox.run_signed_in(&format!("leaderboard {bad}")).exits(2).says("join code");
        assert!(!ran.stderr.contains("0a1b!"));
    }
}

#[test]
fn the_table_and_the_json_have_the_same_members_in_the_same_order() {
    let sandbox = Sandbox::at(|folder| folder.to_owned());
    let mut steady = member(Some("Steady"), 1, &[900, 1900]);
    let second_day = |part: u64| json!({"get_star_ts": UNLOCK_2024 + 86_400 + 500 * part});
    steady["completion_day_level"]["2"] = json!({"1": second_day(1), "2": second_day(2)});
    let members = json!({
        "1": member(Some("Early"), 9, &[100, 400]),
        "2": member(Some("Half"), 8, &[50]),
        "3": member(Some("Quick"), 7, &[500, 560]),
        "4": member(Some("Idle"), 0, &[]),
        "5": steady,
    });
    write(&sandbox.path("board.json"), json!({"event": 2024, "members": members}).to_string());
    for (flags, order) in [
        ("", "Early Half Quick Steady Idle"),
        (" --sort points --active", "Early Half Quick Steady"),
        (" --sort delta", "Steady Quick Early Half Idle"),
        (" --day 1", "Early Quick Steady Half"),
        (" --day 1 --sort delta", "Quick Early Steady Half"),
        (" --day 2", "Steady"),
    ] {
        let run = |format| sandbox.run(&format!("leaderboard --file board.json{flags}{format}"));
        let json = json_of(run(" --format json"));
        let members = json["members"].as_array().unwrap().iter();
        assert_eq!(members.map(|member| member["name"].as_str().unwrap()).join(" "), order);
        let table = run("").succeeds().stdout;
        let rows = table.lines().skip(4).take_while(|line| !line.is_empty());
        assert_eq!(rows.map(|row| row.rsplit(' ').next().unwrap()).join(" "), order);
    }
    sandbox.run("leaderboard --file board.json --sort delta").says("00:25:00  Steady");
}

#[test]
fn the_board_that_the_last_release_saved_opens_and_a_file_does_not_wait_for_the_site() {
    let sandbox = Sandbox::new();
    let (boards, now) = (cache_folder(&sandbox).join("boards"), START_MILLIS / 1000);
    let player = json!({"token_hash": "", "id": 8, "name": "Holly", "boards": [7]});
    let choices = json!({"format": 1, "board": 7, "view_keys": {"7": KEY}, "player": player});
    write(&boards.join("choices.json"), choices.to_string());
    let cache = json!({
        "format": 1, "asked": now, "failure": null, "refused": [], "fetched": now, "json": file(),
    });
    write(&boards.join("2024-7.json"), cache.to_string());
    sandbox.run("leaderboard").succeeds().says("> 2");

    let _lock = hold_site(&sandbox);
    write(&sandbox.path("board.json"), file());
    let mut saved = sandbox.command("leaderboard");
    Ran::of(saved.arg("--file").arg(sandbox.path("board.json"))).succeeds().says("> 2");
    assert!(sandbox.site.lines().is_empty());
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
