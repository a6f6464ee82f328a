//! Compares text from a page with the player's real input.

use itertools::Itertools;
use regex_lite::Regex;

use super::input::Alphabet;
use crate::text::regex;

/// What the real input looks like.
#[derive(Clone, Default)]
pub struct Form {
    /// If it is not, any text fits, and none is like it.
    pub is_known: bool,
    pub has_lines: bool,
    has_blank_line: bool,
    alphabet: Alphabet,
    /// Whether each applies, what a page may write to be easy to read, and what this input has in
    /// its place.
    rewrites: Vec<(bool, &'static Regex, &'static str)>,
}

impl Form {
    pub fn of(real_input: &str) -> Self {
        let text = real_input.trim_start_matches('\u{feff}').lines().map(str::trim_end).join("\n");
        let text = text.trim_matches('\n');
        let has = |piece| text.contains(piece);
        let (has_lines, has_blank_line) = (has("\n"), has("\n\n"));
        let is_flush_left = has_lines && !has("\n ");
        let rewrites = vec![
            // Spaces only indent the lines, or set a note apart from them.
            (has_lines && !has(" ") && !has("\t"), regex!("(?m)^ +|  .*| $"), ""),
            // The lines were joined into one.
            (has_lines && !has(","), regex!(", "), "\n"),
            // Long lines were wrapped, and may have been set apart by blank ones.
            (is_flush_left && !has_blank_line, regex!("(\n +[[:alpha:]].*\n)\n"), "$1"),
            (is_flush_left, regex!("\n +([[:alpha:]])"), " $1"),
            // A line was broken after a separator.
            (has(",") && !has(",\n"), regex!(",\n"), ","),
            (has(" | ") && !has(" |\n"), regex!(r" \|\n"), " | "),
            (has("\t") && !has(" "), regex!(" "), "\t"),
        ];
        Self {
            is_known: !text.is_empty(),
            has_lines,
            has_blank_line,
            alphabet: Alphabet::of(text),
            rewrites,
        }
    }

    /// `text` laid out as the real input is, or `None` if no layout would make it an input.
    pub fn fit(&self, text: &str) -> Option<String> {
        let mut text = text.to_owned();
        if !self.is_known {
            return Some(text);
        }
        for &(applies, page, real) in &self.rewrites {
            if applies {
                text = page.replace_all(&text, real).into_owned();
            }
        }
        // A block may go on to draw under its only line, or to show later states of its input.
        let input = match text.split_once('\n') {
            Some((_, rest)) if !self.has_lines && self.alphabet.covers(rest) => return None,
            Some((line, _)) if !self.has_lines => self.is_like(line).then_some(line)?,
            _ if self.has_blank_line => text.contains("\n\n").then_some(&text)?,
            _ => text.split("\n\n").next()?,
        };
        (!input.trim().is_empty() && self.alphabet.covers(input)).then(|| input.to_owned())
    }

    /// Whether `text` has most of the kinds of character that the real input has.
    pub fn is_like(&self, text: &str) -> bool {
        self.is_known && self.alphabet.is_like(text)
    }
}
