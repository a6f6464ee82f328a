//! Finds examples that the text works through.
//!
//! It reads as a player would, keeping in mind which input is being talked about. That changes when
//! a block is brought in as an example, or a sentence points back to an earlier one. The last
//! stressed value before the question is the answer for the input in mind at that point.
//! Where none is stressed, it is the value with which the text concludes.

use std::collections::HashSet;

use indexmap::IndexMap;
use itertools::Itertools;

use super::Example;
use super::answer::Answer;
use super::form::Form;
use super::input::{self, Alphabet};
use super::prose::{Paragraph, Sentence, Value, is_number, words};
use crate::text::{capture, regex};

/// Words that bring in an example.
const BRINGS_IN: &[&str] = &[
    "example",
    "suppose",
    "consider",
    "given",
    "might look",
    "imagine",
    "here is a ",
    "here's a ",
];
/// Words that bring in a whole input, and seldom a picture of one rule.
const BRINGS_IN_INPUT: &[&str] = &["suppose you", "consider the following", "larger example"];
/// Words that show a block to be made from an input that came before.
const DERIVES: &[&str] = &[
    "above",
    "after",
    "again",
    "become",
    "before",
    "in this example",
    "produce",
    "result",
    "same",
    "the example",
    "the first example",
    "the original",
    "the second example",
    "the third example",
    "the steps",
    "would",
];
/// Words with which part 2 takes up the example of part 1 without naming it.
const TAKES_UP: &[&str] = &["above", "same", "earlier"];
/// Words with which part 2 goes back to it from an example of its own.
const GOES_BACK: &[&str] = &["as above", "as before", "from above", "from before", "from part"];

/// No real part has this many inputs. Each block is compared with them all.
const MOST_INPUTS: usize = 32;

