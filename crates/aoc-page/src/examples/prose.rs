//! Splits a part into sentences, and picks out the values that they show.

use std::collections::HashSet;

use itertools::Itertools;

use crate::blocks::{self, Kind, Span};
use crate::html::Node;
use crate::text::{capture, regex};

/// Words that speak of a product.
pub const PRODUCT: &[&str] = &["multipl", "product"];

/// One part of a puzzle.
pub struct Prose {
    /// Up to the question, and then any remark on what the example gives.
    pub paragraphs: Vec<Paragraph>,
    /// The last sentence that asks something. It is empty if the part does not end in one.
    pub question: Sentence,
    /// Whether the task stresses a count, such as "*1000* steps", that nothing before it has.
    pub has_new_count: bool,
}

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
    /// Whether it shows a multiplication, or its paragraph speaks of one outside a question.
    pub is_on_product: bool,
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
    /// Where it is in the sentence's text.
    pub place: std::ops::Range<usize>,
}

impl Prose {
    pub fn read(part: &[Node]) -> Self {
        // The number of a link would become part of an input or an answer.
        let (blocks, _) = blocks::read(part.iter().filter(|node| node.name != "a"));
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
        let sentences = paragraphs.iter().flat_map(|paragraph| &paragraph.sentences);
        let said: HashSet<_> = sentences.flat_map(|sentence| words(&sentence.text)).collect();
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

    /// The numbers and words that it shows. An aside's do not count, unless it is on the example.
    pub fn plain_values(&self) -> impl Iterator<Item = &Value> {
        let is_remark = self.says(&["example"]);
        self.values.iter().filter(move |it| is_plain(&it.text) && (is_remark || !it.is_aside))
    }

    pub fn opens_with(&self, word: &str) -> bool {
        words(&self.text).next() == Some(word)
    }

    fn is_question(&self) -> bool {
        self.text.ends_with('?')
    }

    pub fn has_stressed_value(&self) -> bool {
        self.values.iter().any(|value| value.is_stressed)
    }
}

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether it is a number or one plain word, as nearly every answer is.
pub fn is_plain(text: &str) -> bool {
    regex!(r"^(-?\d+|[[:alnum:]]{3,})$").is_match(text)
}

pub fn is_number(text: &str) -> bool {
    regex!(r"^-?\d+$").is_match(text)
}

/// Removes and returns the question, and what leads up to it in its paragraph.
fn take_task(paragraphs: &mut Vec<Paragraph>) -> Vec<Sentence> {
    // A remark may follow the question, but no more than that.
    let found = paragraphs
        .iter()
        .enumerate()
        .rev()
        .take(2)
        .find_map(|(at, it)| Some((at, it.sentences.iter().rposition(Sentence::is_question)?)));
    let Some((paragraph, question)) = found else { return Vec::new() };
    let later = paragraphs.split_off(paragraph + 1).into_iter().flat_map(|it| it.sentences);
    let sentences = &mut paragraphs[paragraph].sentences;
    let remarks = sentences.split_off(question + 1).into_iter().chain(later);
    std::mem::replace(
        sentences,
        remarks.filter(|it| it.says(&["example"]) && it.says(&["above"])).collect(),
    )
}

fn sentences(spans: &[Span]) -> Vec<Sentence> {
    let (mut sentences, mut sentence) = (Vec::new(), Sentence::default());
    let mut is_aside = false;
    let runs = spans.chunk_by(|a, b| a.is_code && b.is_code).collect_vec();
    for (index, run) in runs.iter().enumerate() {
        let text = run.iter().map(|span| &span.text).join("");
        let Span { is_emphasis, is_code, .. } = run[0];
        let count = regex!(r"^(-?\d+|two|three|four|five|six|seven|eight|nine|ten)$");
        if is_emphasis && !is_code && count.is_match(&text) {
            sentence.counts.push(text.clone());
        }
        if is_code || is_emphasis && is_number(&text) {
            let beside = [runs.get(index.wrapping_sub(1)), runs.get(index + 1)];
            let is_in_phrase = beside.iter().flatten().any(|run| run[0].is_emphasis);
            let start = sentence.text.len();
            sentence.text += &text.to_lowercase();

            let result = capture(regex!(r"[ +*].*= *(-?\d+) *$"), &text);
            let shown = result.unwrap_or(text.trim());
            let last = &run[run.len() - 1];
            let is_stressed = last.is_emphasis && last.text.trim().ends_with(shown);
            sentence.values.push(Value {
                text: shown.to_owned(),
                is_stressed: is_code && is_stressed && !is_in_phrase,
                is_in_phrase,
                is_aside,
                place: start..sentence.text.len(),
            });
            continue;
        }
        is_aside = text.rmatches(['(', ')']).next().map_or(is_aside, |bracket| bracket == "(");
        for piece in text.split_inclusive(['.', '?', '!']) {
            sentence.text += &piece.to_lowercase();
            if piece.ends_with(['.', '?', '!']) {
                sentences.push(std::mem::take(&mut sentence));
            }
        }
    }
    sentences.push(sentence);
    sentences.retain(|sentence| words(&sentence.text).next().is_some());
    let names_product = sentences.iter().any(|it| it.says(PRODUCT) && !it.is_question());
    for sentence in &mut sentences {
        sentence.is_on_product = names_product || sentence.text.contains('*');
    }
    sentences
}
