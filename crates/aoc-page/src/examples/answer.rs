//! Tells whether a value in the text answers the part's question.

use std::collections::HashSet;

use super::prose::{Paragraph, Sentence, Value, is_number, words};

/// A value that may be an answer, and the text around it.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub value: &'a Value,
    pub sentence: &'a Sentence,
    pub paragraph: &'a Paragraph,
}

impl<'a> Answer<'a> {
    /// The last stressed value of a sentence. A lone symbol or a phrase only points something out.
    pub fn stressed(sentence: &'a Sentence, paragraph: &'a Paragraph) -> Option<Self> {
        let is_word = |text: &str| text.len() > 2 && !text.contains(char::is_whitespace);
        let mut stressed = sentence.values.iter().filter(|it| it.is_stressed);
        let value = stressed.rfind(|it| is_number(&it.text) || is_word(&it.text))?;
        Some(Self { value, sentence, paragraph })
    }

    /// What a sentence concludes, as older puzzles stress nothing: its only value that the question
    /// does not give, or the one that counts what is asked for, or the one that ends it.
    pub fn unstressed(
        sentence: &'a Sentence,
        paragraph: &'a Paragraph,
        question: &Sentence,
        input: &str,
    ) -> Option<Self> {
        let asked = question.words();
        let counted = asked.windows(3).find(|it| it[..2] == ["how", "many"]).map(|it| it[2]);
        let asked = HashSet::<_>::from_iter(asked);
        let is_new = |it: &&Value| !asked.contains(&*it.text.to_lowercase()) && it.text != input;
        let values = Vec::from_iter(sentence.plain_values().filter(is_new));
        let next_word = |it: &Value| words(&sentence.text[it.place.end..]).next();
        let value = match values[..] {
            [] => return None,
            [only] => only,
            [.., last] => {
                let counts =
                    values.iter().rfind(|it| counted.is_some() && next_word(it) == counted);
                let before = words(&sentence.text[..last.place.start]).next_back();
                let ends = next_word(last).is_none() && !matches!(before, Some("and" | "or"));
                counts.copied().or(ends.then_some(last))?
            }
        };
        (!value.is_in_phrase || !value.is_whole).then_some(Self { value, sentence, paragraph })
    }

    pub fn fits(&self, question: &Sentence) -> bool {
        const PRODUCT: &[&str] = &["multipl", "product"];
        let wants_number =
            question.says(&["how many", "how much", "sum ", "total", "number of", "length of"]);
        // Some parts show the factors of their answer and leave out the product.
        let lacks_product = question.says(PRODUCT)
            && self.value.is_whole
            && !self.paragraph.says(PRODUCT)
            && !self.sentence.text.contains('*');
        let is_asked_with = question.values.iter().any(|it| it.text == self.value.text)
            || !self.value.is_stressed && question.words().contains(&&*self.value.text);

        (is_number(&self.value.text) || !wants_number)
            && !lacks_product
            && !is_asked_with
            && !self.is_for_other_count(question)
    }

    /// Whether the two are put in the same words, and so give the same quantity.
    pub fn is_worded_like(&self, other: &Self) -> bool {
        let before = |it: &Self| {
            Vec::from_iter(words(&it.sentence.text[..it.value.place.start]).rev().take(3))
        };
        let after =
            |it: &Self| Vec::from_iter(words(&it.sentence.text[it.value.place.end..]).take(2));
        let agree = |a: Vec<&str>, b: Vec<&str>| a.len() > 1 && a == b;
        agree(before(self), before(other)) || agree(after(self), after(other))
    }

    /// Whether the question says "1000 steps", say, and this answer is for "10 steps".
    fn is_for_other_count(&self, question: &Sentence) -> bool {
        let given = Vec::from_iter(self.paragraph.sentences.iter().flat_map(counts));
        counts(question).into_iter().take(4).any(|(asked, unit)| {
            let is_answer = |count| self.value.is_stressed && count == self.value.text;
            let mut given = given.iter().filter(|it| it.1 == unit && !is_answer(it.0));
            given.clone().next().is_some() && given.all(|it| it.0 != asked)
        })
    }
}

/// Each number that has a plural after it, and that plural.
fn counts(sentence: &Sentence) -> Vec<(&str, &str)> {
    let words = sentence.words();
    let pairs = words.windows(2).map(|pair| (pair[0], pair[1]));
    pairs
        .filter(|(number, unit)| is_number(number) && unit.len() > 3 && unit.ends_with('s'))
        .collect()
}
