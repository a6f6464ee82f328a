//! Reads inputs that are a few sentences, as people save or type them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::ParseError;
use crate::text::found;

/// A place in an input, which always rests on the next thing to read.
///
/// It ignores letter case, whitespace, double quotes and colour codes. It also skips titles and
/// comments: lines that start with `#`, `//`, `---`, three backticks, `Day 9` or
/// `Advent of Code`.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    text: &'a str,
    at: usize,
    starts_line: bool,
}

impl<'a> Cursor<'a> {
    /// Starts at the first thing to read in `text`, which has been [cleaned](crate::text::clean).
    pub fn new(text: &'a str) -> Self {
        let mut cursor = Self { text, at: 0, starts_line: true };
        cursor.skip_blanks();
        cursor
    }

    /// Whether nothing is left to read.
    pub fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }

    /// Whether the next thing to read is the first on its line.
    pub fn starts_line(&self) -> bool {
        self.starts_line
    }

    /// Whether a number comes next, even a negative one.
    pub fn is_at_number(&self) -> bool {
        self.rest().trim_start_matches(SIGNS).starts_with(|c: char| c.is_ascii_digit())
    }

    /// Reads the space-separated words of `phrase` if they all come next.
    #[inline]
    pub fn eat(&mut self, phrase: &str) -> bool {
        // Nearly every input has the phrase just as it is written.
        if let Some(after) = strip_word(self.rest(), phrase) {
            self.move_to(after);
            return true;
        }
        // The first word has to start as the phrase does.
        let first = |text: &str| text.bytes().next().map(|byte| byte | 0x20);
        (first(self.rest()) == first(phrase) || phrase.starts_with(' '))
            && self.eat_word_by_word(phrase)
    }

    #[cold]
    fn eat_word_by_word(&mut self, phrase: &str) -> bool {
        let mut ahead = *self;
        for word in phrase.split_ascii_whitespace() {
            let Some(after) = strip_word(ahead.rest(), word) else { return false };
            ahead.move_to(after);
        }
        *self = ahead;
        true
    }

    /// Reads the first of `phrases` that comes next, if any does.
    #[inline]
    pub fn eat_any(&mut self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.eat(phrase))
    }

    /// Reads `phrase`, which must come next.
    #[inline]
    pub fn expect(&mut self, phrase: &str) -> Result<(), ParseError> {
        if self.eat(phrase) { Ok(()) } else { Err(self.error(format_args!("expected `{phrase}`"))) }
    }

    /// Reads a whole number that is not negative. `what` names it in errors.
    ///
    /// Digits may be grouped in threes, so `72,170` is one number while `72,17` is two.
    pub fn number(&mut self, what: &str) -> Result<Number<'a>, ParseError> {
        if !self.is_at_number() {
            return Err(self.error(format_args!("expected {what}")));
        }
        let unsigned = self.rest().strip_prefix('+').unwrap_or(self.rest());
        let (digits, mut after) = split_digits(unsigned);
        if digits.is_empty() {
            return Err(self.error(format_args!("{what} is negative: expected a plain number")));
        }

        let mut value = append_digits(Some(0), digits);
        if digits.len() <= 3 && !digits.starts_with('0') {
            while let Some((group, rest)) = after.strip_prefix(GROUP_MARKS).map(split_digits)
                && group.len() == 3
            {
                value = append_digits(value, group);
                after = rest;
            }
        }
        if after.strip_prefix('.').is_some_and(|rest| !split_digits(rest).0.is_empty()) {
            return Err(self.error(format_args!("expected {what} as a whole number, with no `.`")));
        }

        let written = &self.rest()[..self.rest().len() - after.len()];
        let number = Number { before: &self.text[..self.at], written, value };
        self.move_to(after);
        Ok(number)
    }

    /// Passes over the answers that people and test suites keep below an input. Each of the two
    /// parts may have a line with its number, or `-` for none, and `Part 1:` or the like in front.
    #[inline]
    pub fn skip_answers(&mut self) {
        for _part in 1..=2 {
            if self.starts_line && !self.is_at_end() {
                *self = self.after_answer().unwrap_or(*self);
            }
        }
    }

    #[cold]
    fn after_answer(mut self) -> Option<Self> {
        let has_label = self.eat_any(&["part 1 :", "part 2 :", "part one :", "part two :"]);
        let has_answer = if self.is_at_number() { self.number("").is_ok() } else { self.eat("-") };
        ((has_label || has_answer) && (self.starts_line || self.is_at_end())).then_some(self)
    }

    /// An error at this place: `cause`, and then what was found here.
    #[cold]
    pub fn error(&self, cause: impl Display) -> ParseError {
        match self.rest().lines().next() {
            Some(line) => found(&self.text[..self.at], cause, line),
            None => ParseError::after(
                self.text.trim_end(),
                format_args!("{cause}, found the end of the input"),
            ),
        }
    }

    #[inline]
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn move_to(&mut self, rest: &str) {
        self.at = self.text.len() - rest.len();
        self.starts_line = false;
        self.skip_blanks();
    }

    /// A first call spends most of its time fetching code, so all that is rare is out of the way.
    fn skip_blanks(&mut self) {
        while let Some(&byte) = self.text.as_bytes().get(self.at) {
            match byte {
                b' ' => {}
                b'\n' => self.starts_line = true,
                b'A' | b'a' | b'D' | b'd' if self.starts_line => return self.skip_any_blanks(),
                b'0'..=b';' | b'A'..=b'Z' | b'a'..=b'z' => return,
                _ => return self.skip_any_blanks(),
            }
            self.at += 1;
        }
    }

    #[cold]
    fn skip_any_blanks(&mut self) {
        while let Some(next) = self.rest().chars().next() {
            if next.is_whitespace() || matches!(next, '"' | '“' | '”' | '\u{200b}' | '\u{feff}')
            {
                self.starts_line |= next == '\n';
                self.at += next.len_utf8();
            } else if let Some(after) = strip_colour_code(self.rest()) {
                self.at = self.text.len() - after.len();
            } else if self.starts_line && is_title(self.rest()) {
                self.at += self.rest().find('\n').unwrap_or(self.rest().len());
            } else {
                break;
            }
        }
    }
}

