//! Turns a saved file into the text that the site sent, or says what the file is instead.
//!
//! Spaces, tabs and blank lines are left alone, because some puzzles draw with them.

use std::borrow::Cow;
use std::fmt::Display;

use crate::ParseError;

/// The largest input that is read or fetched: 16 MiB.
pub const MAX_INPUT_BYTES: usize = 16 << 20;

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark, then [`clean`]s the text.
pub fn decode(bytes: &[u8]) -> Result<String, ParseError> {
    check_start(bytes)?;
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => utf8(bytes)?,
    };
    clean(&text).map(Cow::into_owned)
}

/// Drops a byte-order mark, ends lines with `\n`, and refuses text that is no puzzle's input: an
/// empty file, one of the site's error messages, a web page or binary data.
///
/// Call it first in a generator, because `cargo aoc` passes the file on as it is.
pub fn clean(text: &str) -> Result<Cow<'_, str>, ParseError> {
    // Ctrl-Z is the end-of-file mark of the Windows console.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if text.trim_start().is_empty() {
        return Err(ParseError::on_line(1, "the input is empty"));
    }
    check_start(text.as_bytes())?;
    // One pass, which compiles to vectors, spares most inputs four searches. Both of the site's
    // messages have an `f`.
    if !text.bytes().fold(false, |any, byte| any | matches!(byte, b'\r' | b'\0' | b'f')) {
        return Ok(text.into());
    }

    let mut text = Cow::from(text);
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    // The messages are short, and a long input need not be searched for them.
    if let Some((_, cause)) =
        MESSAGES.iter().find(|(phrase, _)| text.len() < 1024 && text.contains(phrase))
    {
        return Err(ParseError::on_line(1, cause));
    }
    if let Some(at) = text.find('\0') {
        let cause = "expected text, found binary data (a NUL) or UTF-16 with no byte-order mark; \
                     save the input as UTF-8";
        return Err(ParseError::after(&text[..at], cause));
    }
    Ok(text)
}

/// `text` with its control characters spelt out, except for line ends, so that it is safe to show.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// An error just after `before`: `cause`, and then the start of the `text` that is at fault.
pub(crate) fn found(before: &str, cause: impl Display, text: &str) -> ParseError {
    const SHOWN: usize = 40;
    let text = text.trim_end();
    let shown = printable(&String::from_iter(text.chars().take(SHOWN)));
    let cut = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    ParseError::after(before, format_args!("{cause}, found `{shown}{cut}`"))
}

/// What a download saves when the site refuses it.
const MESSAGES: [(&str, &str); 2] = [
    (
        "Puzzle inputs differ by user",
        "this is the site's login message; fetch again with a valid token",
    ),
    (
        "before it unlocks",
        "this is the site's message for a locked day; fetch again once it unlocks",
    ),
];

/// Refuses a file by its size, or by first bytes that show it to be something other than an input.
fn check_start(bytes: &[u8]) -> Result<(), ParseError> {
    const ERROR: &str = "this is a server's error message, not an input; fetch again";
    const PAGE: &str = "this is a web page, not an input; fetch again with a valid token";
    const UTF_32: &str = "expected UTF-8 or UTF-16, found UTF-32";
    const OPENINGS: [(&[u8], &str); 20] = [
        (b"\0GITCRYPT", "the file is still encrypted by git-crypt; run `git-crypt unlock`"),
        (b"version https://git-lfs", "this is a Git LFS pointer; run `git lfs pull`"),
        (b"\x1f\x8b", "the file is compressed with gzip; unpack it"),
        (b"PK\x03\x04", "this is a ZIP archive or an office document; save it as plain text"),
        (b"%PDF-", "this is a PDF document; save the input as plain text"),
        (b"{\\rtf", "this is rich text (RTF); save the input as plain text"),
        (b"\xff\xfe\0\0", UTF_32),
        (b"\0\0\xfe\xff", UTF_32),
        // Several puzzles' inputs start with `<`, so that alone proves nothing.
        (b"<!doctype", PAGE),
        (b"<html", PAGE),
        (b"<head", PAGE),
        (b"<body", PAGE),
        (b"<?xml", PAGE),
        (b"<!-- ", PAGE),
        (b"400 bad request", ERROR),
        (b"404 not found", ERROR),
        (b"500 internal server error", ERROR),
        (b"502 bad gateway", ERROR),
        (b"503 service", ERROR),
        (b"internal server error", ERROR),
    ];

    if bytes.len() > MAX_INPUT_BYTES {
        return Err(ParseError::on_line(1, "the input is over the limit of 16 MiB"));
    }
    let content = bytes.trim_ascii_start();
    let first = content.first().map_or(0, |byte| byte | 0x20);
    let opens = |opening: &[u8]| opening[0] | 0x20 == first && opens_with(content, opening);
    let Some(index) = (0..OPENINGS.len()).find(|&index| opens(OPENINGS[index].0)) else {
        return Ok(());
    };
    let blanks = &bytes[..bytes.len() - content.len()];
    Err(ParseError::on_line(blanks.split(|&byte| byte == b'\n').count(), OPENINGS[index].1))
}

/// Kept apart, so that the loop over the openings compiles to one jump on the first byte.
#[inline(never)]
fn opens_with(bytes: &[u8], opening: &[u8]) -> bool {
    bytes.get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening))
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
        let (before, rest) = bytes.split_at(error.valid_up_to());
        let cause = format!(
            "expected UTF-8, or UTF-16 with a byte-order mark, found the byte {:#04x}",
            rest[0]
        );
        ParseError::after(&String::from_utf8_lossy(before), cause)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>, ParseError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match character {
            Ok(character) => text.push(character),
            Err(error) => {
                let found = error.unpaired_surrogate();
                let cause = format!("expected UTF-16 text, found the lone surrogate {found:#x}");
                return Err(ParseError::after(&text, cause));
            }
        }
    }
    if !odd_byte.is_empty() {
        return Err(ParseError::after(&text, "the UTF-16 text stops halfway through a character"));
    }
    Ok(Cow::Owned(text))
}
