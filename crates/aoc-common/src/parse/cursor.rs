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
    /// The end of `text`, from the next thing to read.
    rest: &'a str,
    starts_line: bool,
}

// What every input goes through is inlined, so that a phrase is compared as a constant. What is
// rare is cold, and out of the way.
impl<'a> Cursor<'a> {
    /// Starts at the first thing to read in `text`, which has been [cleaned](crate::text::clean).
    #[inline(always)]
    pub fn new(text: &'a str) -> Self {
        let (rest, starts_line) = past_blanks(text, true);
        Self { text, rest, starts_line }
    }

    /// Whether nothing is left to read.
    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Whether the next thing to read is the first on its line.
    pub fn starts_line(&self) -> bool {
        self.starts_line
    }

    /// Whether a number comes next, even a negative one.
    #[inline]
    pub fn is_at_number(&self) -> bool {
        starts_with(self.rest.trim_start_matches(SIGNS), u8::is_ascii_digit)
    }

    /// Reads the space-separated words of `phrase` if they all come next.
    #[inline(always)]
    pub fn eat(&mut self, phrase: &str) -> bool {
        // Nearly every input has the phrase just as it is written.
        if let Some(after) = self.rest.strip_prefix(phrase)
            && !starts_with(after, u8::is_ascii_alphabetic)
        {
            self.move_to(after);
            return true;
        }
        // The first word has to start as the phrase does.
        let first = |text: &str| text.bytes().next().map(|byte| byte | 0x20);
        if (first(self.rest) == first(phrase) || phrase.starts_with(' '))
            && let Some(after) = self.after_words(phrase)
        {
            *self = after;
            return true;
        }
        false
    }

    #[cold]
    fn after_words(mut self, phrase: &str) -> Option<Self> {
        for word in phrase.split_ascii_whitespace() {
            self.move_to(strip_word(self.rest, word)?);
        }
        Some(self)
    }

    /// Reads the first of `phrases` that comes next, if any does.
    #[inline(always)]
    pub fn eat_any(&mut self, phrases: &[&str]) -> bool {
        for phrase in phrases {
            if self.eat(phrase) {
                return true;
            }
        }
        false
    }

    /// Reads `phrase`, which must come next.
    #[inline(always)]
    pub fn expect(&mut self, phrase: &str) -> Result<(), ParseError> {
        if self.eat(phrase) { Ok(()) } else { Err(self.error(format_args!("expected `{phrase}`"))) }
    }

    /// Reads a whole number that is not negative. `what` names it in errors.
    ///
    /// Digits may be grouped in threes, so `72,170` is one number while `72,17` is two.
    #[inline(always)]
    pub fn number(&mut self, what: &str) -> Result<Number<'a>, ParseError> {
        let (digits, mut after) = split_digits(self.rest.strip_prefix('+').unwrap_or(self.rest));
        if digits.is_empty() {
            return Err(match self.is_at_number() {
                true => self.error(format_args!("{what} is negative: expected a plain number")),
                false => self.error(format_args!("expected {what}")),
            });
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
        if after.strip_prefix('.').is_some_and(|rest| starts_with(rest, u8::is_ascii_digit)) {
            return Err(self.error(format_args!("expected {what} as a whole number, with no `.`")));
        }

        let number =
            Number { text: self.text, rest: self.rest, len: self.rest.len() - after.len(), value };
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
    #[inline]
    pub fn error(&self, cause: impl Display) -> ParseError {
        error(self.text, self.rest, usize::MAX, &cause)
    }

    #[inline(always)]
    fn move_to(&mut self, rest: &'a str) {
        // Most gaps are one space or none.
        let rest = rest.strip_prefix(' ').unwrap_or(rest);
        let is_plain = starts_with(rest, |byte| matches!(byte, b'0'..=b'z'));
        (self.rest, self.starts_line) =
            if is_plain { (rest, false) } else { past_blanks(rest, false) };
    }
}

/// The next thing to read in `rest`, and whether that starts a line.
fn past_blanks(mut rest: &str, mut starts_line: bool) -> (&str, bool) {
    while let Some(next) = rest.chars().next() {
        rest = match next {
            '#' | '/' | '-' | '`' | 'A' | 'a' | 'D' | 'd' if starts_line && is_title(rest) => {
                rest.trim_start_matches(|c| c != '\n')
            }
            '\x1b' => match strip_colour_code(rest) {
                Some(after) => after,
                None => break,
            },
            _ if next.is_whitespace()
                || matches!(next, '"' | '“' | '”' | '\u{200b}' | '\u{feff}') =>
            {
                starts_line |= next == '\n';
                &rest[next.len_utf8()..]
            }
            _ => break,
        };
    }
    (rest, starts_line)
}

/// A number as it was written, which has yet to be checked against its limits.
#[derive(Clone, Copy, Debug)]
pub struct Number<'a> {
    text: &'a str,
    /// The end of `text`, which starts with the number's `len` bytes.
    rest: &'a str,
    len: usize,
    /// `None` past 64 bits.
    value: Option<u64>,
}

