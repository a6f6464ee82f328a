//! The calendar of the event.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use aoc_output::UsageError;

/// A day that has, or will have, a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    year: u16,
    day: u8,
}

impl Date {
    pub fn new(year: u16, day: u8) -> Result<Self, UsageError> {
        let last = days_in(year);
        let refuse = |rule| Err(UsageError(format!("there is no day {year}/{day}: {rule}")));
        if !(2015..=9999).contains(&year) {
            refuse("expected a year of four digits, from 2015".to_owned())
        } else if !(1..=last).contains(&day) {
            refuse(format!("{year} has days 1 to {last}"))
        } else {
            Ok(Self { year, day })
        }
    }

    /// The puzzle that unlocks within six hours of `now`, and otherwise the latest one. Day 1 is at
    /// hand for as long as it is 30 November anywhere, since last year's last day is not.
    pub fn at_hand(now: Duration) -> Self {
        let within = |hours: u64| Self::latest(now + Duration::from_secs(hours * 3600));
        within(6).max(Self { day: 1, ..within(43) })
    }

    /// The last puzzle to have unlocked by `now`.
    pub fn latest(now: Duration) -> Self {
        let dates = (2015..=9999).flat_map(Self::all_of);
        dates.take_while(|date| date.unlock() <= now).last().unwrap_or(Self { year: 2015, day: 1 })
    }

    /// The days of `year`, if it has an event.
    pub fn all_of(year: u16) -> impl Iterator<Item = Self> {
        (1..).map_while(move |day| Self::new(year, day).ok())
    }

    pub fn year(self) -> u16 {
        self.year
    }

    pub fn day(self) -> u8 {
        self.day
    }

    /// The puzzle's page, for a browser.
    pub fn address(self) -> String {
        format!("https://adventofcode.com/{}/day/{}", self.year, self.day)
    }

    /// The parts that have an answer to compute. A year's last star is free.
    pub fn parts(self) -> std::ops::RangeInclusive<u8> {
        1..=if self.day == days_in(self.year) { 1 } else { 2 }
    }

    pub fn require_part(self, part: Option<u8>) -> Result<(), UsageError> {
        if part > self.parts().last() {
            return Err(UsageError(format!("{self} is the year's last day, so it has no part 2")));
        }
        Ok(())
    }

    /// 05:00 UTC on this day of December, since the Unix epoch.
    pub fn unlock(self) -> Duration {
        const JANUARY_TO_NOVEMBER: u64 = 334;
        let leap_days_through = |year: u64| year / 4 - year / 100 + year / 400;
        let year = u64::from(self.year);
        let days = 365 * (year - 1970) + leap_days_through(year) - leap_days_through(1969)
            + JANUARY_TO_NOVEMBER
            + u64::from(self.day - 1);
        Duration::from_secs((24 * days + 5) * 3600)
    }
}

fn days_in(year: u16) -> u8 {
    if year < 2025 { 25 } else { 12 }
}

impl FromStr for Date {
    type Err = UsageError;

    fn from_str(text: &str) -> Result<Self, UsageError> {
        let numbers = text.split_once('/').map(|(year, day)| (year.parse(), day.parse()));
        match numbers {
            Some((Ok(year), Ok(day))) => Self::new(year, day),
            _ => Err(UsageError(format!("expected a date such as 2018/9, found `{text}`"))),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.year, self.day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_unlock_at_five_utc_in_common_and_leap_years() {
        let unlock = |date: &str| date.parse::<Date>().unwrap().unlock().as_secs();
        assert_eq!(unlock("2015/1"), 1_448_946_000);
        assert_eq!(unlock("2024/25"), 1_735_102_800);
    }

    #[test]
    fn the_puzzle_at_hand_changes_six_hours_before_an_unlock() {
        let before = |date: &str, seconds| {
            let now = date.parse::<Date>().unwrap().unlock() - Duration::from_secs(seconds);
            Date::at_hand(now).to_string()
        };
        assert_eq!([before("2025/2", 21_600), before("2025/2", 21_601)], ["2025/2", "2025/1"]);
        assert_eq!(
            [before("2025/1", 43 * 3600 + 1), before("2026/1", 43 * 3600)],
            ["2024/25", "2026/1"]
        );
        assert_eq!([before("2026/1", 21_601), before("2026/1", 0)], ["2026/1", "2026/1"]);
    }

    #[test]
    fn years_from_2025_have_twelve_days() {
        for date in ["2014/1", "2024/0", "2024/26", "2025/13", "18/9", "2018/9/1", "9"] {
            assert!(date.parse::<Date>().is_err(), "{date}");
        }
        let parts = ["2024/12", "2024/25", "2025/12"].map(|d| d.parse::<Date>().unwrap().parts());
        assert_eq!(parts, [1..=2, 1..=1, 1..=1]);
    }
}
