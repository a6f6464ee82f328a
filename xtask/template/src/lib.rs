//! [Advent of Code 2015, day 1](https://adventofcode.com/2015/day/1).
//!
//! To solve a part, change its return type to that of the answer: anything that is `Display`, or a
//! `Result` of it. `aoc_common` also has `parse::ints`, `parse::sections`, `grid::Grid` and `param`.

use aoc_common::{ParseError, parse, text};
use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};

#[aoc_generator(day1)]
fn parse(input: &str) -> Result<Vec<String>, ParseError> {
    parse::lines(&text::clean(input)?, |line| line.parse())
}

#[aoc(day1, part1)]
fn part1(_lines: &[String]) -> aoc_common::Unsolved {
    aoc_common::Unsolved
}

#[aoc(day1, part2)]
fn part2(_lines: &[String]) -> aoc_common::Unsolved {
    aoc_common::Unsolved
}

aoc_lib! { year = 2015 }
