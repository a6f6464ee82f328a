//! Reads a day of plain functions: its parts, its parser and the examples in its tests.
//!
//! It goes by the text, and only by functions that start a line. The compiler has the last word.

use std::{fmt::Display, path::PathBuf};

use aoc_solve::system::files::is_rust;
use itertools::Itertools;
use regex_lite::Captures;
use toml_edit::value;

use super::read::{capture, is_match, regex, text_of};

/// A function that takes something and returns something.
const SIGNATURE: &str = r"(?mx) ^(?:pub\S*\ )? fn\ (\w+) (?:<[^(]*>)?
    \( ( [^:{]* :\ ((?:[^:{]|::)+?) (?:,\s*(?:mut\ )?\w+:\ [^{]*?)? ) ,?\s* \)
    \s* ->\ ([^{]+?) \s* (?:where\b|\{)";
/// Each parameter, with the way in which it borrows.
const PARAMETER: &str = r":\s+(&mut |&|)";
/// The arguments at the end of a call that are constants, such as the size of a grid.
const CONSTANTS: &str =
    r"\((?:[^()]|\([^()]*\))*?((?:,\s*(?:[^,a-z()\s][^,a-z()]*|true|false))+),?\s*\)";
const NAME_OF_A_FILE: &str = r"\w*(path|file_?name)\w*: [^,)]*|\bfile: [^,)]*";
const READS_THE_INPUT: &str = r"(?x) \bINPUT\b | include_str!\([^)]*\)
    | [\w:]* read_to_string\([^)]*\) \s* (\? | \.unwrap\(\) | \.expect\([^)]*\))";

/// The types that the input is made into with no parser, and how.
const FORMS: [(&str, &str); 5] = [
    (r"^&('\w+ )?str$", ""),
    (r"^&?String$", ".to_owned()"),
    (r"^&\[u8\]$", ".as_bytes()"),
    (r"Lines(<'\w+>)?$|^impl Iterator<Item = &('\w+ )?str>", ".lines()"),
    (r"^&?(mut )?(Vec<|\[)(&str|String)[>\]]$", ".lines().map(Into::into).collect::<Vec<_>>()"),
];
const BOTH_PARTS: &str = "^(solve|solution|run)$";
const PARSER: &str = "^(parse|generator|read|process|prepare|load|get)(_input|_data)?";

/// Starts the lines that are added to a day's file.
const HEADING: &str = "\n// The solvers that `run` calls.\n";
const NO_FUNCTION: &str = "No function takes the input and returns the answer";
/// A wrapper that does only what `solvers!` would.
const ADDS_NOTHING: &str = r"= (input|super::parse\(&input\)(\.unwrap\(\))?); super::(part([12]|_one|_two)|solve)\(&?(mut )?parsed\)";
const SOLVER_IS_OFF: &str = r"\*/ (pub\S* )?fn (part(1|2|_one|_two)|solve)\(";
/// The first reason for which something was switched off, other than a file that it includes.
const CAUSE: &str = r"/\* (Line \d+: (?:[^c]|c[^o]).*?) \*/";

const STRING: &str = r##"(?s)(r#".*?"#|r"[^"]*"|"(?:\\.|[^"\\])*")"##;
/// A number or a string that is one side of the first `assert_eq!`.
const ANSWER: &str = r#"(?sx) assert_eq!\( (?: .*?, )?? \s* (?: Some\( | Ok\( )?
    ( -?\d[\d_]* | "[^"\\]*" ) (?: [iu]\w+ | \.\w+\(\) )? \)? \s* (?: , | \); )"#;

struct Function<'a> {
    name: &'a str,
    parameters: &'a str,
    /// The type of the first parameter.
    takes: &'a str,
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

/// `source`, with the lines that make solvers of its functions. Those get the input as the
/// expression `input` gives it.
pub fn with_solvers(source: &str, day: u8, input: &str) -> String {
    let source = take_the_input(source);
    let code = regex(r"(?ms)^/\*.*?\*/|^#\[cfg\(test\)\]\s*mod \w+ \{.*").replace_all(&source, "");
    let mut all = Vec::new();
    for signature in regex(SIGNATURE).captures_iter(&code) {
        let (_, [name, parameters, takes, gives]) = signature.extract();
        if !is_match(NAME_OF_A_FILE, parameters) {
            all.push(Function { name, parameters, takes, gives });
        }
    }
    let wrap = |new: &str, names: &str| {
        all.iter()
            .filter(|it| is_match(names, it.name))
            .find_map(|it| it.wrapper(new, input, &all, &code))
    };

    let mut lines = Vec::new();
    for part in (1..=2).filter(|&part| has_part(&code, part)) {
        let wrapper = wrap(&format!("part{part}"), &format!("^{}$", name_of(part)));
        lines.push(wrapper.unwrap_or(stand_in(part, NO_FUNCTION)));
    }
    if lines.is_empty() {
        lines.push(wrap("solve", BOTH_PARTS).unwrap_or(stand_in(1, NO_FUNCTION)));
    }
    if lines.iter().all(|line| is_match(ADDS_NOTHING, line)) {
        return format!("{source}{HEADING}aoc_harness::solvers!(day{day});\n");
    }
    source + &module(&lines, day)
}

/// Has each part that reads the input for itself take it as its parameter.
fn take_the_input(source: &str) -> String {
    let names = [1, 2].map(name_of).join("|");
    let part =
        format!(r"(?ms)^(?<start>(pub )?fn ({names}))\((|{NAME_OF_A_FILE})\)(?<rest> ->.*?^\}})");
    let edit = |part: &Captures| {
        let (old, rest) =
            (&part["rest"], regex(READS_THE_INPUT).replace_all(&part["rest"], "input"));
        if rest == old { part[0].into() } else { format!("{}(input: &str){rest}", &part["start"]) }
    };
    regex(&part).replace_all(source, edit).into()
}

impl Function<'_> {
    /// A function called `new` that takes the text, and calls this one as `code` does.
    fn wrapper(&self, new: &str, input: &str, all: &[Self], code: &str) -> Option<String> {
        let Self { name, parameters, gives, .. } = self;
        let call = format!(r"(?s)fn (?:main|run|solve)\(.*?\b{name}{CONSTANTS}");
        let constants = capture(&call, code).unwrap_or_default();
        let borrows =
            regex(PARAMETER).captures_iter(parameters).map(|it| it.extract().1).collect_vec();
        let count = borrows.len().checked_sub(constants.matches(',').count())?;

        let form = self.form().filter(|_| count == 1);
        let parsed = match self.parser(new, form.is_some(), all) {
            Some(parser @ Self { name, takes, gives, .. }) => {
                let borrow = if takes.starts_with('&') { "&" } else { "" };
                let unwrap =
                    if is_match(r"^[\w:]*(Result|Option)<", gives) { ".unwrap()" } else { "" };
                // nom also gives the rest of the text.
                let value = if gives.contains("IResult") { ".1" } else { "" };
                format!("super::{name}({borrow}{input}{}){unwrap}{value}", parser.form()?)
            }
            None => format!("{input}{}", form?),
        };
        // Several arguments are the fields of a tuple.
        let arguments = borrows[..count].iter().enumerate().map(|(field, [borrow])| match count {
            1 => format!("{borrow}parsed"),
            _ => format!("{borrow}parsed.{field}"),
        });
        Some(format!(
            "fn {new}(input: &str) -> {gives} {{ let mut parsed = {parsed}; super::{name}({}{constants}) }}",
            arguments.format(", ")
        ))
    }

    /// Which of `all` parses for this `part`. One that `has_form` may well do without.
    fn parser<'a>(&self, part: &str, has_form: bool, all: &'a [Self]) -> Option<&'a Self> {
        let own = format!("{PARSER}_?(p|part)?_?{}$", part.trim_start_matches("part"));
        let wanted = self.takes.trim_start_matches(['&', '[']).trim_end_matches(']');
        let fit = |it: &&Self| {
            [
                is_match(&own, it.name),
                is_match(&format!("{PARSER}$"), it.name),
                it.gives.contains(wanted),
            ]
        };
        let parsers = all.iter().filter(|it| it.form().is_some() && !it.parameters.contains(", "));
        parsers.max_by_key(fit).filter(|best| match fit(best) {
            [false, false, gives_it] => gives_it && !has_form,
            [.., gives_it] => !has_form || gives_it && self.takes.ends_with(['>', ']']),
        })
    }

    /// What turns the text into its first argument, if that needs no parser.
    fn form(&self) -> Option<&str> {
        Some(FORMS.iter().find(|(types, _)| is_match(types, self.takes))?.1)
    }
}

