//! Reads the site's replies: verdicts, accepted answers, and signs of a dead token.

use std::time::Duration;

pub use aoc_records::Hint;
use itertools::Itertools;

use crate::html::{self, Node, find, select};
use crate::text::{UNPRINTABLE, capture, regex};

/// What the site said of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Accepted.
    Right,
    /// Refused.
    Wrong {
        /// Which way it missed, if the site said.
        hint: Option<Hint>,
        /// Whether it is right for the input of another account.
        is_someone_elses: bool,
    },
    /// Not judged: the wait after the last answer is not over.
    TooSoon,
    /// Not judged: the part is solved already, or is not open yet.
    WrongLevel,
}

/// The text of a page that holds none of the known verdicts.
#[derive(Debug, PartialEq, Eq)]
pub struct NoVerdict(pub String);

/// Whether this is what the site sends to someone who has not signed in.
pub fn is_signed_out(page: &str) -> bool {
    let page = html::parse(page);
    // A player's name may be either phrase, but only those who have signed in are offered a way out.
    let can_log_out = select(&page, "a").any(|link| html::words(link.inside) == "[Log Out]");
    let text = html::words(&page);
    !can_log_out && (text.contains("[Log In]") || text.contains("Puzzle inputs differ by user"))
}

/// The verdict on the page that answers a submission, and any wait that it names.
pub fn verdict(page: &str) -> Result<(Verdict, Option<Duration>), NoVerdict> {
    // An article that was cut short may have lost its hint or its wait.
    let nodes = html::parse(page);
    let article = select(&nodes, "article").next().filter(|article| !article.after.is_empty());
    let text = html::words(article.map_or(&[], |article| article.inside)).replace('’', "'");
    let says = |phrase| text.contains(phrase);

    let is_someone_elses = says("right answer for someone else");
    let verdict = if says("That's not the right answer") || is_someone_elses {
        let too_high = says("too high").then_some(Hint::TooHigh);
        let too_low = says("too low").then_some(Hint::TooLow);
        Verdict::Wrong { hint: too_high.or(too_low), is_someone_elses }
    } else if says("That's the right answer") {
        Verdict::Right
    } else if says("You gave an answer too recently") {
        Verdict::TooSoon
    } else if says("You don't seem to be solving the right level") {
        Verdict::WrongLevel
    } else {
        return Err(NoVerdict(words(page)));
    };
    Ok((verdict, wait(&text)))
}

/// The accepted answers on a puzzle's page, or `None` if it is no such page.
pub fn accepted_answers(page: &str) -> Option<Vec<String>> {
    let page = html::parse(page);
    // An answer stands after its part, and only the first there counts: some pages go on to show
    // the input. With no parts to go by, the first two count.
    let shown = if find(&page, ".day-desc").is_some() {
        let gaps = select(&page, ".day-desc")
            .filter_map(|part| part.after.split(|node| node.opens(".day-desc")).next());
        gaps.map_while(|gap| claims(gap).next()).collect_vec()
    } else {
        claims(&page).collect()
    };
    // Whatever is shown for a part that the page still asks for, it is no answer.
    let level = page.iter().rfind(|node| node.attribute("name") == "level");
    let solved = match level.map(|field| field.attribute("value")) {
        Some("1") => 0,
        Some("2") => 1,
        _ => 2,
    };
    let is_input = |claim: &[Node]| claim.get(1).is_some_and(|code| code.opens(".puzzle-input"));
    let shown = shown.into_iter().take(solved).take_while(|claim| !is_input(claim));

    // One that cannot be read spoils them all: skipping it would file part 2 under part 1.
    let answers: Vec<String> = shown.map(answer).collect::<Option<_>>()?;
    (!answers.is_empty() || find(&page, "article").is_some()).then_some(answers)
}

/// The visible text of any reply, HTML or plain, on one line. It is that of the first `<article>`
/// if there is one, and otherwise of `<main>` if there is one.
pub fn words(body: &str) -> String {
    let page = html::parse(body);
    let words_in = |name| find(&page, name).map(html::words).filter(|words| !words.is_empty());
    words_in("article").or(words_in("main")).unwrap_or_else(|| html::words(&page))
}

const ANSWER_WAS: &str = "Your puzzle answer was";

/// The nodes from each place where the page names an answer.
fn claims(nodes: &[Node]) -> impl Iterator<Item = &[Node]> {
    let starts = nodes.iter().positions(|node| node.text.trim_start().starts_with(ANSWER_WAS));
    starts.map(|start| &nodes[start..])
}

/// From `Your puzzle answer was <code>32</code>.`
fn answer(claim: &[Node]) -> Option<String> {
    let answer = html::words(find(claim, "code")?);
    let is_next = claim[0].text.trim() == ANSWER_WAS && claim[1].opens("code");
    (is_next && !answer.is_empty() && !answer.contains(UNPRINTABLE)).then_some(answer)
}

/// From `3m 30s left to wait`, `wait one minute` or `wait 5 minutes`.
fn wait(text: &str) -> Option<Duration> {
    // With so few digits, a caller can add it to the present time.
    let time_left = capture(regex!(r"\b((?:\d{1,9}[hms] ){1,3})left to wait"), text);
    let penalty = capture(regex!(r"wait ((?:one|\d{1,9}) minute)"), text);
    humantime::parse_duration(&time_left.or(penalty)?.replace("one", "1")).ok()
}