/// A number as it was written, which has yet to be checked against its limits.
#[derive(Clone, Copy, Debug)]
pub struct Number<'a> {
    before: &'a str,
    written: &'a str,
    /// `None` past 64 bits.
    value: Option<u64>,
}

impl Number<'_> {
    /// The value if it is in `range`, and otherwise an error that gives `rule` as the cause.
    pub fn within(
        &self,
        range: RangeInclusive<u64>,
        rule: impl Display,
    ) -> Result<u64, ParseError> {
        self.value.filter(|value| range.contains(value)).ok_or_else(|| self.error(rule))
    }

    /// An error at this number: `cause`, and then the number as it was written.
    #[cold]
    pub fn error(&self, cause: impl Display) -> ParseError {
        found(self.before, cause, self.written)
    }
}

const SIGNS: [char; 4] = ['+', '-', '−', '–'];

/// A plain space is missing on purpose: `10 618` is two numbers.
const GROUP_MARKS: [char; 6] = [',', '_', '\'', '’', '\u{2009}', '\u{202f}'];

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn append_digits(value: Option<u64>, digits: &str) -> Option<u64> {
    digits
        .bytes()
        .try_fold(value?, |n, digit| n.checked_mul(10)?.checked_add((digit - b'0').into()))
}

/// What follows `word` at the start of `text`, unless `word` is only the start of a longer one.
#[inline]
fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, after) = text.split_at_checked(word.len())?;
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let runs_on = word.ends_with(is_letter) && after.starts_with(is_letter);
    ((start == word || start.eq_ignore_ascii_case(word)) && !runs_on).then_some(after)
}

/// What follows the escape sequence that a terminal program colours its output with.
fn strip_colour_code(text: &str) -> Option<&str> {
    let settings = text.strip_prefix("\x1b[")?;
    settings.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix(['m', 'K'])
}

fn is_title(line: &str) -> bool {
    ["#", "//", "---", "```"].iter().any(|mark| line.starts_with(mark))
        || strip_word(line, "advent of code").is_some()
        || strip_word(line, "day").is_some_and(|rest| !split_digits(rest.trim_start()).0.is_empty())
}
