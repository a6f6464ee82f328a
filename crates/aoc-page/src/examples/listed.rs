//! Finds examples that are listed one to a line, such as "`1122` gives `3`."

use super::answer::Answer;
use super::form::Form;
use super::prose::{Paragraph, Prose, Sentence, Value, is_number, is_plain};

/// No real list of examples is this long.
const MOST_ITEMS: usize = 32;

/// A list of examples.
pub struct List<'a> {
    /// The paragraph that announces it.
    pub start: usize,
    /// Inputs and answers.
    pub pairs: Vec<(String, &'a str)>,
}

/// The part's last list, if it is one of examples and has the last word.
pub fn find<'a>(prose: &'a Prose, form: Option<&Form>) -> Option<List<'a>> {
    let paragraphs = &prose.paragraphs;
    let last = paragraphs.iter().rposition(|it| it.is_item)?;
    let lead = paragraphs[..last].iter().rposition(|it| !it.is_item)?;
    let (items, after) = (&paragraphs[lead + 1..=last], &paragraphs[last + 1..]);

    // A list that leads up to a block or an answer, or follows "suppose", holds one example's steps.
    let goes_on = |it: &Paragraph| it.says(&["example"]) || values(it).any(|it| it.is_stressed);
    let has_block = paragraphs[lead..].iter().any(|it| it.block.is_some());
    let is_steps = has_block || after.iter().any(goes_on) || paragraphs[lead].says(&["suppose"]);
    let is_announced = paragraphs[lead].sentences.last().is_some_and(announces_examples);
    // The real input can vouch for a list that nothing announces.
    let is_last =
        !after.iter().flat_map(|it| &it.sentences).any(|it| it.plain_values().count() > 0);
    let is_list = is_announced || form.is_some() && is_last;
    if !is_list || is_steps || items.len() > MOST_ITEMS {
        return None;
    }
    let pairs = items.iter().filter_map(|item| pair(item, &prose.question));
    let pairs = Vec::from_iter(pairs.filter_map(|(input, answer)| {
        Some((form.map_or_else(|| Some(input.to_owned()), |form| form.fit(input))?, answer))
    }));
    // Lines that each go on from the one before are steps too.
    let is_chain = pairs.windows(2).all(|two| two[0].1 == two[1].0);
    (pairs.len() >= 2 && !is_chain && pairs.len() * 2 >= items.len())
        .then_some(List { start: lead, pairs })
}

fn announces_examples(sentence: &Sentence) -> bool {
    sentence.says(&["for example", "examples", "here are some"])
}

/// An item's first value, and its last stressed one or else the one that ends its claim.
fn pair<'a>(item: &'a Paragraph, question: &Sentence) -> Option<(&'a str, &'a str)> {
    let first = item.sentences.first()?;
    let input = first.values.first().filter(|it| it.is_whole && !it.is_stressed)?;
    let claim = Vec::from_iter(claimed(first).skip(1));
    let answer =
        item.sentences.iter().rev().find_map(|it| Answer::stressed(it, item)).or_else(|| {
            let is_clear =
                |it: &Value| is_number(&it.text) || is_plain(&it.text) && claim.len() == 1;
            let value = claim.last().filter(|it| is_clear(it) && item.sentences.len() == 1)?;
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
        !gap.is_some_and(|gap| {
            ["because", "since", "that is", "("].iter().any(|it| gap.contains(it))
        })
    })
}

fn values(paragraph: &Paragraph) -> impl Iterator<Item = &Value> {
    paragraph.sentences.iter().flat_map(|sentence| &sentence.values)
}
