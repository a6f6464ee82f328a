//! Reads the site's pages. It uses nothing else in xtask, so that the fuzzer can include it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What the site said of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    Wrong {
        hint: Option<Hint>,
        is_someone_elses: bool,
    },
    /// Not judged: the wait after the last answer is not over.
    TooSoon,
    /// Not judged: the part is solved already, or is not open yet.
    WrongLevel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hint {
    TooHigh,
    TooLow,
}

/// The text of a page that holds none of the known verdicts.
#[derive(Debug, PartialEq, Eq)]
pub struct NoVerdict(pub String);

/// Whether this is what the site sends to someone who has not signed in.
pub fn is_signed_out(page: &str) -> bool {
    page.contains("[Log In]") || page.contains("Puzzle inputs differ by user")
}

/// The verdict on the page that answers a submission, and any wait that it names.
pub fn verdict(page: &str) -> Result<(Verdict, Option<Duration>), NoVerdict> {
    let article = between(page, "<article", "</article>").and_then(|tag| tag.split_once('>'));
    let Some((_, article)) = article else { return Err(NoVerdict(plain_text(page))) };
    let text = plain_text(article);
    let says = |phrase| text.contains(phrase);

    let is_someone_elses = says("right answer for someone else");
    let verdict = if says("That's not the right answer") || is_someone_elses {
        let hints = [("too high", Hint::TooHigh), ("too low", Hint::TooLow)];
        let hint = hints.into_iter().find(|(phrase, _)| says(phrase)).map(|(_, hint)| hint);
        Verdict::Wrong { hint, is_someone_elses }
    } else if says("That's the right answer") {
        Verdict::Right
    } else if says("You gave an answer too recently") {
        Verdict::TooSoon
    } else if says("You don't seem to be solving the right level") {
        Verdict::WrongLevel
    } else {
        return Err(NoVerdict(text));
    };
    Ok((verdict, time_left(&text).or_else(|| penalty(&text))))
}

/// The accepted answers on a puzzle's page, or `None` if it is no such page.
pub fn accepted_answers(page: &str) -> Option<Vec<String>> {
    let shown = page.split("Your puzzle answer was").skip(1).take(2);
    let answer = |after: &str| {
        let (answer, _) = after.trim_start().strip_prefix("<code>")?.split_once("</code>")?;
        Some(plain_text(answer))
            .filter(|answer| !answer.is_empty() && !answer.contains(char::is_control))
    };
    // One that cannot be read spoils them all: skipping it would file part 2 under part 1.
    let answers: Vec<String> = shown.map(answer).collect::<Option<_>>()?;
    (!answers.is_empty() || page.contains("<article")).then_some(answers)
}

/// From `3m 30s left to wait`.
fn time_left(text: &str) -> Option<Duration> {
    let seconds = |word: &str| {
        [('s', 1), ('m', 60), ('h', 3600)].into_iter().find_map(|(unit, seconds)| {
            Some(u64::from(word.strip_suffix(unit)?.parse::<u32>().ok()?) * seconds)
        })
    };
    let (before, _) = text.split_once(" left to wait")?;
    before.rsplit(' ').take(3).map_while(seconds).map(Duration::from_secs).reduce(|a, b| a + b)
}

/// From `wait one minute` or `wait 5 minutes`.
fn penalty(text: &str) -> Option<Duration> {
    text.split("wait ").skip(1).find_map(|after| {
        let minutes = match after.split_once(" minute")?.0 {
            "one" => 1,
            number => number.parse::<u32>().ok()?,
        };
        Some(Duration::from_secs(60 * u64::from(minutes)))
    })
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// HTML without its tags and entities, and with single spaces.
fn plain_text(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    text.extend(pieces.filter_map(|piece| Some(piece.split_once('>')?.1)));
    // `&amp;` is last, so that what it yields is not read again.
    for (entity, character) in [
        ("&#39;", "'"),
        ("&#x27;", "'"),
        ("&apos;", "'"),
        ("&rsquo;", "'"),
        ("’", "'"),
        ("&quot;", "\""),
        ("&nbsp;", " "),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&amp;", "&"),
    ] {
        text = text.replace(entity, character);
    }
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let page = "<article>You gave an answer too recently. 99999999999999999999h left to wait</article>";
        assert_eq!(verdict(page), Ok((Verdict::TooSoon, None)));
    }
}
