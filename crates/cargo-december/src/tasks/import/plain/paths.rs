//! Reads the day and the year from a path.

use crate::tasks::import::read::regex;

/// Where a day's number stands. The first of these to match decides.
const DAY: [&str; 2] = [
    // A module, a binary or a crate for each day: `src/day3.rs`, `src/bin/d03.rs`, `day-03/`.
    r"(?i)(?:day|(?:\b|_)d)[-_ /]?(\d\d?)(?:\D|$)",
    // The fspoettel template, and any data: `src/bin/03.rs`, `data/examples/03-2.txt`, `input3.txt`.
    r"(?i)(?:^|/)(?:input|example|sample|test|puzzle|problem|dec|aoc)?[-_]*(\d\d?)(?:\D|$)",
];

/// Such as `2024`, `year2024` or `aoc24/`, but not a day's own `aoc24.rs`.
const YEAR: &str = r"(?i)(?:20|(?:\by|aoc[-_]?))(1[5-9]|[23]\d)([^\d.]|$)";

pub fn day_in(path: &str) -> Option<u8> {
    let path = regex(YEAR).replace_all(path, "$2");
    DAY.iter().find_map(|pattern| regex(pattern).captures(&path)?[1].parse().ok())
}

pub fn year_in(text: &str) -> Option<u16> {
    format!("20{}", &regex(YEAR).captures(text)?[1]).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_found_wherever_a_layout_has_it() {
        let paths = "src/day3.rs src/days/day_03/mod.rs src/bin/03.rs src/bin/d03/main.rs \
            day-03/src/part1.rs 03/src/main.rs 2024/03/input.txt aoc24/3.txt src/bin/2024_03.rs \
            data/examples/03-2.txt inputs/input03.txt day3/input1.txt src/y23/d3.rs";
        for path in paths.split(' ') {
            assert_eq!(day_in(path), Some(3), "{path}");
        }
        for path in ["src/vec2.rs", "src/grid3d.rs", "src/part1.rs", "src/md5.rs", "2024/lib.rs"] {
            assert_eq!(day_in(path), None, "{path}");
        }
    }

    #[test]
    fn a_year_has_four_digits_or_a_word_before_it() {
        for text in ["AdventOfCode2024", "aoc24-rust", "src/year2024/day03.rs", "y24/d1.rs"] {
            assert_eq!(year_in(text), Some(2024), "{text}");
        }
        for text in ["src/day24.rs", "src/aoc24.rs", "day20/input1.txt"] {
            assert_eq!(year_in(text), None, "{text}");
        }
    }
}
