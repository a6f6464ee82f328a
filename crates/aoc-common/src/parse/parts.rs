//! Splits a text into lines or sections, and keeps the positions in errors true.

use std::fmt::Display;
use std::iter;

use crate::ParseError;

/// What `parse` makes of each line. An error gets its line's number, as in [`within`].
///
/// Empty lines at the end are left out. Any others, and all spaces, reach `parse`.
///
/// ```
/// use aoc_common::parse::lines;
///
/// let link = |line: &'static str| line.split_once('-').ok_or("expected a `-`");
/// assert_eq!(lines("a-b\nb-c\n", link)?, [("a", "b"), ("b", "c")]);
/// assert_eq!(lines("a-b\nbc\n", link).unwrap_err().to_string(), "line 2: expected a `-`");
/// # Ok::<(), aoc_common::ParseError>(())
/// ```
pub fn lines<'a, T, E: Display>(
    text: &'a str,
    mut parse: impl FnMut(&'a str) -> Result<T, E>,
) -> Result<Vec<T>, ParseError> {
    let mut values = Vec::new();
    for line in text.trim_end_matches(['\r', '\n']).lines() {
        values.push(within(text, line, &mut parse)?);
    }
    Ok(values)
}

/// The runs of lines that blank lines separate, each without its last line end.
///
/// A line of only spaces is blank. Other lines keep their spaces, and no section is empty.
///
/// ```
/// let sections: Vec<_> = aoc_common::parse::sections("1\n2\n\n  3\n").collect();
/// assert_eq!(sections, ["1\n2", "  3"]);
/// ```
pub fn sections(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    iter::from_fn(move || {
        let content = rest.bytes().position(|byte| !byte.is_ascii_whitespace())?;
        let start = rest.as_bytes()[..content].iter().rposition(|&byte| byte == b'\n');
        let section = &rest[start.map_or(0, |line_end| line_end + 1)..];
        let end = before_blank_line(section.as_bytes());
        rest = &section[end..];
        Some(section[..end].trim_end_matches(['\r', '\n']))
    })
}

/// Where the first line end that a blank line follows is, or else the end of `text`.
fn before_blank_line(text: &[u8]) -> usize {
    let mut from = 0;
    // Few lines start with a space, so this seldom stops where there is no blank line.
    while let Some(at) =
        text[from..].windows(2).position(|two| (two[0] == b'\n') & (two[1] <= b' '))
    {
        from += at + 1;
        if text[from..].iter().take_while(|&&byte| byte != b'\n').all(u8::is_ascii_whitespace) {
            return from - 1;
        }
    }
    text.len()
}

/// The [`sections`] of `text`, of which there must be exactly `N`.
///
/// ```
/// let [map, moves] = aoc_common::parse::section_array("#.#\n...\n\n<^>\n")?;
/// assert_eq!((map, moves), ("#.#\n...", "<^>"));
/// # Ok::<(), aoc_common::ParseError>(())
/// ```
pub fn section_array<const N: usize>(text: &str) -> Result<[&str; N], ParseError> {
    Vec::from_iter(sections(text)).try_into().map_err(|all: Vec<&str>| {
        let before = all.get(N).map_or(text.trim_end(), |extra| before(text, extra));
        let plural = if N == 1 { "" } else { "s" };
        let cause =
            format!("expected {N} section{plural} between blank lines, found {}", all.len());
        ParseError::after(before, cause)
    })
}

/// What `parse` makes of `part`, which is a slice of `text` such as a section or half a line.
///
/// The line and column of a [`ParseError`] are counted again from the start of `text`, even if
/// another error wraps it. Any other error is put on the line where `part` starts.
///
/// ```
/// use aoc_common::parse;
///
/// let text = "seeds: 1 2\n\n3 4\n5 600\n";
/// let [_, table] = parse::section_array(text)?;
/// let rows = parse::within(text, table, |table| parse::lines(table, parse::ints::<u8>));
/// assert!(rows.unwrap_err().to_string().starts_with("line 4, column 3: "));
/// # Ok::<(), aoc_common::ParseError>(())
/// ```
#[inline]
pub fn within<'a, T, E: Display>(
    text: &str,
    part: &'a str,
    parse: impl FnOnce(&'a str) -> Result<T, E>,
) -> Result<T, ParseError> {
    parse(part).map_err(|error| ParseError::within(before(text, part), part, &error))
}

/// All of `text` that precedes `part`, or nothing if `part` is not a slice of it.
#[cold]
fn before<'a>(text: &'a str, part: &str) -> &'a str {
    let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    text.get(..offset).unwrap_or_default()
}
