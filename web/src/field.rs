//! Reads what was typed in one of the page's fields.

use std::fmt::Display;

use aoc_common::parse::Cursor;
use serde::Serialize;

/// Why a job cannot start, and the field at fault.
#[derive(Serialize)]
pub struct Refusal {
    field: &'static str,
    cause: String,
}

impl Refusal {
    pub fn new(field: &'static str, cause: impl Display) -> Self {
        Self { field, cause: cause.to_string() }
    }
}

/// Reads a whole number, such as `71309`, `71,309` or `2.5e7`.
pub fn number<T: TryFrom<u64>>(field: &'static str, typed: &[u8]) -> Result<T, Refusal> {
    let typed = String::from_utf8_lossy(typed);
    let typed = typed.trim();
    let Some(value) = plain(typed).or_else(|| scientific(typed)) else {
        let found = if typed.is_empty() { "nothing".to_owned() } else { format!("`{typed}`") };
        let cause = format_args!("expected a whole number such as 25 or 1e3, found {found}");
        return Err(Refusal::new(field, cause));
    };
    let fitted = T::try_from(value).ok().filter(|_| value < u64::MAX);
    fitted.ok_or_else(|| Refusal::new(field, format_args!("`{typed}` is far over the limit")))
}

/// Stops at `u64::MAX`, as [`scientific`] does.
fn plain(typed: &str) -> Option<u64> {
    let mut cursor = Cursor::new(typed);
    let number = cursor.number("").ok()?;
    cursor.is_at_end().then(|| number.within(0..=u64::MAX, "").unwrap_or(u64::MAX))
}

fn scientific(typed: &str) -> Option<u64> {
    let (digits, exponent) = typed.split_once(['e', 'E'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    let digits: u64 = [whole, fraction].concat().parse().ok()?;
    Some(digits.saturating_mul(10_u64.saturating_pow(zeros)))
}