impl Number<'_> {
    /// The value if it is in `range`, and otherwise an error that gives `rule` as the cause.
    #[inline]
    pub fn within(
        &self,
        range: RangeInclusive<u64>,
        rule: impl Display,
    ) -> Result<u64, ParseError> {
        self.value.filter(|value| range.contains(value)).ok_or_else(|| self.error(rule))
    }

    /// An error at this number: `cause`, and then the number as it was written.
    #[inline]
    pub fn error(&self, cause: impl Display) -> ParseError {
        error(self.text, self.rest, self.len, &cause)
    }
}

/// An error at `rest`, the end of `text`, that shows at most `len` bytes of its line. It takes no
/// cursor, so that a parser can keep that in registers.
#[cold]
fn error(text: &str, rest: &str, len: usize, cause: &dyn Display) -> ParseError {
    match rest.get(..len).unwrap_or(rest).lines().next() {
        Some(line) => found(&text[..text.len() - rest.len()], cause, line),
        None => {
            ParseError::after(text.trim_end(), format_args!("{cause}, found the end of the input"))
        }
    }
}

const SIGNS: [char; 4] = ['+', '-', '−', '–'];

/// A plain space is missing on purpose: `10 618` is two numbers.
const GROUP_MARKS: [char; 6] = [',', '_', '\'', '’', '\u{2009}', '\u{202f}'];

/// Tests the first byte, which is quicker than decoding a character.
fn starts_with(text: &str, test: impl Fn(&u8) -> bool) -> bool {
    text.as_bytes().first().is_some_and(test)
}

#[inline]
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

#[inline]
fn append_digits(value: Option<u64>, digits: &str) -> Option<u64> {
    digits
        .bytes()
        .try_fold(value?, |n, digit| n.checked_mul(10)?.checked_add((digit - b'0').into()))
}

/// What follows `word` at the start of `text`, unless `word` is only the start of a longer one.
fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, after) = text.split_at_checked(word.len())?;
    let runs_on =
        word.ends_with(char::is_alphabetic) && starts_with(after, u8::is_ascii_alphabetic);
    (start.eq_ignore_ascii_case(word) && !runs_on).then_some(after)
}

/// What follows the escape sequence that a terminal program colours its output with.
#[cold]
fn strip_colour_code(text: &str) -> Option<&str> {
    let settings = text.strip_prefix("\x1b[")?;
    settings.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix(['m', 'K'])
}

#[cold]
fn is_title(line: &str) -> bool {
    ["#", "//", "---", "```"].iter().any(|mark| line.starts_with(mark))
        || strip_word(line, "advent of code").is_some()
        || strip_word(line, "day")
            .is_some_and(|rest| starts_with(rest.trim_start(), u8::is_ascii_digit))
}
