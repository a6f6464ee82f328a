//! Compares blocks by their looks, to tell a further input from a picture.

/// Text that may be an example's input.
pub struct Input {
    pub text: String,
    pub alphabet: Alphabet,
    /// Whether the text leaves no doubt that the real input looks like this.
    pub is_sure: bool,
    /// Whether it is the one that part 2 means by "the example".
    pub is_main: bool,
}

impl Input {
    pub fn new(text: String, is_sure: bool) -> Self {
        Self { alphabet: Alphabet::of(&text), text, is_sure, is_main: false }
    }
}

/// The kinds of character in a text, a bit for each. All numbers are of one kind, whatever their
/// sign, as are the letters of each case, and all that lies beyond ASCII.
#[derive(Clone, Copy)]
pub struct Alphabet(u128);

impl Alphabet {
    pub fn of(text: &str) -> Self {
        let pairs = text.bytes().zip(text.bytes().skip(1).chain([0]));
        let pairs = pairs.filter(|pair| !matches!(pair, (b'\n', _) | (b'-', b'0'..=b'9')));
        Self(pairs.fold(0, |kinds, (byte, _)| kinds | kind(byte)))
    }

    pub fn has(self, byte: u8) -> bool {
        self.0 & kind(byte) != 0
    }

    /// Whether it has five in six of the other's kinds.
    pub fn covers(self, other: Self) -> bool {
        6 * (other.0 & !self.0).count_ones() <= other.0.count_ones()
    }

    /// Whether they share two thirds of their kinds, as most inputs of one puzzle do.
    pub fn is_like(self, other: Self) -> bool {
        3 * (self.0 & other.0).count_ones() >= 2 * (self.0 | other.0).count_ones()
    }
}

fn kind(byte: u8) -> u128 {
    1 << match byte {
        b'0'..=b'9' => b'0',
        b'a'..=b'z' => b'a',
        b'A'..=b'Z' => b'A',
        _ => byte.min(127),
    }
}

/// Of a block that opens with a line such as `Initial state:`, that state.
pub fn first_state(block: &str) -> Option<&str> {
    let states = block
        .split_once(":\n")
        .filter(|(title, _)| title.starts_with("Initial") && !title.contains('\n'));
    let first = states.and_then(|(_, states)| states.split_once("\n\nAfter"));
    first.map(|(state, _)| state).filter(|it| !it.trim().is_empty())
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
