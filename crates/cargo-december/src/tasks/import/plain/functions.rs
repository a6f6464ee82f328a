//! Finds a day's parts and its parser, and writes the lines that make solvers of them.
//!
//! It goes by the text, and only by functions that start a line. The compiler has the last word.

use std::path::Path;

use itertools::Itertools;

use crate::tasks::import::read::{capture, is_match, regex, text_of};

/// A function that takes something and returns something.
const SIGNATURE: &str = r"(?mx) ^(?:pub\S*\ )? fn\ (?<name>\w+) (?<generics><[^(]*>)?
    \( (?<parameter>[^:{]*) :\  (?<takes>(?:[^:{]|::)+?) (?<more>,\s*\w+:\ [^{]*?)? ,?\s* \)
    \s* (?<gives>->[^{]*[^{\s])";
const NAME_OF_A_FILE: &str = "path|file_?name|^file$";

const TEXT: &str = r"^(&('\w+ )?(str|\[u8\])|String)$";
const LINES: &str = r"^&?(?:mut )?(?:Vec<|\[)(&str|String)[>\]]$";
const BOTH_PARTS: &str = "^(solve|solution|run)$";
const PARSER: &str = "^(parse|generator|read|process|prepare|load|get)(_input|_data)?$";
/// The names that `solvers!` knows.
const KNOWN: &str = "^(parse|part[12]|part_one|part_two|solve)$";

/// Starts the lines that are added to a day's file.
pub const HEADING: &str = "\n// The solvers that `run` calls.\n";
/// Follows the name of a part for which no function fits.
pub const UNSOLVED: &str = "(_input: &str) -> Option<String> { None }";

struct Function<'a> {
    name: &'a str,
    generics: &'a str,
    takes: &'a str,
    /// The arguments after the first, as the player's own call gives them.
    constants: &'a str,
    gives: &'a str,
}

/// What people call a part.
pub fn name_of(part: u8) -> String {
    let (number, alone) = if part == 1 { ("1|one|a", "a|first") } else { ("2|two|b", "b|second") };
    let noun = "part|p|pt|star|puzzle|problem|task|solve|solution|answer";
    format!(r"(?:(?:[a-z]+\d*_|day_?\d+_?)?(?:{noun})_?(?:{number})|{alone})")
}

/// Of a day's files, the one that ranks highest has its solution.
pub fn rank(file: &Path) -> impl Ord + use<> {
    let source = text_of(file);
    let has = [1, 2].map(|part| has_part(&source, part));
    (has, source.contains("fn solve("), file.ends_with("main.rs"), source.len())
}

/// The lines to add to `source`.
pub fn wiring(source: &str, day: u8) -> String {
    let source = regex(r"(?ms)^/\*.*?\*/").replace_all(source, "");
    let all = functions(&source);
    let named = |pattern: &str| all.iter().find(|function| is_match(pattern, function.name));
    let (mut solvers, mut lines) = (Vec::new(), Vec::new());
    for part in 1..=2 {
        match named(&format!("^{}$", name_of(part))) {
            Some(function) => solvers.push((format!("part{part}"), function)),
            None if part == 1 || has_part(&source, part) => {
                lines.push(format!("fn part{part}{UNSOLVED}"));
            }
            None => {}
        }
    }
    if let Some(pair) = named(BOTH_PARTS).filter(|it| solvers.is_empty() && it.gives.contains('('))
    {
        solvers.push(("solve".into(), pair));
        lines.clear();
    }

    if let Some(parsed) = solvers.iter().map(|(_, it)| it.takes).find(|it| !is_match(TEXT, it)) {
        let gives_it = |it: &Function| it.gives.contains(parsed.trim_start_matches('&'));
        let parsers = all.iter().filter(|function| is_match(TEXT, function.takes));
        let parsers = parsers.filter(|it| is_match(PARSER, it.name) || gives_it(it));
        if let Some(parser) = parsers.min_by_key(|it| it.name != "parse") {
            solvers.insert(0, ("parse".into(), parser));
        } else if let Some(line) = capture(LINES, parsed) {
            lines.push(format!(
                "fn parse(input: &str) -> Vec<{line}> {{ input.lines().map(Into::into).collect() }}"
            ));
        }
    }

    let call = format!("aoc_harness::solvers!(day{day});");
    let fits = |it: &Function| is_match(KNOWN, it.name) && it.constants.is_empty();
    if lines.is_empty() && solvers.iter().all(|(_, function)| fits(function)) {
        return format!("{HEADING}{call}\n");
    }
    lines.extend(solvers.iter().map(
        |(new, Function { name, generics, takes, constants, gives })| {
            format!(
                "fn {new}{generics}(input: {takes}) {gives} {{ super::{name}(input{constants}) }}"
            )
        },
    ));
    // In a module of their own, our names cannot clash with the player's.
    let lines = lines.iter().join("\n    ");
    format!("{HEADING}mod aoc_solvers {{\n    use super::*;\n\n    {lines}\n\n    {call}\n}}\n")
}

fn has_part(source: &str, part: u8) -> bool {
    is_match(&format!(r"(?m)^(pub\S* )?fn {}\b", name_of(part)), source)
}

fn functions(source: &str) -> Vec<Function<'_>> {
    // A test may give other constants than the puzzle does.
    let code = source.split("#[cfg(test)]").next().unwrap_or_default();
    let signatures = regex(SIGNATURE);
    let functions = signatures.captures_iter(source).filter_map(|signature| {
        let [name, generics, parameter, takes, more, gives] =
            ["name", "generics", "parameter", "takes", "more", "gives"]
                .map(|group| signature.name(group).map_or("", |found| found.as_str()));
        let call = format!(r"(?s)fn main\(.*?\b{name}\([^,]*((?:, [\dA-Z_]+|, true|, false)+)\)");
        let constants = if more.is_empty() { "" } else { capture(&call, code)? };
        let function = Function { name, generics, takes, constants, gives };
        (!is_match(NAME_OF_A_FILE, parameter)).then_some(function)
    });
    functions.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_that_fit_get_one_line() {
        for source in [
            "fn part1(input: &str) -> u8 {}\nfn part2(mut input: &str) -> u8 {}",
            "pub fn part_one(_: &str) -> Option<u8> {}\nfn solve(a: u8, b: u8) -> u8 {}",
            "fn parse(s: &str) -> Vec<(u8, u8)> {}\npub(crate) fn part1(all: &[(u8, u8)]) -> u8 {}",
            "fn solve(\n    input: &str,\n) -> (u8, u8) {}",
        ] {
            let line = format!("{HEADING}aoc_harness::solvers!(day3);\n");
            assert_eq!(wiring(source, 3), line, "{source}");
        }
    }

    #[test]
    fn others_are_called_by_ones_that_do() {
        for (source, expected) in [
            ("fn p1(s: &str) -> u8 {}", "fn part1(input: &str) -> u8 { super::p1(input) }"),
            (
                "fn parse_input<'a>(s: &'a str) -> Map<'a> {}\nfn part1(map: &Map) -> u8 {}",
                "fn parse<'a>(input: &'a str) -> Map<'a> { super::parse_input(input) }",
            ),
            (
                "fn part2(s: &str, size: u8) -> u8 {}\nfn main() {\n    part2(&text, 71);\n}",
                "fn part2(input: &str) -> u8 { super::part2(input, 71) }",
            ),
            ("fn part1(lines: &[String]) -> u8 {}", "fn parse(input: &str) -> Vec<String> {"),
        ] {
            let lines = wiring(source, 3);
            assert!(lines.contains(expected) && !lines.contains(UNSOLVED), "{lines}");
        }
    }

    #[test]
    fn a_part_that_cannot_be_called_is_left_unsolved() {
        for (source, part) in [
            ("fn part1() -> u8 {}", 1),
            ("fn part1(path: &str) -> u8 {}", 1),
            ("fn part1(s: &str) -> u8 {}\nfn part2(s: &str) { println!() }", 2),
            ("fn part1(s: &str) -> u8 {}\nfn part2(left: &[u8], right: &[u8]) -> u8 {}", 2),
        ] {
            let lines = wiring(source, 3);
            assert!(lines.contains(&format!("fn part{part}{UNSOLVED}")), "{lines}");
        }
    }
}
