//! Reads a day of plain functions: its parts, its parser and the examples in its tests.
//!
//! It goes by the text, and only by functions that start a line. The compiler has the last word.

use std::path::PathBuf;

use aoc_solve::system::files::is_rust;
use toml_edit::{Value, value};

use super::read::{capture, is_match, regex, text_of};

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
const HEADING: &str = "\n// The solvers that `run` calls.\n";
/// The first reason for which something was switched off, other than a file that it includes.
const CAUSE: &str = r"/\* (Line \d+: (?:[^c]|c[^o]).*?) \*/";

const STRING: &str = r##"(?s)(r#".*?"#|r"[^"]*"|"(?:\\.|[^"\\])*")"##;
/// A number or a string that is one side of the first `assert_eq!`.
const ANSWER: &str = r#"(?sx) assert_eq!\( (?: .*?, )?? \s* (?: Some\( | Ok\( )?
    ( -?\d[\d_]* | "[^"\\]*" ) (?: [iu]\w+ | \.\w+\(\) )? \)? \s* (?: , | \); )"#;

struct Function<'a> {
    name: &'a str,
    generics: &'a str,
    takes: &'a str,
    /// The arguments after the first, as the player's own call gives them.
    constants: &'a str,
    gives: &'a str,
}

/// What people call a part.
fn name_of(part: u8) -> String {
    let (number, alone) = if part == 1 { ("1|one|a", "a|first") } else { ("2|two|b", "b|second") };
    let noun = "part|p|pt|star|puzzle|problem|task|solve|solution|answer";
    format!(r"(?:(?:[a-z]+\d*_|day_?\d+_?)?(?:{noun})_?(?:{number})|{alone})")
}

/// Of a day's files, the one that ranks highest has its solution.
pub fn rank(source: &str) -> impl Ord + use<> {
    (has_part(source, 1), has_part(source, 2), source.contains("fn solve("), source.len())
}

