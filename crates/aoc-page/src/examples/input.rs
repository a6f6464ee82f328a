//! Compares blocks by their looks, to tell a further input from a picture.

use std::collections::BTreeSet;

/// A block that may be an example's input.
pub struct Input<'a> {
    pub text: &'a str,
    /// Its characters, with one standing for all digits and one for each case of letter.
    alphabet: BTreeSet<char>,
    /// Whether the text leaves no doubt that the real input looks like this.
    pub is_sure: bool,
    /// Whether it is the one that part 2 means by "the example".
    pub is_main: bool,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str, is_sure: bool) -> Self {
        let alphabet = text.chars().filter(|&c| c != '\n').map(|character| match character {
            '0'..='9' => '0',
            'a'..='z' => 'a',
            'A'..='Z' => 'A',
            _ if character.is_ascii() => character,
            _ => 'é',
        });
        Self { text, alphabet: alphabet.collect(), is_sure, is_main: false }
    }

    /// Whether they share two thirds of their characters, as most inputs of one puzzle do.
    pub fn is_like(&self, other: &Self) -> bool {
        let shared = self.alphabet.intersection(&other.alphabet).count();
        3 * shared >= 2 * self.alphabet.union(&other.alphabet).count()
    }
}

/// Of a block that opens with a line such as `Initial state:`, that state. Otherwise all of it.
pub fn first_state(block: &str) -> &str {
    let states = block
        .split_once(":\n")
        .filter(|(title, _)| title.starts_with("Initial") && !title.contains('\n'));
    let first = states.and_then(|(_, states)| states.split_once("\n\nAfter"));
    first.map(|(state, _)| state).filter(|it| !it.trim().is_empty()).unwrap_or(block)
}

/// Whether a block tells what happens to an input, step by step.
pub fn is_run(block: &str) -> bool {
    block
        .lines()
        .any(|line| ["Initial", "After ", "== ", "-- "].iter().any(|it| line.starts_with(it)))
}

/// Whether a block is the other, or its start, with a few characters marked.
pub fn is_marked_copy(block: &str, other: &str) -> bool {
    let kept = block.bytes().zip(other.bytes()).filter(|(a, b)| a == b).count();
    10 * kept >= 9 * block.len()
}
