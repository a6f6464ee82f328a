//! Splits a part into sentences, and picks out the values that they show.

use crate::html::{Block, Kind, Span};

/// One part of a puzzle.
pub struct Prose {
    /// Up to the question.
    pub paragraphs: Vec<Paragraph>,
    /// The last sentence that asks something. It is empty if the part does not end in one.
    pub question: Sentence,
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
}

/// A piece of code in a sentence, or a number with emphasis.
pub struct Value {
    /// Of a sum such as `2 + 3 = 5`, only the result.
    pub text: String,
    /// Whether it is code, and the emphasis is on it alone. Answers are shown so.
    pub is_stressed: bool,
    /// Whether it lies in a longer phrase with emphasis, as a rule's numbers do.
    pub is_in_phrase: bool,
    /// Whether `text` is all of the code.
    pub is_whole: bool,
    /// Where it is in the sentence's text.
    pub place: std::ops::Range<usize>,
}

impl Prose {
    pub fn read(blocks: &[Block]) -> Self {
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
        let question = take_question(&mut paragraphs).unwrap_or_default();
        Self { paragraphs, question }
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

pub fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Removes the question and all after it. A remark may follow it, but no more than that.
fn take_question(paragraphs: &mut Vec<Paragraph>) -> Option<Sentence> {
    let (paragraph, sentence) =
        paragraphs.iter().enumerate().rev().take(2).find_map(|(at, it)| {
            Some((at, it.sentences.iter().rposition(|it| it.text.trim_end().ends_with('?'))?))
        })?;
    paragraphs.truncate(paragraph + 1);
    let sentences = &mut paragraphs[paragraph].sentences;
    let question = sentences.drain(sentence..).next();
    // What leads up to it sets the task, unless it is still about an example.
    let task = sentences.iter().rposition(|it| it.says(&["example"])).map_or(0, |at| at + 1);
    sentences.truncate(task);
    question
}

fn sentences(spans: &[Span]) -> Vec<Sentence> {
    let (mut sentences, mut sentence) = (Vec::new(), Sentence::default());
    let runs = Vec::from_iter(spans.chunk_by(|a, b| a.font.is_code && b.font.is_code));
    for (index, run) in runs.iter().enumerate() {
        let text = String::from_iter(run.iter().map(|span| span.text.as_str()));
        let font = run[0].font;
        if font.is_code || font.is_emphasis && is_number(&text) {
            let mut beside =
                [index.wrapping_sub(1), index + 1].into_iter().flat_map(|at| runs.get(at));
            let is_in_phrase =
                beside.any(|run| run[0].font.is_emphasis && words(&run[0].text).next().is_some());
            let start = sentence.text.len();
            sentence.text.push_str(&text.to_lowercase());

            let result =
                text.rsplit_once("= ").map(|(_, result)| result).filter(|it| is_number(it));
            let shown = result.unwrap_or(&text).trim();
            let last = &run[run.len() - 1];
            let is_stressed = last.font.is_emphasis && last.text.trim().ends_with(shown);
            sentence.values.push(Value {
                text: shown.to_owned(),
                is_stressed: font.is_code && is_stressed && !is_in_phrase,
                is_in_phrase,
                is_whole: result.is_none(),
                place: start..sentence.text.len(),
            });
            continue;
        }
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
