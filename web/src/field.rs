//! Reads what was typed in one of the page's fields.

use std::fmt::Display;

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
    const SHOWN: usize = 40;
    let typed = String::from_utf8_lossy(typed);
    let typed = typed.trim();
    let refuse = |cause: &str| {
        let found = match typed.char_indices().nth(SHOWN) {
            _ if typed.is_empty() => "nothing".to_owned(),
            Some((cut, _)) => format!("`{}…`", &typed[..cut]),
            None => format!("`{typed}`"),
        };
        Refusal::new(field, format_args!("{cause}, found {found}"))
    };
    let value = plain(typed).or_else(|| scientific(typed));
    let value = value.ok_or_else(|| refuse("expected a whole number such as 25 or 1e3"))?;
    let fitted = T::try_from(value).ok().filter(|_| value < u64::MAX);
    fitted.ok_or_else(|| refuse("this is far over the limit"))
}

/// Digits, which may be in groups of three.
fn plain(typed: &str) -> Option<u64> {
    let mut groups = typed.split([',', '_', ' ']);
    let first = groups.next()?;
    let join = |number: u64, group: &str| {
        let thousands = (group.len() == 3 && first.len() <= 3).then_some(number)?;
        Some(thousands.saturating_mul(1000).saturating_add(digits(group)?))
    };
    groups.try_fold(digits(first)?, join)
}

fn scientific(typed: &str) -> Option<u64> {
    let (mantissa, exponent) = typed.split_once(['e', 'E'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    Some(digits(&[whole, fraction].concat())?.saturating_mul(10_u64.saturating_pow(zeros)))
}

/// Stops at `u64::MAX`.
fn digits(text: &str) -> Option<u64> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| text.parse().unwrap_or(u64::MAX))
}
