//! Guesses a part's examples from how the site words and marks them.
//!
//! A part gives them in one of two ways. Most show an input, work through it and stress its answer
//! ([`worked`]). Some list one-line inputs, each with its answer ([`listed`]).
//! Where the real input is known, it settles what can be an input ([`form`]).

mod answer;
mod form;
mod input;
mod listed;
mod prose;
mod worked;

use itertools::Itertools;

use crate::html::Node;
use crate::text::UNPRINTABLE;
use form::Form;
use prose::Prose;
use worked::Reader;

/// An input from a puzzle's text, and the answer that the text gives for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Example {
    /// Ends in one line break, as a real input does.
    pub input: String,
    /// One word or number.
    pub answer: String,
}

impl Example {
    fn new(input: &str, answer: &str) -> Self {
        Self { input: format!("{input}\n"), answer: answer.to_owned() }
    }
}

/// The examples of `part`, best first. Part 2 needs `part1`, to whose inputs it may refer.
pub fn find(part: &[Node], part1: Option<&[Node]>, real_input: &str) -> Vec<Example> {
    let (prose, part1) = (Prose::read(part), part1.map(Prose::read));
    if prose.has_new_count {
        // The example was worked for another count, so a right solver would fail it.
        return Vec::new();
    }
    let form = Form::of(real_input);
    let mut reader = Reader::new(form.clone());
    if let Some(part1) = &part1 {
        // With a list of examples, none is "the example" that part 2 could take up.
        if listed::find(part1, &form).is_none() {
            reader.read(&part1.paragraphs);
        }
        reader = reader.into_part2();
    }
    let examples = match listed::find(&prose, &form) {
        // After an input of several lines in part 1, one-line ones are only pieces of an input.
        Some(list) if reader.has_lines() => reader.examples(list.before, &prose.question),
        Some(list) => list.examples,
        None => reader.examples(&prose.paragraphs, &prose.question),
    };
    let is_whole =
        |it: &Example| !it.input.contains(UNPRINTABLE) && !it.answer.contains(UNPRINTABLE);
    examples.into_iter().filter(is_whole).unique_by(|example| example.input.clone()).collect()
}
