//! Reads a number that a person gave as a setting.

use super::Cursor;

/// Reads all of `text` as a whole number that is not negative. Its digits may be grouped, and it
/// may end in a power of ten. `None` if it is anything else, or does not fit `T`.
///
/// ```
/// use aoc_common::parse::whole_number;
///
/// assert_eq!(whole_number("25_000_000"), Some(25_000_000_u32));
/// assert_eq!(whole_number("2.5e7"), Some(25_000_000_u32));
/// assert_eq!(whole_number::<u32>("2.55e1"), None);
/// ```
pub fn whole_number<T: TryFrom<u64>>(text: &str) -> Option<T> {
    read(&text.replace('_', ""))?.try_into().ok()
}

fn read(text: &str) -> Option<u64> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
    // `25.000` is 25 thousand in much of the world, so decimals need a power of ten.
    if digits == text && !decimals.is_empty() {
        return None;
    }
    let mut cursor =
        Cursor::new(if whole.is_empty() && !decimals.is_empty() { "0" } else { whole });
    let whole = cursor.number("").ok().filter(|_| cursor.is_at_end())?;
    let decimals = decimals.trim_end_matches('0');
    let mut number = whole.within(0..=u64::MAX, "").ok()?;
    for digit in decimals.chars() {
        number = number.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())?;
    }
    let zeros = exponent.parse::<i32>().ok()?.checked_sub(decimals.len().try_into().ok()?)?;
    let power = 10_u64.checked_pow(zeros.unsigned_abs())?;
    match zeros {
        0.. => number.checked_mul(power),
        _ => number.is_multiple_of(power).then_some(number / power),
    }
}
