//! Names what a visitor gave in place of an input.
//!
//! The parsers' own errors suit a terminal, where the day is known and a token fetched the file.

use aoc_common::text;

/// What `bytes` are, if that is plain. Only ask about bytes that no puzzle's parser takes.
pub fn name(bytes: &[u8]) -> Option<String> {
    const PICTURES: [&[u8]; 3] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8"];
    // The ASCII is enough to tell, and this finds it in UTF-16 too.
    let ascii = bytes.iter().filter(|byte| matches!(byte, 1..=0x7f));
    let ascii = String::from_iter(ascii.copied().map(char::from));

    if PICTURES.iter().any(|signature| bytes.starts_with(signature)) {
        Some("a picture".into())
    } else if is_markup(&ascii) {
        Some("a web page".into())
    } else if is_address(&ascii) {
        Some("the address of a page or a file".into())
    } else if ascii.contains("--- Day ") {
        Some("the web page that describes a puzzle".into())
    } else if ascii.contains("Puzzle inputs differ by user") {
        Some("Advent of Code's request to log in".into())
    } else {
        // Two numbers may be meant as a game, and then the parser says what is wrong with them.
        let count = count_numbers(&ascii).filter(|&count| count > 2)?;
        Some(format!("a list of {count} numbers"))
    }
}

/// Several puzzles' inputs start with `<`, so that alone proves nothing.
fn is_markup(ascii: &str) -> bool {
    ascii.trim_start().starts_with('<') && (ascii.contains("</") || text::clean(ascii).is_err())
}

fn is_address(ascii: &str) -> bool {
    ["http://", "https://", "file://"].iter().any(|scheme| ascii.trim_start().starts_with(scheme))
}

/// How many numbers `ascii` has, whatever is between them, unless it has a word.
fn count_numbers(ascii: &str) -> Option<usize> {
    let has_word = ascii.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    let pieces = ascii.split(|character| !matches!(character, '0'..='9' | '.'));
    (!has_word).then(|| pieces.filter(|piece| piece.contains(char::is_numeric)).count())
}