/// The lines to add to `source`, to make solvers of its functions.
pub fn wiring(source: &str, day: u8) -> String {
    let source = regex(r"(?ms)^/\*.*?\*/").replace_all(source, "");
    let all = functions(&source);
    let named = |pattern: &str| all.iter().find(|function| is_match(pattern, function.name));
    let (mut solvers, mut lines) = (Vec::new(), Vec::new());
    for part in 1..=2 {
        match named(&format!("^{}$", name_of(part))) {
            Some(function) => solvers.push((format!("part{part}"), function)),
            None if part == 1 || has_part(&source, part) => {
                lines.push(stand_in(part, "No function takes the input and returns the answer"));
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

    let fits = |it: &Function| is_match(KNOWN, it.name) && it.constants.is_empty();
    if lines.is_empty() && solvers.iter().all(|(_, function)| fits(function)) {
        return format!("{HEADING}aoc_harness::solvers!(day{day});\n");
    }
    for (new, Function { name, generics, takes, constants, gives }) in solvers {
        lines.push(format!(
            "fn {new}{generics}(input: {takes}) {gives} {{ super::{name}(input{constants}) }}"
        ));
    }
    module(&lines, day)
}

/// If an error's `line` is one of those that were added to `source`, gives the source with others in
/// their place, which say `why` the day does not run.
pub fn give_up(source: &str, line: usize, why: &str) -> Option<String> {
    let (own, added) = source.split_once(HEADING).filter(|(own, _)| line > own.lines().count())?;
    let day = capture(r"solvers!\(day(\d+)", added)?.parse().ok()?;
    let why = capture(CAUSE, own).unwrap_or(why);
    let stand_ins = [1, 2].map(|part| stand_in(part, why));
    Some(own.to_owned() + &module(&stand_ins, day))
}

/// A part that fails, and says what to mend.
fn stand_in(part: u8, why: &str) -> String {
    let advice = format!("{why}. Have `part{part}` call your code, at the end of ");
    format!(
        "fn part{part}(_input: &str) -> Result<u8, &str> {{ Err(concat!({advice:?}, file!())) }}"
    )
}

/// In a module of their own, our names cannot clash with the player's.
fn module(functions: &[String], day: u8) -> String {
    let (lines, call) = (functions.join("\n    "), format!("aoc_harness::solvers!(day{day});"));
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

/// The text of a file of examples, for a day that has `source` and these `files`. They are taken
/// from the player's tests, and marked as guessed, because a test is only read as text.
pub fn examples(source: &str, files: &[PathBuf]) -> Option<String> {
    let examples = String::from_iter((1..=2).filter_map(|part| example(source, files, part)));
    (!examples.is_empty()).then(|| format!("format = 1\n{examples}"))
}

/// From the first test that calls `part`.
fn example(source: &str, files: &[PathBuf], part: u8) -> Option<String> {
    let call = format!(r"\b{}\([^)]", name_of(part));
    let test = source.split("#[test]").skip(1).find(|test| is_match(&call, test))?;
    let answer = value(capture(ANSWER, test)?.replace(['_', '"'], ""));
    let input = value(written_out(test, source).or_else(|| in_a_file(test, files))?);
    Some(format!("\n[[example]]\ninput = {input}\npart{part} = {answer}\nguessed = true\n"))
}

/// The first string in `test`, or in the constant that it names, unless that is a file's name.
fn written_out(test: &str, source: &str) -> Option<String> {
    let name = capture(r"\b([A-Z][A-Z_\d]+)\b", test);
    let constant = name.and_then(|name| source.split_once(&format!("{name}: &")));
    let code = constant.map_or(test, |(_, rest)| rest);
    let string = capture(STRING, code)?;
    if is_match("include_|read|file", code.split_once(string)?.0) {
        return None;
    }
    // Rust escapes a string as TOML does.
    let toml = match capture(r##"(?s)^r#?"(.*)"#?$"##, string) {
        Some(raw) => format!("'''{raw}'''"),
        None => format!(r#"""{string}"""#),
    };
    Some(textwrap::dedent(toml.parse::<Value>().ok()?.as_str()?))
}

/// The file that `test` names, or that has the number which it gives to `read_file_part`. Failing
/// those, the one with the shortest name.
fn in_a_file(test: &str, files: &[PathBuf]) -> Option<String> {
    let suffix = capture(r"DAY,\s*(\d)", test).map(|number| format!("-{number}."));
    let rank = |file: &&PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_named = test.contains(&*name) || suffix.as_ref().is_some_and(|it| name.contains(it));
        (!is_named, name.len())
    };
    files.iter().filter(|file| !is_rust(file)).min_by_key(rank).map(text_of)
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
            assert!(lines.contains(expected) && !lines.contains("Err("), "{lines}");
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
            assert!(lines.contains(&format!("fn part{part}(_input")), "{lines}");
        }
    }

    #[test]
    fn an_example_is_read_from_a_test_or_from_its_constant() {
        let source = r#"
            const EXAMPLE: &str = "\
                1 2\n3 4";
            #[test] fn one() { assert_eq!(part1(EXAMPLE), Some(1_000)); }
            #[test] fn two() { let input = "5"; assert_eq!("a,b".to_string(), part_2(input)); }"#;
        let examples: toml_edit::DocumentMut = examples(source, &[]).unwrap().parse().unwrap();
        let found = [(0, "input"), (0, "part1"), (1, "input"), (1, "part2")]
            .map(|(index, key)| examples["example"][index][key].as_str().unwrap());
        assert_eq!(found, ["1 2\n3 4", "1000", "5", "a,b"]);
    }

    #[test]
    fn a_test_of_the_real_input_gives_no_example() {
        let source = r#"const INPUT: &str = include_str!("input.txt");
            #[test] fn real() { assert_eq!(part1(INPUT), 7); }"#;
        assert_eq!(examples(source, &[]), None);
    }
}
