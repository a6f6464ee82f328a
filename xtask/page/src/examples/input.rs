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
