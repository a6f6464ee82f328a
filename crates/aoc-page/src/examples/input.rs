//! Compares blocks by their looks, to tell a further input from a picture.

use crate::text::{capture, regex};

/// The kinds of character in a text, a bit for each. All numbers are of one kind, whatever their
/// sign, as are the letters of each case, and all that lies beyond ASCII.
#[derive(Clone, Default)]
pub struct Alphabet(u128);

impl Alphabet {
    pub fn of(text: &str) -> Self {
        let mut kinds = 0;
        for pair in format!("{text}\n").as_bytes().windows(2) {
            kinds |= match *pair {
                [b'\n', _] | [b'-', b'0'..=b'9'] => 0,
                [b'0'..=b'9', _] => 1 << b'0',
                [b'a'..=b'z', _] => 1 << b'a',
                [b'A'..=b'Z', _] => 1 << b'A',
                _ => 1 << pair[0].min(127),
            };
        }
        Self(kinds)
    }

    /// Whether it has five in six of the text's kinds.
    pub fn covers(&self, text: &str) -> bool {
        let Self(other) = Self::of(text);
        6 * (other & !self.0).count_ones() <= other.count_ones()
    }

    /// Whether they share two thirds of their kinds, as most inputs of one puzzle do.
    pub fn is_like(&self, text: &str) -> bool {
        let Self(other) = Self::of(text);
        3 * (self.0 & other).count_ones() >= 2 * (self.0 | other).count_ones()
    }
}

/// Of a block that opens with a line such as `Initial state:`, that state.
pub fn first_state(block: &str) -> Option<&str> {
    capture(regex!(r"^Initial.*:\n(?s)(\s*\S.*?)\n\nAfter"), block)
}

/// Whether a block tells what happens to an input, step by step.
pub fn is_run(block: &str) -> bool {
    regex!("(?m)^(Initial|After |== |-- )").is_match(block)
}

/// Whether a block is the other, or its start, with a few characters marked.
pub fn is_marked_copy(block: &str, other: &str) -> bool {
    let kept = block.bytes().zip(other.bytes()).filter(|(a, b)| a == b).count();
    10 * kept >= 9 * block.len()
}