/// `source` has had an item switched off for an error in `line`. If the solvers are lost with that,
/// others take their place, which say `why` the day does not run.
pub fn give_up_if_due(source: String, line: usize, why: &str) -> String {
    if let Some((own, added)) = source.split_once(HEADING)
        && let Some(day) = capture(r"solvers!\(day(\d+)", added)
        && (line > own.lines().count() || is_match(SOLVER_IS_OFF, own))
        && added.matches("Err(concat!").count() < 2
    {
        let why = capture(CAUSE, own).unwrap_or(why);
        return own.to_owned() + &module(&[stand_in(1, why), stand_in(2, why)], day);
    }
    source
}

/// A part that fails, and says what to mend.
fn stand_in(part: u8, why: &str) -> String {
    let advice = format!("{why}. Have `part{part}` call your code, at the end of ");
    format!(
        "fn part{part}(_input: &str) -> std::result::Result<u8, &str> {{ Err(concat!({advice:?}, file!())) }}"
    )
}

/// In a module of their own, our names cannot clash with the player's.
fn module(functions: &[String], day: impl Display) -> String {
    let (lines, call) = (functions.join("\n    "), format!("aoc_harness::solvers!(day{day});"));
    format!("{HEADING}mod aoc_solvers {{\n    use super::*;\n\n    {lines}\n\n    {call}\n}}\n")
}

fn has_part(source: &str, part: u8) -> bool {
    is_match(&format!(r"(?m)^(pub\S* )?fn {}\b", name_of(part)), source)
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
    let test = source
        .split("#[test]")
        .skip(1)
        .flat_map(|rest| rest.split("\n}").next())
        .find(|test| is_match(&call, test))?;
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
    Some(unindent::unindent(litrs::StringLit::parse(string).ok()?.value()))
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
