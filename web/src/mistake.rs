//! Names what a visitor gave in place of an input.
//!
//! The parsers' own errors suit a terminal, where the day is known and a token fetched the file.

use aoc_common::parse::Cursor;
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
    } else if ascii.contains("Please log in to get your puzzle input") {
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

/// How many numbers `ascii` has, unless it has anything else.
fn count_numbers(ascii: &str) -> Option<usize> {
    let unsigned = ascii.replace(['-', '+'], " ");
    let mut cursor = Cursor::new(&unsigned);
    let mut count = 0;
    while !cursor.is_at_end() {
        cursor.number("a number").ok()?;
        cursor.eat_any(&[",", ";"]);
        count += 1;
    }
    Some(count)
}
