//! Picks the integers out of a text.

use std::any::type_name;
use std::num::ParseIntError;
use std::ops::Range;
use std::str::FromStr;

use crate::ParseError;
use crate::text::found;

/// Every integer in `text`. One that does not fit in `T` is an error.
///
/// Anything but a digit ends an integer, so `10,100` and `1.5` each hold two. What a `-` just
/// before a digit means depends on what it follows:
///
/// | It follows | As in | Signed `T` | Unsigned `T` |
/// |---|---|---|---|
/// | a digit | `2-4`, `1518-11-01` | a hyphen | a hyphen |
/// | a letter | `room-123`, `X-3` | an error, as it could be either | a hyphen |
/// | anything else | `x=-3`, `-5--2` | a sign | an error |
///
/// ```
/// use aoc_common::parse::ints;
///
/// assert_eq!(ints::<i32>("x=-3..10, y=2-4")?, [-3, 10, 2, 4]);
/// assert_eq!(
///     ints::<u8>("7 -3").unwrap_err().to_string(),
///     "line 1, column 3: expected an integer that fits in u8, found `-3`"
/// );
/// # Ok::<(), aoc_common::ParseError>(())
/// ```
pub fn ints<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<Vec<T>, ParseError> {
    let mut values = Vec::new();
    let mut from = 0;
    while let Some(digits) = next_digits(text, from) {
        from = digits.end;
        values.push(value(text, digits)?);
    }
    Ok(values)
}

/// The integers in `text`, as [`ints`] reads them, of which there must be exactly `N`.
///
/// ```
/// use aoc_common::parse::int_array;
///
/// let [x, y, dx, dy]: [i64; 4] = int_array("p=10,100 v=-1,2")?;
/// assert_eq!((x + dx, y + dy), (9, 102));
/// assert!(int_array::<i64, 2>("1 2 3").is_err());
/// # Ok::<(), aoc_common::ParseError>(())
/// ```
#[inline]
pub fn int_array<T, const N: usize>(text: &str) -> Result<[T; N], ParseError>
where
    T: FromStr<Err = ParseIntError> + Copy + Default,
{
    let mut values = [T::default(); N];
    let mut from = 0;
    for slot in &mut values {
        let Some(digits) = next_digits(text, from) else { return Err(wrong_count(text, N)) };
        from = digits.end;
        *slot = value(text, digits)?;
    }
    match next_digits(text, from) {
        Some(_) => Err(wrong_count(text, N)),
        None => Ok(values),
    }
}

#[inline]
fn next_digits(text: &str, from: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let start = from + bytes[from..].iter().position(u8::is_ascii_digit)?;
    let count = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    Some(start..start + count)
}

#[inline]
fn value<T: FromStr>(text: &str, digits: Range<usize>) -> Result<T, ParseError> {
    let sign = match text.as_bytes()[..digits.start] {
        [.., b'0'..=b'9', b'-'] => 0,
        [.., b'a'..=b'z' | b'A'..=b'Z', b'-'] if "-1".parse::<T>().is_ok() => {
            return Err(sign_or_hyphen(text, digits.start - 1..digits.end));
        }
        [.., b'a'..=b'z' | b'A'..=b'Z', b'-'] => 0,
        [.., b'-'] => 1,
        // A typeset minus, which no type reads. It must not pass for a separator.
        [.., 0xe2, 0x88, 0x92] => '−'.len_utf8(),
        _ => 0,
    };
    let written = digits.start - sign..digits.end;
    text[written.clone()].parse().map_err(|_| misfit(text, written, type_name::<T>()))
}

#[cold]
fn misfit(text: &str, written: Range<usize>, kind: &str) -> ParseError {
    let cause = format_args!("expected an integer that fits in {kind}");
    found(&text[..written.start], cause, &text[written])
}

#[cold]
fn sign_or_hyphen(text: &str, written: Range<usize>) -> ParseError {
    let cause = "a `-` after a letter is unclear: for a hyphen use an unsigned type, and for a \
                 sign cut off the letter; expected a plain integer";
    found(&text[..written.start], cause, &text[written])
}

/// Points at the first integer too many, or at the end of a text that has too few.
#[cold]
fn wrong_count(text: &str, expected: usize) -> ParseError {
    let all = std::iter::successors(next_digits(text, 0), |last| next_digits(text, last.end));
    let at = all.clone().nth(expected).map_or(text.trim_end().len(), |extra| extra.start);
    let plural = if expected == 1 { "" } else { "s" };
    let cause = format!("expected {expected} integer{plural}, found {}", all.count());
    ParseError::after(&text[..at], cause)
}
