//! Small helpers for text that someone else wrote.

use itertools::Itertools;

/// Takes the place of each character that a terminal would obey and not show.
pub const UNPRINTABLE: &str = "\u{fffd}";

/// Replaces controls, Unicode's own line breaks, and marks that set the direction of text.
/// Line feeds and tabs stay.
pub fn printable(text: &str) -> String {
    let is_unprintable = |character| match character {
        '\n' | '\t' => false,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' => true,
        '\u{2066}'..='\u{206f}' => true,
        _ => char::is_control(character),
    };
    text.replace(is_unprintable, UNPRINTABLE)
}

/// Printable words with single spaces between them.
pub fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().join(" "))
}

/// A regular expression that is compiled on first use.
macro_rules! regex {
    ($pattern:literal) => {{
        use {regex_lite::Regex, std::sync::OnceLock};
        static REGEX: OnceLock<Regex> = OnceLock::new();
        REGEX.get_or_init(|| Regex::new($pattern).expect("the pattern is valid"))
    }};
}
pub(crate) use regex;

/// What the first group of `pattern` matches in `text`.
pub fn capture<'a>(pattern: &regex_lite::Regex, text: &'a str) -> Option<&'a str> {
    Some(pattern.captures(text)?.get(1)?.as_str())
}
