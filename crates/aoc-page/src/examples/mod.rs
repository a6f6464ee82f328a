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

use std::collections::HashSet;

use crate::html::Node;
use crate::text::UNPRINTABLE;
use form::Form;
use prose::Prose;

/// An input from a puzzle's text, and the answer that the text gives for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Example {
    /// Ends in one line break, as a real input does.
    pub input: String,
    /// One word or number.
    pub answer: String,
}

/// The examples of `part`, best first. Part 2 needs `part1`, to whose inputs it may refer.
pub fn find(part: &[Node], part1: Option<&[Node]>, real_input: &str) -> Vec<Example> {
    let (prose, part1) = (Prose::read(part), part1.map(Prose::read));
    if prose.has_new_count {
        // The example was worked for another count, so a right solver would fail it.
        return Vec::new();
    }
    let form = Form::of(real_input);
    let form = form.as_ref();
    let earlier = part1.as_ref().map(|part1| match listed::find(part1, form) {
        // With a list of examples, none is "the example" that part 2 could take up.
        Some(_) => Vec::new(),
        None => worked::inputs(part1, form),
    });
    // After an input of several lines in part 1, one-line ones are only pieces of an input.
    let has_lines = earlier.iter().flatten().any(|input| input.text.contains('\n'));
    let pairs = match listed::find(&prose, form) {
        Some(list) if has_lines => {
            worked::find(&prose.paragraphs[..list.start], &prose.question, earlier, form)
        }
        Some(list) => list.pairs,
        None => worked::find(&prose.paragraphs, &prose.question, earlier, form),
    };

    let mut seen = HashSet::new();
    let pairs = pairs.into_iter().filter(|(input, answer)| {
        !input.contains(UNPRINTABLE) && !answer.contains(UNPRINTABLE) && seen.insert(input.clone())
    });
    pairs
        .map(|(input, answer)| Example { input: input + "\n", answer: answer.to_owned() })
        .collect()
}
