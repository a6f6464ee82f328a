//! Verdicts and accepted answers, from invented replies.

use std::time::Duration;

use aoc_page::reply::*;

#[test]
fn a_verdict_counts_only_inside_a_whole_article() {
    let right = "<article class=x><p>That&#39;s the\n<b>right</b> answer!</p></article>";
    assert_eq!(verdict(right), Ok((Verdict::Right, None)));
    assert!(verdict("That's the right answer<article>Hello</article>").is_err());
    assert!(verdict("<article>That's the right answer").is_err());
}

#[test]
fn answers_are_unescaped_and_stay_in_order() {
    let shown = |answer| format!("<p>Your puzzle answer was <code>{answer}</code>.</p>");
    let page = shown("a&lt;b&amp;lt;") + &shown("2");
    assert_eq!(accepted_answers(&page).unwrap(), ["a<b&lt;", "2"]);
    assert_eq!(accepted_answers(&(shown("") + &shown("2"))), None);
    assert_eq!(accepted_answers("<html>Maintenance</html>"), None);
}

#[test]
fn a_wait_too_large_to_hold_is_left_out() {
    let page =
        "<article>You gave an answer too recently. 99999999999999999999h left to wait</article>";
    assert_eq!(verdict(page), Ok((Verdict::TooSoon, None)));
}

const PART: &str = r#"<article class="day-desc"><p>Count the socks.</p></article>"#;

fn was(answer: &str) -> String {
    format!("<p>Your puzzle answer was <code>{answer}</code>.</p>")
}

#[test]
fn each_verdict_is_read_with_its_hint_and_wait() {
    let wrong = |hint, is_someone_elses| Verdict::Wrong { hint, is_someone_elses };
    for (text, expected, seconds) in [
        ("That&rsquo;s the right answer!", Verdict::Right, None),
        ("That's not the right answer. Please wait one minute.", wrong(None, false), Some(60)),
        (
            "That's not the right answer; too low. Now wait 5 minutes",
            wrong(Some(Hint::TooLow), false),
            Some(300),
        ),
        (
            "It is too high, but the right answer for someone else.",
            wrong(Some(Hint::TooHigh), true),
            None,
        ),
        ("You gave an answer too recently. 3m&nbsp;30s left to wait.", Verdict::TooSoon, Some(210)),
        ("You don't seem to be solving the right level.", Verdict::WrongLevel, None),
    ] {
        let page = format!("<main><article><p>{text}</p></article></main>");
        assert_eq!(verdict(&page), Ok((expected, seconds.map(Duration::from_secs))), "{text}");
    }
}

#[test]
fn only_what_is_shown_counts() {
    let right = "<article>That's the right answer</article>";
    for page in [format!("<!--{right}-->"), format!("<script>{right}</script>")] {
        assert_eq!(verdict(&(page + "Busy")), Err(NoVerdict("Busy".to_owned())));
    }
    assert!(verdict("<article></article>That's the right answer").is_err());
    assert!(is_signed_out("<li><a href=/login>&#91;Log In]</a></li>"));
    assert!(is_signed_out("Puzzle inputs differ by user.  Sign in.\n"));
    assert!(!is_signed_out("<!-- [Log In] --><a>[Log Out]</a>"));
}

#[test]
fn an_input_is_not_taken_for_an_answer() {
    let first = format!("{PART}{}", was("7"));
    let asks_for =
        |level| format!(r#"<form><input type="hidden" name="level" value="{level}"/></form>"#);
    for page in [
        format!("{first}{PART}<p>Your puzzle input was <code>abc</code>.</p>"),
        format!(
            r#"{first}{PART}<p>Your puzzle answer was <code class="puzzle-input">abc</code>.</p>"#
        ),
        format!("{first}{PART}{}{}", asks_for(2), was("abc")),
        format!("{first}{}{PART}", was("abc")),
    ] {
        assert_eq!(accepted_answers(&page).unwrap(), ["7"], "{page}");
    }
    assert_eq!(accepted_answers(&format!("{first}{}", asks_for(1))), Some(Vec::new()));
    assert_eq!(
        accepted_answers(&format!("{first}{PART}{}{}", was("8"), was("abc"))).unwrap(),
        ["7", "8"]
    );
}

#[test]
fn an_answer_belongs_to_the_part_before_it() {
    let quoted = format!(r#"<article class="day-desc">{}</article>"#, was("1"));
    assert_eq!(accepted_answers(&quoted), Some(Vec::new()));
    assert_eq!(accepted_answers(&format!("{PART}{PART}{}", was("2"))), Some(Vec::new()));
    assert_eq!(accepted_answers(&format!("{PART}{}", was("1&#27;[2J"))), None);
}

#[test]
fn words_are_those_of_the_message_on_one_line() {
    assert_eq!(words("Too much\r\n  data, 1 < 2\n"), "Too much data, 1 < 2");
    assert_eq!(
        words("<title>T</title><nav>Menu</nav><main><h1>Not</h1><p>now</main>End"),
        "Not now"
    );
    assert_eq!(words("<main>Menu<article>So<b>rry</b><br>no</article></main>"), "Sorry no");
    assert_eq!(words("a\x1b[2J&#x202e;\u{9b}"), "a\u{fffd}[2J\u{fffd}\u{fffd}");
}
