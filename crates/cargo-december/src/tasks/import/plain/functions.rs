//! Finds a day's parts and its parser, and writes the lines that make solvers of them.
//!
//! It goes by the text, and only by functions that start a line. The compiler has the last word.

use itertools::Itertools;

use crate::tasks::import::read::regex;

/// A function that returns a value, and whose first parameter is not the name of a file.
const SIGNATURE: &str = r"(?mx) ^(?:pub\S*\ )? fn\ (?<name>\w+) (?<generics><[^(]*>)?
    \( (?<parameter>[^:{]*) :\  (?<takes>(?:[^:{]|::)+?) (?<more>,\s*\w+:\ [^{]*?)? ,?\s* \)
    \s* (?<gives>->[^{]*[^{\s])";
pub const MAIN: &str = r"(?ms)^(?:pub )?(?:async )?fn main\(.*?(?:^\}|\z)";

const TEXT: &str = r"^(&('\w+ )?(str|\[u8\])|String)$";
const LINES: &str = r"^&?(?:mut )?(?:Vec<|\[)(&str|String)[>\]]$";
const BOTH_PARTS: &str = "^(solve|solution|run)$";
const PARSER: &str = "^(parse|generator|read|process|prepare|load|get)(_input|_data)?$";

/// Starts the lines that are added to a day's file.
pub const HEADING: &str = "\n// The solvers that `run` calls.\n";

struct Function<'a> {
    name: &'a str,
    generics: &'a str,
    takes: &'a str,
    /// The arguments after the first, as `main` gives them.
    constants: String,
    gives: &'a str,
}

/// What people call a part.
pub fn name_of(part: u8) -> String {
    let (number, alone) = if part == 1 { ("1|one|a", "a|first") } else { ("2|two|b", "b|second") };
    let noun = "part|p|pt|star|puzzle|problem|task|solve|solution|answer";
    format!(r"(?:(?:[a-z]+\d*_|day_?\d+_?)?(?:{noun})_?(?:{number})|{alone})")
}

pub fn count_parts(source: &str) -> usize {
    (1..=2).filter(|&part| has_part(source, part)).count()
        + usize::from(source.contains("fn solve("))
}

/// The lines to add to `source`, and a part that they leave unsolved although it seems written.
pub fn wiring(source: &str, day: u8) -> (String, Option<u8>) {
    let source = regex(r"(?ms)^/\*.*?\*/").replace_all(source, "");
    let all = functions(&source);
    let named = |pattern: &str| all.iter().find(|function| regex(pattern).is_match(function.name));
    let mut solvers = Vec::new();
    let mut missing = None;
    for part in 1..=2 {
        match named(&format!("^{}$", name_of(part))) {
            Some(function) => solvers.push((format!("part{part}"), function)),
            None if has_part(&source, part) => missing = missing.or(Some(part)),
            None => {}
        }
    }
    if solvers.is_empty() {
        let pair = named(BOTH_PARTS).filter(|function| function.gives.contains("("));
        let Some(pair) = pair else { return (unsolved(day), Some(1)) };
        (solvers, missing) = (vec![("solve".into(), pair)], None);
    }

    let mut lines = Vec::from_iter(missing.map(unsolved_part));
    let parsed = solvers.iter().map(|(_, it)| it.takes).find(|takes| !regex(TEXT).is_match(takes));
    if let Some(parsed) = parsed {
        let parsers = all.iter().filter(|function| regex(TEXT).is_match(function.takes));
        let gives_it =
            |function: &Function| function.gives.contains(parsed.trim_start_matches('&'));
        let parser = parsers.filter(|it| regex(PARSER).is_match(it.name) || gives_it(it));
        match (parser.min_by_key(|it| it.name != "parse"), regex(LINES).captures(parsed)) {
            (Some(parser), _) => solvers.insert(0, ("parse".into(), parser)),
            (None, Some(line)) if source.contains("lines") => lines.push(format!(
                "fn parse(input: &str) -> Vec<{}> {{ input.lines().map(Into::into).collect() }}",
                &line[1]
            )),
            _ => {}
        }
    }
    if lines.is_empty() && solvers.iter().all(|(name, function)| function.serves_as(name, &source))
    {
        return (format!("{HEADING}aoc_harness::solvers!(day{day});\n"), None);
    }
    lines.extend(solvers.iter().map(|(name, function)| function.called_as(name)));
    (module(&lines, day), missing)
}

/// The lines for a day whose functions do not fit.
pub fn unsolved(day: u8) -> String {
    module(&[unsolved_part(1), unsolved_part(2)], day)
}

fn unsolved_part(part: u8) -> String {
    format!("fn part{part}(_input: &str) -> Option<String> {{ None }}")
}

/// In a module of their own, our names cannot clash with the player's.
fn module(functions: &[String], day: u8) -> String {
    let functions = functions.iter().map(|function| format!("    {function}\n")).join("");
    let call = format!("aoc_harness::solvers!(day{day});");
    format!("{HEADING}mod aoc_solvers {{\n    use super::*;\n\n{functions}\n    {call}\n}}\n")
}

fn has_part(source: &str, part: u8) -> bool {
    regex(&format!(r"(?m)^(pub\S* )?fn {}\b", name_of(part))).is_match(source)
}

fn functions(source: &str) -> Vec<Function<'_>> {
    let main = regex(MAIN).find(source).map_or("", |main| main.as_str());
    let signatures = regex(SIGNATURE);
    let functions = signatures.captures_iter(source).filter_map(|signature| {
        let text = |group| signature.name(group).map_or("", |found| found.as_str());
        let call = regex(&format!(r"\b{}\([^,]*((?:, [\dA-Z_]+|, true|, false)+)\)", text("name")));
        let constants =
            if text("more").is_empty() { "" } else { call.captures(main)?.get(1)?.as_str() };
        let [name, generics, takes, gives] = ["name", "generics", "takes", "gives"].map(text);
        let is_file = regex("path|file_?name|^file$").is_match(text("parameter"));
        (!is_file).then(|| Function { name, generics, takes, constants: constants.into(), gives })
    });
    functions.collect()
}

impl Function<'_> {
    /// Whether `solvers!` takes this function, and no other of `source`, for `name`.
    fn serves_as(&self, name: &str, source: &str) -> bool {
        let is_spelt_out = self.name == name.replace('1', "_one").replace('2', "_two");
        let is_named_so =
            self.name == name || is_spelt_out && !source.contains(&format!("fn {name}("));
        is_named_so && self.constants.is_empty()
    }

    fn called_as(&self, new: &str) -> String {
        let Self { name, generics, takes, constants, gives } = self;
        format!("fn {new}{generics}(input: {takes}) {gives} {{ super::{name}(input{constants}) }}")
    }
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
            assert_eq!(wiring(source, 3), (line, None), "{source}");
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
            let (lines, missing) = wiring(source, 3);
            assert!(lines.contains(expected) && missing.is_none(), "{lines}");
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
            let (lines, missing) = wiring(source, 3);
            assert!(lines.contains(&unsolved_part(part)) && missing == Some(part), "{lines}");
        }
    }
}
