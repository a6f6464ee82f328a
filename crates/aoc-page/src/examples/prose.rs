//! Splits a part into sentences, and picks out the values that they show.

use std::collections::HashSet;

use crate::blocks::{self, Kind, Span};
use crate::html::Node;

const NUMBERS: &[&str] = &["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// One part of a puzzle.
pub struct Prose {
    /// Up to the question, and then any remark on what the example gives.
    pub paragraphs: Vec<Paragraph>,
    /// The last sentence that asks something. It is empty if the part does not end in one.
    pub question: Sentence,
    /// Whether the task stresses a count, such as "*1000* steps", that nothing before it has.
    pub has_new_count: bool,
}

#[derive(Default)]
pub struct Paragraph {
    pub sentences: Vec<Sentence>,
    /// Whether it lies in a list.
    pub is_item: bool,
    /// The code block that comes straight after it, without its last line break.
    pub block: Option<String>,
}

#[derive(Default)]
pub struct Sentence {
    /// In lower case, code included.
    pub text: String,
    pub values: Vec<Value>,
    /// The numbers that it stresses outside code, in digits or in words.
    counts: Vec<String>,
}

/// A piece of code in a sentence, or a number with emphasis.
pub struct Value {
    /// Of a sum such as `2 + 3 = 5`, only the result.
    pub text: String,
    /// Whether it is code, and the emphasis is on it alone. Answers are shown so.
    pub is_stressed: bool,
    /// Whether it lies in a longer phrase with emphasis, as a rule's numbers do.
    pub is_in_phrase: bool,
    /// Whether it lies between brackets.
    pub is_aside: bool,
    /// Whether `text` is all of the code.
    pub is_whole: bool,
    /// Where it is in the sentence's text.
    pub place: std::ops::Range<usize>,
}

impl Prose {
    pub fn read(part: &[Node]) -> Self {
        // The number of a link would become part of an input or an answer.
        let (blocks, _) = blocks::read(part.iter().filter(|node| node.name() != "a"));
        let mut paragraphs: Vec<Paragraph> = Vec::new();
        for block in blocks {
            match (block.kind, paragraphs.last_mut()) {
                (Kind::Heading, _) | (Kind::Code, None) => {}
                (Kind::Code, Some(last)) => {
                    last.block.get_or_insert_with(|| block.text().trim_matches('\n').to_owned());
                }
                _ => paragraphs.push(Paragraph {
                    sentences: sentences(&block.spans),
                    is_item: block.depth > 0,
                    block: None,
                }),
            }
        }
        let mut task = take_task(&mut paragraphs);
        let said = paragraphs.iter().flat_map(|it| &it.sentences).flat_map(|it| words(&it.text));
        let said = HashSet::<_>::from_iter(said);
        let has_new_count = task.iter().flat_map(|it| &it.counts).any(|it| !said.contains(&**it));
        Self { question: task.pop().unwrap_or_default(), paragraphs, has_new_count }
    }
}

impl Paragraph {
    pub fn says(&self, phrases: &[&str]) -> bool {
        self.sentences.iter().any(|sentence| sentence.says(phrases))
    }
}

impl Sentence {
    /// Whether any of the phrases is in it, starting where a word does.
    pub fn says(&self, phrases: &[&str]) -> bool {
        let starts_word = |(at, _)| !self.text[..at].ends_with(char::is_alphanumeric);
        phrases.iter().any(|phrase| self.text.match_indices(phrase).any(starts_word))
    }

    /// Whether it speaks of an example, which a mere "for example" does not.
    pub fn is_on_example(&self) -> bool {
        self.text.matches("example").count() > self.text.matches("for example").count()
    }

    /// The numbers and words that it shows. An aside's do not count, unless it is on the example.
    pub fn plain_values(&self) -> impl Iterator<Item = &Value> {
        let is_remark = self.text.trim_start().starts_with('(') && self.says(&["example"]);
        self.values.iter().filter(move |it| is_plain(&it.text) && (is_remark || !it.is_aside))
    }

    pub fn opens_with(&self, word: &str) -> bool {
        words(&self.text).next() == Some(word)
    }

    pub fn words(&self) -> Vec<&str> {
        words(&self.text).collect()
    }
}

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether it is a number or one plain word, as nearly every answer is.
pub fn is_plain(text: &str) -> bool {
    is_number(text) || text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

pub fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Removes the question and the sentences that lead up to it, and returns them.
fn take_task(paragraphs: &mut Vec<Paragraph>) -> Vec<Sentence> {
    // A remark may follow the question, but no more than that.
    let found = paragraphs.iter().enumerate().rev().take(2).find_map(|(at, it)| {
        Some((at, it.sentences.iter().rposition(|it| it.text.trim_end().ends_with('?'))?))
    });
    let Some((paragraph, question)) = found else { return Vec::new() };
    let later = paragraphs.split_off(paragraph + 1).into_iter().flat_map(|it| it.sentences);
    let sentences = &mut paragraphs[paragraph].sentences;
    let remarks = sentences.split_off(question + 1).into_iter().chain(later);
    // What leads up to it sets the task, unless it is still about an example.
    let start = sentences[..question].iter().rposition(|it| it.says(&["example"]));
    let task = sentences.split_off(start.map_or(0, |at| at + 1));
    sentences.extend(remarks.filter(|it| it.says(&["example"]) && it.says(&["above"])));
    task
}

fn sentences(spans: &[Span]) -> Vec<Sentence> {
    let (mut sentences, mut sentence) = (Vec::new(), Sentence::default());
    let mut is_aside = false;
    let runs = Vec::from_iter(spans.chunk_by(|a, b| a.is_code && b.is_code));
    for (index, run) in runs.iter().enumerate() {
        let text = String::from_iter(run.iter().map(|span| span.text.as_str()));
        let font = &run[0];
        if font.is_emphasis && !font.is_code && (is_number(&text) || NUMBERS.contains(&&*text)) {
            sentence.counts.push(text.clone());
        }
        if font.is_code || font.is_emphasis && is_number(&text) {
            let mut beside =
                [index.wrapping_sub(1), index + 1].into_iter().flat_map(|at| runs.get(at));
            let is_in_phrase =
                beside.any(|run| run[0].is_emphasis && words(&run[0].text).next().is_some());
            let start = sentence.text.len();
            sentence.text.push_str(&text.to_lowercase());

            let sum = text.rsplit_once('=').filter(|(left, _)| left.contains([' ', '+', '*']));
            let result = sum.map(|(_, result)| result.trim()).filter(|it| is_number(it));
            let shown = result.unwrap_or(&text).trim();
            let last = &run[run.len() - 1];
            let is_stressed = last.is_emphasis && last.text.trim().ends_with(shown);
            sentence.values.push(Value {
                text: shown.to_owned(),
                is_stressed: font.is_code && is_stressed && !is_in_phrase,
                is_in_phrase,
                is_aside,
                is_whole: result.is_none(),
                place: start..sentence.text.len(),
            });
            continue;
        }
        is_aside = text.rmatches(['(', ')']).next().map_or(is_aside, |bracket| bracket == "(");
        for piece in text.split_inclusive(['.', '?', '!']) {
            sentence.text.push_str(&piece.to_lowercase());
            if piece.ends_with(['.', '?', '!']) {
                sentences.push(std::mem::take(&mut sentence));
            }
        }
    }
    sentences.push(sentence);
    sentences.retain(|sentence| words(&sentence.text).next().is_some());
    sentences
}
