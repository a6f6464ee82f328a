//! Compares text from a page with the player's real input.

use super::input::Alphabet;

/// What a page may write to be easy to read, and what an input has in its place.
const SEPARATORS: &[(&str, &str)] = &[(",\n", ","), (" |\n", " | "), (" ", "\t")];

/// What the real input looks like.
pub struct Form {
    alphabet: Alphabet,
    /// Those of [`SEPARATORS`] that it calls for.
    separators: Vec<(&'static str, &'static str)>,
    pub has_lines: bool,
    has_blank_line: bool,
    has_indent: bool,
}

impl Form {
    /// `None` for a blank input.
    pub fn of(real_input: &str) -> Option<Self> {
        let lines = real_input.trim_start_matches('\u{feff}').lines().map(str::trim_end);
        let text = Vec::from_iter(lines).join("\n");
        let text = text.trim_matches('\n');
        let is_used = |(page, real): &(&str, &str)| !text.contains(page) && text.contains(real);
        (!text.is_empty()).then(|| Self {
            alphabet: Alphabet::of(text),
            separators: SEPARATORS.iter().copied().filter(is_used).collect(),
            has_lines: text.contains('\n'),
            has_blank_line: text.contains("\n\n"),
            has_indent: text.contains("\n "),
        })
    }

    /// `text` laid out as the real input is, or `None` if no layout would make it an input.
    pub fn fit(&self, text: &str) -> Option<String> {
        let text = self.lay_out(text);
        let text = self.without_pictures(&text);
        let fits = !text.trim().is_empty()
            && self.alphabet.covers(Alphabet::of(text))
            && (self.has_lines || !text.contains('\n'))
            && self.has_blank_line == text.contains("\n\n");
        fits.then(|| text.to_owned())
    }

    /// Whether `text` has most of the kinds of character that the real input has.
    pub fn is_like(&self, text: &str) -> bool {
        self.alphabet.is_like(Alphabet::of(text))
    }

    fn lay_out(&self, text: &str) -> String {
        let mut text = text.to_owned();
        if self.has_lines && !self.alphabet.has(b',') && !text.contains('\n') {
            text = text.replace(", ", "\n");
        }
        let opens_with_word = |rest: &str| rest.trim_start().starts_with(char::is_alphabetic);
        if self.has_lines && !self.alphabet.has(b' ') && !self.alphabet.has(b'\t') {
            // Spaces only indent the lines, or set a note apart from them.
            let lines = text.lines().map(|line| line.trim().split("  ").next().unwrap_or(line));
            text = Vec::from_iter(lines).join("\n");
        } else if self.has_lines
            && !self.has_indent
            && text.split("\n ").skip(1).any(opens_with_word)
        {
            // Long lines were wrapped, and may have been set apart by blank ones.
            text = Vec::from_iter(text.split("\n ").map(str::trim_start)).join(" ");
            text = if self.has_blank_line { text } else { text.replace("\n\n", "\n") };
        }
        self.separators.iter().fold(text, |text, (page, real)| text.replace(page, real))
    }

    /// A block may go on to show later states of its input, or to draw under its only line.
    fn without_pictures<'a>(&self, text: &'a str) -> &'a str {
        let first = match text.split_once('\n') {
            Some((line, rest)) if !self.has_lines => {
                let is_drawing = !self.alphabet.covers(Alphabet::of(rest));
                (is_drawing && self.is_like(line)).then_some(line)
            }
            _ => text.split_once("\n\n").filter(|_| !self.has_blank_line).map(|(state, _)| state),
        };
        first.unwrap_or(text)
    }
}
