//! Reads the site's replies: verdicts, accepted answers, and signs of a dead token.

use std::time::Duration;

use crate::html::{Block, Page, UNPRINTABLE, one_line};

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

/// Which way a wrong answer missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The right answer is lower.
    TooHigh,
    /// The right answer is higher.
    TooLow,
}

/// The text of a page that holds none of the known verdicts.
#[derive(Debug, PartialEq, Eq)]
pub struct NoVerdict(pub String);

/// Whether this is what the site sends to someone who has not signed in.
pub fn is_signed_out(page: &str) -> bool {
    let text = one_line(&Page::parse(page).blocks);
    text.contains("[Log In]") || text.contains("Puzzle inputs differ by user")
}

/// The verdict on the page that answers a submission, and any wait that it names.
pub fn verdict(page: &str) -> Result<(Verdict, Option<Duration>), NoVerdict> {
    let page = Page::parse(page);
    let text = message(&page).replace('’', "'");
    if !page.articles.first().is_some_and(|it| it.is_closed && !it.blocks.is_empty()) {
        return Err(NoVerdict(text));
    }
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
    let page = Page::parse(page);
    // An answer stands after its part, and only the first there counts: some pages go on to show
    // the input. With no parts to go by, the first two count.
    let parts = Vec::from_iter(page.articles.iter().filter(|article| article.is_part));
    let is_answer = |block: &&Block| one_line([*block]).starts_with(ANSWER_WAS);
    let shown: Vec<&Block> = if parts.is_empty() {
        page.blocks.iter().filter(is_answer).collect()
    } else {
        let ends = parts.iter().skip(1).map(|part| part.blocks.start).chain([page.blocks.len()]);
        let gaps = parts.iter().zip(ends).map(|(part, end)| &page.blocks[part.blocks.end..end]);
        gaps.map_while(|gap| gap.iter().find(is_answer)).collect()
    };
    // Whatever is shown for a part that the page still asks for, it is no answer.
    let solved = page.level.map_or(2, |level| level.saturating_sub(1).min(2));
    let shown = shown.into_iter().take(solved);
    let shown = shown.take_while(|block| !block.spans.iter().any(|span| span.font.is_input));

    // One that cannot be read spoils them all: skipping it would file part 2 under part 1.
    let answers: Vec<String> = shown.map(answer).collect::<Option<_>>()?;
    (!answers.is_empty() || !page.articles.is_empty()).then_some(answers)
}

/// The visible text of any reply, HTML or plain, on one line. It is that of the first `<article>`
/// if there is one, and otherwise of `<main>` if there is one.
pub fn words(body: &str) -> String {
    message(&Page::parse(body))
}

const ANSWER_WAS: &str = "Your puzzle answer was";

fn message(page: &Page) -> String {
    let article = page.articles.first().map(|article| article.blocks.clone());
    let blocks = [article, page.main.clone()].into_iter().flatten().find(|it| !it.is_empty());
    one_line(blocks.map_or(&page.blocks[..], |blocks| &page.blocks[blocks]))
}

/// From `Your puzzle answer was <code>32</code>.`
fn answer(block: &Block) -> Option<String> {
    let (before, rest) = block.spans.split_first()?;
    let code = rest.iter().take_while(|span| span.font.is_code);
    let code = String::from_iter(code.map(|span| span.text.as_str()));
    let answer = Vec::from_iter(code.split_whitespace()).join(" ");
    let is_next = before.text.split_whitespace().eq(ANSWER_WAS.split(' '));
    (is_next && !answer.is_empty() && !answer.contains(UNPRINTABLE)).then_some(answer)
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