/// What a player keeps in mind. Inputs are named by their index in `inputs`.
#[derive(Default)]
pub struct Reader<'a> {
    form: Form,
    is_part2: bool,
    inputs: IndexMap<String, Alphabet>,
    /// Whether the text left no doubt, for any of them, that the real input looks like it.
    is_sure: bool,
    /// The input being talked about.
    current: Option<usize>,
    /// The latest input to be given an answer, or else the first.
    main: Option<usize>,
    /// What `main` was as part 1 ended, which is what part 2 means by "the example".
    main_of_part1: Option<usize>,
    /// The latest block, input or not.
    last_block: &'a str,
    answers: Vec<(Option<usize>, Answer<'a>)>,
    /// The latest sentence to show a number or a word, if it may sum up an input, and that input.
    conclusion: Option<(usize, &'a Sentence)>,
}

impl<'a> Reader<'a> {
    pub fn new(form: Form) -> Self {
        Self { form, ..Self::default() }
    }

    /// Keeps only the inputs in mind.
    pub fn into_part2(self) -> Self {
        let Self { form, inputs, main, .. } = self;
        Self { is_part2: true, inputs, main, main_of_part1: main, ..Self::new(form) }
    }

    /// Whether any input so far has several lines.
    pub fn has_lines(&self) -> bool {
        self.inputs.keys().any(|input| input.contains('\n'))
    }

    /// Reads a part, and gives its examples, best first.
    pub fn examples(mut self, paragraphs: &'a [Paragraph], question: &Sentence) -> Vec<Example> {
        self.read(paragraphs);
        if self.answers.is_empty()
            && let Some((input, sentence)) = self.conclusion
            && let Some(answer) = Answer::unstressed(sentence, question, &self.inputs.keys()[input])
        {
            self.answers.push((Some(input), answer));
        }
        let mut lasts = self.answers.iter().rev().dedup_by(|a, b| a.0 == b.0).take(MOST_INPUTS);
        let Some(best @ (Some(_), last)) = lasts.next().filter(|(_, last)| last.fits(question))
        else {
            return Vec::new();
        };
        // An earlier input's last value may be only a step, unless it is worded like the answer.
        let others = lasts.filter(|(_, answer)| answer.is_worded_like(last));
        let example = |&(input, answer): &(Option<usize>, Answer)| {
            Some(Example::new(&self.inputs.keys()[input?], &answer.value.text))
        };
        [best].into_iter().chain(others).filter_map(example).collect()
    }

    pub fn read(&mut self, paragraphs: &'a [Paragraph]) {
        for paragraph in paragraphs.iter().filter(|paragraph| !paragraph.sentences.is_empty()) {
            // A text that goes on has not concluded, unless that was said to be of the example.
            self.conclusion.take_if(|(_, sentence)| !sentence.says(&["example"]));
            for (index, sentence) in paragraph.sentences.iter().enumerate() {
                let is_last = index + 1 == paragraph.sentences.len();
                let block = paragraph.block.as_deref().filter(|_| is_last);
                let is_new = block.is_some_and(|block| self.meet_block(block, sentence, paragraph));
                if !is_new {
                    self.follow(sentence);
                }
                if let Some(answer) = Answer::stressed(sentence) {
                    self.main = self.current.or(self.main);
                    self.answers.push((self.current, answer));
                }
                if sentence.plain_values().next().is_some() {
                    // An item or a caption is a step, unless it has an input of its own.
                    let is_step = (paragraph.is_item || block.is_some()) && !is_new;
                    self.conclusion = self.current.filter(|_| !is_step).zip(Some(sentence));
                }
                self.last_block = block.unwrap_or(self.last_block);
            }
        }
    }

    /// Decides from a block's looks and the sentence that leads to it whether it is an input.
    fn meet_block(&mut self, block: &str, lead: &Sentence, paragraph: &Paragraph) -> bool {
        let is_first = self.inputs.is_empty();
        let state = input::first_state(block).filter(|_| is_first || self.form.is_known);
        let block = state.unwrap_or(block);
        let Some(text) = self.form.fit(block) else { return false };
        if let Some(known) = self.inputs.get_index_of(&text) {
            self.current = Some(known);
            return true;
        }
        // As in "This map has 7 lakes:", where the answer comes before its input.
        let is_presented = lead.opens_with("this") && lead.has_stressed_value();
        // One like the real input needs no words, if it comes first, is listed or opens a run.
        let is_like_real = self.form.is_like(&text);
        let is_evident = is_like_real && (is_first || paragraph.is_item || state.is_some());
        if !(lead.says(BRINGS_IN) || is_presented || is_evident)
            || lead.says(DERIVES)
            || input::is_marked_copy(block, self.last_block)
            || input::is_run(block)
        {
            return false;
        }
        let is_sure = paragraph.says(&["puzzle input"]) || lead.says(BRINGS_IN_INPUT);
        let sets_format = if self.is_part2 {
            is_first && (is_sure || is_like_real)
        } else {
            is_first || is_sure && !self.is_sure
        };
        if self.main.is_some_and(|main| is_like_real || self.inputs[main].is_like(&text)) {
            self.turn_to(text);
        } else if sets_format {
            // So any blocks before it were pictures.
            self.inputs.clear();
            self.answers.clear();
            self.conclusion = None;
            self.turn_to(text);
            self.main = self.current;
        } else {
            // A picture of one rule. What follows it is about the main example again.
            self.current = self.main;
            return false;
        }
        self.is_sure |= is_sure;
        true
    }

    /// Follows a sentence to the example that it points back to, or that it holds itself.
    fn follow(&mut self, sentence: &Sentence) {
        if let Some(input) = self.held_by(sentence) {
            self.turn_to(input);
            self.main = self.main.or(self.current);
        } else if let Some(named) = self.named(sentence) {
            self.current = Some(named);
        } else if self.is_part2 {
            // "This one is like that from before" is still about this one.
            let goes_back = sentence.says(GOES_BACK) && !sentence.opens_with("this");
            let is_on_example = sentence.says(&["example"]) && !sentence.says(&["for example"]);
            if self.current.is_none() && (is_on_example || sentence.says(TAKES_UP)) || goes_back {
                self.current = self.main_of_part1;
            }
        } else if let [value] = &sentence.values[..]
            && sentence.says(&["suppose"])
            && value.text.len() > 4
            && !self.form.is_known
            && !self.has_lines()
        {
            // A second such sentence shows that the input comes in pieces.
            self.current = None;
            if self.inputs.is_empty() {
                self.turn_to(value.text.clone());
            }
            self.main = self.current;
        }
    }

    /// The input that a sentence brings in as its first value, where the real one is a single line.
    fn held_by(&self, sentence: &Sentence) -> Option<String> {
        let (value, others) = sentence.values.split_first()?;
        // Among several numbers any may be the input, and what is taken apart shows only a rule.
        let pieces: HashSet<_> = words(&value.text).collect();
        let is_unclear = |other: &Value| is_number(&value.text) || pieces.contains(&*other.text);
        let is_clear = !value.is_stressed && !others.iter().any(is_unclear);
        let is_brought_in = sentence.says(&["example", "suppose", "consider "]);
        let input = self.form.fit(&value.text).filter(|input| self.form.is_like(input))?;
        (is_clear && is_brought_in && !self.form.has_lines).then_some(input)
    }

    /// The input meant by "the first example", "the larger example" and the like.
    fn named(&self, sentence: &Sentence) -> Option<usize> {
        let mut inputs = 0..self.inputs.len();
        let size = |&index: &usize| self.inputs.keys()[index].len();
        match capture(regex!(r"^.*\b(\w+) example\b"), &sentence.text)? {
            "first" | "original" => inputs.next(),
            "second" => inputs.nth(1),
            "third" => inputs.nth(2),
            "last" | "final" => inputs.next_back(),
            "large" | "larger" | "largest" => inputs.max_by_key(size),
            "small" | "smaller" | "smallest" => inputs.min_by_key(size),
            _ => None,
        }
    }

    /// Makes an input the one being talked about.
    fn turn_to(&mut self, input: String) {
        if self.inputs.len() < MOST_INPUTS {
            self.inputs.insert(input.clone(), Alphabet::of(&input));
        }
        self.current = self.inputs.get_index_of(&input);
    }
}
