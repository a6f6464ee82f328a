//! Times, for people.

use std::fmt;

/// Nanoseconds, shown to three digits in the unit that suits them.
#[derive(Clone, Copy, Debug)]
pub struct Nanos(pub f64);

impl fmt::Display for Nanos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, unit) = [(1.0, "ns"), (1e3, "µs"), (1e6, "ms")]
            .map(|(size, unit)| (self.0 / size, unit))
            .into_iter()
            .find(|(value, _)| *value < 999.5)
            .unwrap_or((self.0 / 1e9, "s"));
        let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
        write!(f, "{value:.decimals$} {unit}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_three_digits() {
        let shown = [4.0, 99.96, 999.6, 12_345.0, 2.5e9].map(|ns| Nanos(ns).to_string());
        assert_eq!(shown, ["4.00 ns", "100 ns", "1.00 µs", "12.3 µs", "2.50 s"]);
    }
}
