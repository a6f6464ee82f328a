//! The pages about one player. All of them are invented.

use aoc_page::account::{self, OVER_A_DAY};
use aoc_page::reply::is_signed_out;

#[test]
fn a_calendar_goes_by_classes_and_not_by_its_marks_or_its_order() {
    let marks = r#"<span class="calendar-mark-complete">*</span><span class="calendar-mark-verycomplete">*</span>"#;
    let page = format!(
        r#"<style>a.calendar-day9.calendar-complete {{ content: "<a class=calendar-day9>" }}</style>
        <pre class="calendar calendar-beckon"><span class="calendar-day4">4</span><pre id="mug"></pre>
        <a class="calendar-day1 calendar-verycomplete">~
        ~ <span class="calendar-day">1</span>{marks}</a><span class="calendar-day1"></span>
        <a class="calendar-day3">{marks}</a><a class="calendar-complete calendar-day2">{marks}</a></pre>"#
    );
    let doors = [(1, 2), (2, 1), (3, 0), (4, 0)];
    assert_eq!(account::calendar(&page), Some(doors.into()));
    for other in ["", "<pre class=calendar></pre>", "<pre class=calendar><a class=calendar-day1>"] {
        assert_eq!(account::calendar(other), None, "{other}");
    }
}

#[test]
fn events_count_neither_the_header_nor_the_most_nor_the_total() {
    let page = r#"<div class="user">Holly <span class="star-count">9*</span></div>
        <div class="eventlist-event"><a>[2025]</a> <span class="star-count"> 9*</span> <span class="quiet">/ 24*</span></div>
        <div class="eventlist-event"><a>[2024]</a> <span class="quiet">/ 50*</span></div>
        <div class="eventlist-event"><a>[2023]</a></div><p>Total: <span class="star-count">9*</span>"#;
    assert_eq!(account::events(page), Some([(2025, 9), (2024, 0), (2023, 0)].into()));
    assert_eq!(account::events(&page.replace(" 9*", "many")), None);
    assert_eq!(account::events("<main>Back soon</main>"), None);
}

#[test]
fn times_are_read_with_ranks_and_without() {
    let times =
        |rows| account::times(&format!("<article><pre>Day <span>Time</span>\n{rows}</pre>"));
    let expected = [(12, [Some(OVER_A_DAY), None]), (1, [Some(312), Some(3723)])];
    assert_eq!(
        times("12 &gt;24h 9 0 - - -\n 1 00:05:12 7 94 01:02:03 8 93"),
        Some(expected.into())
    );
    assert_eq!(times("12 >24h -\n\n 1 00:05:12 01:02:03\n"), Some(expected.into()));
    assert_eq!([times("1 00:05:12"), times("1 00:65:12 -")], [None, None]);
    assert_eq!(account::times("<main>No stars yet.</main>"), Some([].into()));
}

#[test]
fn the_player_and_their_boards_are_found() {
    let page = r#"<div class="user">Holly &amp; ownerproof-1 <a>(AoC++)</a> <span>9*</span></div><main>
        <a href="/2024/leaderboard/private/view/70">[View]</a><a href="/2024/leaderboard/private/leave/5">x</a>
        <a href="/2024/leaderboard/private/view/8?order=stars">[View]</a>
        <a href="/2024/leaderboard/private/view/70.json">[JSON]</a><code>ownerproof-42-17-ab</code></main>"#;
    assert_eq!(account::boards(page), [70, 8]);
    assert_eq!(account::own_id(page), Some(42));
    assert_eq!(account::own_id("<label>(anonymous user #43)</label>"), Some(43));
    assert_eq!(account::own_id("<p>Hello"), None);
}

#[test]
fn a_visitor_is_nobody_but_a_player_may_have_any_name() {
    for header in [
        r#"<nav><a href="/2024/auth/login">[Log In]</a></nav>"#,
        r#"<div class="user"><a href="/2024/auth/login">[Log In]</a></div>"#,
        r#"<div class="user">[Log In]</div>"#,
    ] {
        assert!(is_signed_out(header), "{header}");
        assert_eq!(account::own_id(header), None, "{header}");
    }
    for name in ["[Log In]", "Puzzle inputs differ by user"] {
        // A name also shows in the list of boards, where it may be that of another player.
        let page = format!(
            r#"<nav><a href="/2024/auth/logout">[Log Out]</a></nav>
            <div class="user">{name} <span class="star-count">9*</span></div><main><a>{name}</a>"#
        );
        assert!(!is_signed_out(&page), "{name}");
    }
}
