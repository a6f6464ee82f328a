//! Finds examples that are listed one to a line, such as "`1122` gives `3`."

use itertools::Itertools;

use super::Example;
use super::answer::Answer;
use super::form::Form;
use super::prose::{Paragraph, Prose, Sentence, is_number, is_plain};
use crate::text::regex;

/// No real list of examples is this long.
const MOST_ITEMS: usize = 32;

/// A list of examples.
pub struct List<'a> {
    /// The paragraphs before the one that announces it.
    pub before: &'a [Paragraph],
    pub examples: Vec<Example>,
}

/// The part's last list, if it is one of examples and has the last word.
pub fn find<'a>(prose: &'a Prose, form: &Form) -> Option<List<'a>> {
    let paragraphs = &prose.paragraphs;
    let last = paragraphs.iter().rposition(|paragraph| paragraph.is_item)?;
    let start = paragraphs[..last].iter().rposition(|paragraph| !paragraph.is_item)?;
    let (lead, items) = paragraphs[start..=last].split_first()?;
    let mut after = paragraphs[last + 1..].iter().flat_map(|paragraph| &paragraph.sentences);

    // A list that leads up to a block or an answer, or follows "suppose", holds one example's steps.
    let has_block = paragraphs[start..].iter().any(|paragraph| paragraph.block.is_some());
    let goes_on = after.clone().any(|it| it.says(&["example"]) || it.has_stressed_value());
    let is_steps = has_block || goes_on || lead.says(&["suppose"]);
    let is_announced = lead.sentences.last()?.says(&["for example", "examples", "here are some"]);
    // The real input can vouch for a list that nothing announces.
    let is_list = is_announced || form.is_known && after.all(|it| it.plain_values().count() == 0);
    if !is_list || is_steps || items.len() > MOST_ITEMS {
        return None;
    }
    let examples =
        items.iter().filter_map(|item| example(item, &prose.question, form)).collect_vec();
    // Lines that each go on from the one before are steps too, and one line is no list.
    let is_chain = examples.iter().tuple_windows().all(|(a, b)| a.answer == b.input.trim_end());
    (!is_chain).then_some(List { before: &paragraphs[..start], examples })
}

/// An item's first value, and its last stressed one or else the one that ends its claim.
fn example(item: &Paragraph, question: &Sentence, form: &Form) -> Option<Example> {
    let sentence = item.sentences.first()?;
    let input = &sentence.values.first()?.text;
    // The claim ends where a reason or an aside begins.
    let claim = sentence.values.iter().tuple_windows().map_while(|(previous, value)| {
        let gap = &sentence.text[previous.place.end..value.place.start];
        (!regex!(r"because|since|that is|\(").is_match(gap)).then_some(value)
    });
    let claim = claim.collect_vec();
    let answer = item.sentences.iter().rev().find_map(Answer::stressed).or_else(|| {
        let value = claim.last()?;
        let is_clear = is_number(&value.text) || is_plain(&value.text) && claim.len() == 1;
        (is_clear && item.sentences.len() == 1).then_some(Answer { value, sentence })
    })?;
    // Among several numbers, any may be part of the input.
    if input.is_empty() || is_number(input) && claim.len() > 1 || !answer.fits(question) {
        return None;
    }
    Some(Example::new(&form.fit(input)?, &answer.value.text))
}
