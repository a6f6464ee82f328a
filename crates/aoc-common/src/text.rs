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
    check_size(bytes.len())?;
    check_signature(bytes)?;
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
    check_size(text.len())?;
    // Ctrl-Z is the end-of-file mark of the Windows console.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    check_signature(text.as_bytes())?;
    let text = if text.contains('\r') {
        Cow::Owned(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
    } else {
        Cow::Borrowed(text)
    };

    let content = text.trim_start();
    if content.is_empty() {
        return Err(ParseError::on_line(1, "the input is empty"));
    }
    if let Some(cause) = site_reply(content) {
        let blank_lines = text[..text.len() - content.len()].matches('\n').count();
        return Err(ParseError::on_line(blank_lines + 1, cause));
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

fn check_size(bytes: usize) -> Result<(), ParseError> {
    if bytes > MAX_INPUT_BYTES {
        return Err(ParseError::on_line(1, "the input is over the limit of 16 MiB"));
    }
    Ok(())
}

/// Recognises, by their first bytes, files that end up where an input should be.
fn check_signature(bytes: &[u8]) -> Result<(), ParseError> {
    const SIGNATURES: [(&[u8], &str); 8] = [
        (b"\0GITCRYPT", "the file is still encrypted by git-crypt; run `git-crypt unlock`"),
        (b"version https://git-lfs", "this is a Git LFS pointer; run `git lfs pull`"),
        (b"\x1f\x8b", "the file is compressed with gzip; unpack it"),
        (b"PK\x03\x04", "this is a ZIP archive or an office document; save it as plain text"),
        (b"%PDF-", "this is a PDF document; save the input as plain text"),
        (b"{\\rtf", "this is rich text (RTF); save the input as plain text"),
        (b"\xff\xfe\0\0", "expected UTF-8 or UTF-16, found UTF-32"),
        (b"\0\0\xfe\xff", "expected UTF-8 or UTF-16, found UTF-32"),
    ];
    match SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        Some((_, cause)) => Err(ParseError::on_line(1, cause)),
        None => Ok(()),
    }
}

/// Recognises what a download saves when the site sends something other than the input.
fn site_reply(content: &str) -> Option<&'static str> {
    const LOGIN: &str = "this is the site's login message; fetch again with a valid token";
    const LOCKED: &str = "this is the site's message for a locked day; fetch again once it unlocks";
    const ERROR: &str = "this is a server's error message, not an input; fetch again";
    const PAGE: &str = "this is a web page, not an input; fetch again with a valid token";
    // Several puzzles' inputs start with `<`, so that alone proves nothing.
    const OPENINGS: [(&str, &str); 12] = [
        ("<!doctype", PAGE),
        ("<html", PAGE),
        ("<head", PAGE),
        ("<body", PAGE),
        ("<?xml", PAGE),
        ("<!-- ", PAGE),
        ("400 bad request", ERROR),
        ("404 not found", ERROR),
        ("500 internal server error", ERROR),
        ("502 bad gateway", ERROR),
        ("503 service", ERROR),
        ("internal server error", ERROR),
    ];
    const PHRASES: [(&str, &str); 2] =
        [("Puzzle inputs differ by user", LOGIN), ("before it unlocks", LOCKED)];

    let opens_with = |opening: &str| {
        let start = content.as_bytes().get(..opening.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(opening.as_bytes()))
    };
    // The site's messages are short, and a long input need not be searched for them.
    let mentions = |phrase: &str| content.len() < 1024 && content.contains(phrase);
    let found = PHRASES.iter().find(|(phrase, _)| mentions(phrase));
    found.or_else(|| OPENINGS.iter().find(|(opening, _)| opens_with(opening))).map(|found| found.1)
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
