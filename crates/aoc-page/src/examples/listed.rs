//! Finds examples that are listed one to a line, such as "`1122` gives `3`."

use super::answer::Answer;
use super::prose::{Paragraph, Prose, Sentence, Value, is_number};

/// No real list of examples is this long.
const MOST_ITEMS: usize = 32;

/// A list of examples.
pub struct List<'a> {
    /// The paragraph that announces it.
    pub start: usize,
    /// Inputs and answers.
    pub pairs: Vec<(&'a str, &'a str)>,
}

/// The part's last list, if it is one of examples and has the last word.
pub fn find(prose: &Prose) -> Option<List<'_>> {
    let paragraphs = &prose.paragraphs;
    let last = paragraphs.iter().rposition(|it| it.is_item)?;
    let lead = paragraphs[..last].iter().rposition(|it| !it.is_item)?;
    let (items, after) = (&paragraphs[lead + 1..=last], &paragraphs[last + 1..]);

    // A list that leads up to a block or an answer holds the steps of one example.
    let goes_on = |it: &Paragraph| it.says(&["example"]) || values(it).any(|it| it.is_stressed);
    let has_block = paragraphs[lead..].iter().any(|it| it.block.is_some());
    let is_announced = paragraphs[lead].sentences.last().is_some_and(announces_examples);
    if !is_announced || items.len() > MOST_ITEMS || has_block || after.iter().any(goes_on) {
        return None;
    }
    let pairs = Vec::from_iter(items.iter().filter_map(|item| pair(item, &prose.question)));
    // So does one in which each line goes on from the one before.
    let is_chain = pairs.windows(2).all(|two| two[0].1 == two[1].0);
    (pairs.len() >= 2 && !is_chain && pairs.len() * 2 >= items.len())
        .then_some(List { start: lead, pairs })
}

fn announces_examples(sentence: &Sentence) -> bool {
    sentence.says(&["for example", "examples", "here are some"])
}

/// An item's first value, and its last stressed one or else the number that ends its claim.
fn pair<'a>(item: &'a Paragraph, question: &Sentence) -> Option<(&'a str, &'a str)> {
    let first = item.sentences.first()?;
    let input = first.values.first().filter(|it| it.is_whole && !it.is_stressed)?;
    let claim = Vec::from_iter(claimed(first).skip(1));
    let answer =
        item.sentences.iter().rev().find_map(|it| Answer::stressed(it, item)).or_else(|| {
            let value =
                claim.last().filter(|it| is_number(&it.text) && item.sentences.len() == 1)?;
            Some(Answer { value, sentence: first, paragraph: item })
        })?;
    // Among several numbers, any may be part of the input.
    let is_unclear = input.text.is_empty() || is_number(&input.text) && claim.len() > 1;
    (!is_unclear && answer.fits(question)).then_some((&input.text, &answer.value.text))
}

/// The values of a sentence, up to the reason or aside that follows its claim.
fn claimed(sentence: &Sentence) -> impl Iterator<Item = &Value> {
    let mut end = None;
    sentence.values.iter().take_while(move |value| {
        let gap = end.replace(value.place.end).map(|end| &sentence.text[end..value.place.start]);
        !gap.is_some_and(|gap| ["because", "since", "("].iter().any(|it| gap.contains(it)))
    })
}

fn values(paragraph: &Paragraph) -> impl Iterator<Item = &Value> {
    paragraph.sentences.iter().flat_map(|sentence| &sentence.values)
}
