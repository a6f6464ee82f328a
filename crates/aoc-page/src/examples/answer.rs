//! Tells whether a value in the text answers the part's question.

use std::collections::HashSet;

use itertools::Itertools;

use super::prose::{PRODUCT, Sentence, Value, is_number, words};
use crate::text::{capture, regex};

/// A value that may be an answer, and the sentence that shows it.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub value: &'a Value,
    pub sentence: &'a Sentence,
}

impl<'a> Answer<'a> {
    /// The last stressed value of a sentence. A lone symbol or a phrase only points something out.
    pub fn stressed(sentence: &'a Sentence) -> Option<Self> {
        let is_word = |text| regex!(r"^(-?\d+|\S{3,})$").is_match(text);
        let value =
            sentence.values.iter().rfind(|value| value.is_stressed && is_word(&value.text))?;
        Some(Self { value, sentence })
    }

    /// What a sentence concludes, as older puzzles stress nothing: its only value that the question
    /// does not give, or the one that counts what is asked for, or the one that ends it.
    pub fn unstressed(sentence: &'a Sentence, question: &Sentence, input: &str) -> Option<Self> {
        let asked: HashSet<_> = words(&question.text).collect();
        let is_new = |it: &&Value| !asked.contains(&*it.text.to_lowercase()) && it.text != input;
        let values = sentence.plain_values().filter(is_new);
        let answers = values.map(|value| Self { value, sentence }).collect_vec();
        let last = answers.last()?;

        let counted = capture(regex!(r"how many (\w+)"), &question.text);
        let count = answers.iter().rfind(|it| counted.is_some() && it.after().next() == counted);
        let ends = last.after().count() == 0 && !matches!(last.before().next(), Some("and" | "or"));
        let answer = count.or((answers.len() == 1 || ends).then_some(last))?;
        (!answer.value.is_in_phrase).then_some(*answer)
    }

    pub fn fits(&self, question: &Sentence) -> bool {
        let wants_number =
            question.says(&["how many", "how much", "sum ", "total", "number of", "length of"]);
        // Some parts show the factors of their answer and leave out the product.
        let lacks_product = question.says(PRODUCT) && !self.sentence.is_on_product;
        let is_asked_with = question.values.iter().any(|value| value.text == self.value.text);
        // The question says "1000 steps", say, and this answer is for "10 steps".
        let given = counts(self.sentence).into_group_map();
        let is_for_other_count = counts(question)
            .take(4)
            .any(|(unit, asked)| given.get(unit).is_some_and(|given| !given.contains(&asked)));

        (is_number(&self.value.text) || !wants_number)
            && !lacks_product
            && !is_asked_with
            && !is_for_other_count
    }

    /// Whether the two are put in the same words, and so give the same quantity.
    pub fn is_worded_like(&self, other: &Self) -> bool {
        let agree = |a: Vec<&str>, b: Vec<&str>| a.len() > 1 && a == b;
        agree(self.before().take(3).collect(), other.before().take(3).collect())
            || agree(self.after().take(2).collect(), other.after().take(2).collect())
    }

    /// The words before it, nearest first.
    fn before(&self) -> impl Iterator<Item = &str> {
        words(&self.sentence.text[..self.value.place.start]).rev()
    }

    fn after(&self) -> impl Iterator<Item = &str> {
        words(&self.sentence.text[self.value.place.end..])
    }
}

/// Each plural that has a number before it, and that number.
fn counts(sentence: &Sentence) -> impl Iterator<Item = (&str, &str)> {
    let pairs = words(&sentence.text).tuple_windows().map(|(number, unit)| (unit, number));
    pairs.filter(|(unit, number)| is_number(number) && unit.ends_with('s'))
}
