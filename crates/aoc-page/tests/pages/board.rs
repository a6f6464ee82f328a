//! Private leaderboards. All of the members are invented.

use aoc_page::board::Board;
use serde_json::{Value, json};

fn board(year: &str, members: &Value) -> Result<Board, String> {
    let file = json!({"event": year, "owner_id": "1", "members": members});
    Board::parse(&file.to_string()).map_err(|error| error.to_string())
}

fn member(score: u32, days: Value) -> Value {
    json!({"name": null, "local_score": score, "completion_day_level": days})
}

#[test]
fn points_count_idle_members_break_ties_by_index_and_skip_the_outages() {
    let star = |won: Value, index: Value| json!({"get_star_ts": won, "star_index": index});
    let members = json!({
        "1": member(3, json!({"1": {"1": star(json!(100), json!(8))}})),
        "2": member(8, json!({"1": {"1": star(json!("100"), json!("7")), "2": star(json!(900), Value::Null)}})),
        "3": member(0, json!({})),
        "4": member(0, json!({})),
    });
    let rows = |year| {
        let members = board(year, &members).unwrap().members;
        Vec::from_iter(members.iter().map(|it| (it.id, it.rank, it.points(1))))
    };
    assert_eq!(rows("2018"), [(2, 1, 8), (1, 2, 3), (3, 3, 0), (4, 3, 0)]);
    assert_eq!(rows("2020"), [(2, 1, 0), (1, 2, 0), (3, 3, 0), (4, 3, 0)]);
}

#[test]
fn the_oldest_files_give_dates_for_seconds() {
    for (date, seconds) in [
        ("2015-12-01T00:00:00-0500", 1_448_946_000),
        ("2016-02-29T19:00:01-0500", 1_456_790_401),
        ("2017-07-01T20:00:00-0400", 1_498_953_600),
    ] {
        let members = json!({"1": member(1, json!({"1": {"1": {"get_star_ts": date}}}))});
        assert_eq!(board("2015", &members).unwrap().members[0].stars[&(1, 1)].won, seconds);
    }
}

#[test]
fn a_label_is_one_printable_line() {
    let label = |name: Value| {
        let members = json!({"7": {"name": name, "local_score": 0, "completion_day_level": {}}});
        board("2024", &members).unwrap().members[0].label()
    };
    assert_eq!(label(json!(" Ivy\n\u{1b}[2J\u{202e}雪")), "Ivy \u{fffd}[2J\u{fffd}雪");
    assert_eq!([label(Value::Null), label(json!(" "))], ["(anonymous user #7)"; 2]);
}

#[test]
fn a_fault_is_named() {
    for (days, fault) in [
        (json!({"1": {"1": {"get_star_ts": "noon"}}}), "since 1970, found \"noon\" at line 1"),
        (json!({"1": {"1": {"get_star_ts": -1}}}), "found -1"),
        (json!({"1": {"1": {"get_star_ts": 1_733_029_200_000_u64}}}), "in seconds since 1970"),
        (json!({"1": {"3": {"get_star_ts": 1}}}), "day 1, part 3"),
        (json!({"1": {"1": {}}}), "missing field `get_star_ts`"),
    ] {
        let error = board("2024", &json!({"1": member(0, days)})).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
    assert_eq!(board("70000", &json!({})).unwrap_err(), "expected a year, found 70000");
}

#[test]
fn the_scores_settle_a_tie_that_has_no_index() {
    let days = json!({"1": {"1": {"get_star_ts": 100}}});
    for scores in [[1, 2, 3], [3, 2, 1], [2, 3, 1]] {
        let [a, b, c] = scores.map(|score| member(score, days.clone()));
        let members = board("2019", &json!({"1": a, "2": b, "3": c})).unwrap().members;
        assert_eq!(Vec::from_iter(members.iter().map(|it| it.points(1))), [3, 2, 1]);
    }
}
