//! Reads a day of plain functions: its parts, its parser and the examples in its tests.
//!
//! It goes by the text, and only by functions that start a line. The compiler has the last word.

use std::{fmt::Display, path::PathBuf};

use aoc_solve::files::is_rust;
use itertools::Itertools;
use toml_edit::value;

use super::read::{capture, is_match, regex, text_of};

/// A function that takes something and returns something.
const SIGNATURE: &str = r"(?mx) ^(?:pub\S*\ )? fn\ (\w+) (?:<[^(]*>)?
    \( ( [^:{]* :\ ((?:[^:{]|::)+?) (?:,\s*(?:mut\ )?\w+:\ [^{]*?)? ) ,?\s* \)
    \s* ->\ ([^{]+?) \s* (?:where\b|\{)";
/// Each parameter, with the way in which it borrows.
const PARAMETER: &str = r":\s+(&mut |&|)";
/// Up to the last call in the function that runs a day. An earlier one may be for the example.
const LAST_IN_MAIN: &str = r"fn (?:main|run|solve|day_?\d+)\(.*\n(?:[ \t].*\n|\r?\n)*[ \t].*";
/// The arguments at the end of a call that are constants, such as the size of a grid.
const CONSTANTS: &str =
    r"\((?:[^()]|\([^()]*\))*?((?:,\s*(?:[^,a-z()\s][^,a-z()]*|true|false))+),?\s*\)";
const NAME_OF_A_FILE: &str = r"(path|file_?name)\w*: |\bfile: ";
/// A part that takes nothing or the name of a file, up to where it reads the input for itself.
const READS_THE_INPUT: &str = r"(?mx) ^((?:pub\ )? fn\ (?:solve_)?part_?(?:0?[12]|one|two))
    \( (?:\w*(?:path|file)\w*:\ [^,)]*)? \) (\ ->.*\n (?:[\ \t].*\n|\r?\n)*? [\ \t].*?)
    (?: \bINPUT\b | include_str!\([^)]*\)
      | [\w:]* read_to_string\([^)]*\) \s* (?: \? | \.unwrap\(\) | \.expect\([^)]*\) ) )";

/// What people call each part.
const PARTS: [(u8, &str); 2] = [
    (
        1,
        r"(?:(?:(?:solve|solution|run|get|calc\w*|process|day_?\d+)_?)?(?:part|pt?|star|puzzle|problem|task|solve|solution|answer)_?(?:0?1|one|a)|a|first)",
    ),
    (
        2,
        r"(?:(?:(?:solve|solution|run|get|calc\w*|process|day_?\d+)_?)?(?:part|pt?|star|puzzle|problem|task|solve|solution|answer)_?(?:0?2|two|b)|b|second)",
    ),
];

/// The types that the input is made into with no parser, and how.
const FORMS: [(&str, &str); 5] = [
    (r"^&('\w+ )?str$", ""),
    (r"^&?String$", ".to_owned()"),
    (r"^&\[u8\]$", ".as_bytes()"),
    (r"Lines(<'\w+>)?$|^impl Iterator<Item = &('\w+ )?str>", ".lines()"),
    (r"^&?(mut )?(Vec<|\[)(&str|String)[>\]]$", ".lines().map(Into::into).collect::<Vec<_>>()"),
];
const BOTH_PARTS: &str = "(solve|solution|run)";
const PARSER: &str = "^(parse|generator|read|process|prepare|load|get)(_input|_data)?";

/// Starts the lines that are added to a day's file.
const HEADING: &str = "\n// The solvers that `run` calls.\n";
const NO_FUNCTION: &str = "No function takes the input and returns the answer";
/// A wrapper that does only what `solvers!` would.
const ADDS_NOTHING: &str = r"= (input|super::parse\(&input\)(\.unwrap\(\))?); super::(part([12]|_one|_two)|solve)\(&?(mut )?parsed\)";
const SOLVER_IS_OFF: &str = r"\*/ (pub\S* )?fn (part(1|2|_one|_two)|solve)\(";
/// The first reason for which a function was switched off, other than a file that it includes.
const CAUSE: &str = r"/\* (Line \d+: (?:[^c]|c[^o]).*?) \*/ (?:pub\S* )?fn ";

const STRING: &str = r##"(?s)(r#".*?"#|r"[^"]*"|"(?:\\.|[^"\\])*")"##;
/// A number or a string that is one side of the first `assert_eq!`.
const ANSWER: &str = r#"(?sx) assert_eq!\( (?: .*?, )?? \s* (?: Some\( | Ok\( | String::from\( )?
    ( -?\d[\d_]* | "[^"\\]*" ) (?: [iu]\w+ | \.\w+\(\) )? \)? \s* (?: , | \); )"#;

struct Function<'a> {
    name: &'a str,
    parameters: &'a str,
    /// The type of the first parameter.
    takes: &'a str,
    gives: &'a str,
}

/// Of a day's files, the one that ranks highest has its solution.
pub fn rank(source: &str) -> impl Ord + use<> {
    (
        PARTS.map(|(_, names)| has_function(source, names)),
        source.contains("fn solve("),
        source.len(),
    )
}

/// `source`, with the lines that make solvers of its functions. Those get the input as the
/// expression `input` gives it.
pub fn with_solvers(source: &str, day: u8, input: &str) -> String {
    let source = regex(READS_THE_INPUT).replace_all(source, "$1(input: &str)${2}input");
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
            .filter(|it| is_match(&format!("^{names}$"), it.name))
            .find_map(|it| it.wrapper(new, input, &all, &code))
    };

    let mut lines = Vec::new();
    for (part, names) in PARTS.into_iter().filter(|(_, names)| has_function(&code, names)) {
        let wrapper = wrap(&format!("part{part}"), names);
        lines.push(wrapper.unwrap_or(stand_in(part, NO_FUNCTION)));
    }
    if lines.is_empty() {
        lines.push(wrap("solve", BOTH_PARTS).unwrap_or(stand_in(1, NO_FUNCTION)));
    }
    if lines.iter().all(|line| is_match(ADDS_NOTHING, line)) {
        return format!("{source}{HEADING}aoc_harness::solvers!(day{day});\n");
    }
    source.into_owned() + &module(&lines, day)
}

impl Function<'_> {
    /// A function called `new` that takes the text, and calls this one as `code` does.
    fn wrapper(&self, new: &str, input: &str, all: &[Self], code: &str) -> Option<String> {
        let Self { name, parameters, gives, .. } = self;
        let call = format!(r"{LAST_IN_MAIN}\b{name}{CONSTANTS}");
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
                format!("super::{name}({borrow}{input}{}){unwrap}", parser.form()?)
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
        let parsers =
            || all.iter().filter(|it| it.form().is_some() && !it.parameters.contains(','));
        let named = |end: &str| parsers().find(|it| is_match(&format!("{PARSER}{end}$"), it.name));
        let by_name = named(&part.replace("part", "_?(p|part)?_?0?")).or(named(""));
        let gives_it = |it: &&Self| {
            it.gives.contains(self.takes.replace("mut ", "").trim_matches(['&', '[', ']']))
        };
        if has_form {
            by_name.filter(|it| gives_it(it) && self.takes.ends_with(['>', ']']))
        } else {
            by_name.or(parsers().filter(gives_it).exactly_one().ok())
        }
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
    let lines = functions.join("\n    ");
    format!(
        "{HEADING}mod aoc_solvers {{\n    use super::*;\n\n    {lines}\n\n    aoc_harness::solvers!(day{day});\n}}\n"
    )
}

fn has_function(source: &str, names: &str) -> bool {
    is_match(&format!(r"(?m)^(pub\S* )?fn {names}\b"), source)
}

/// The text of a file of examples, for a day that has `source` and these `files`. They are taken
/// from the player's tests, and marked as guessed, because a test is only read as text.
pub fn examples(source: &str, files: &[PathBuf]) -> String {
    let example = |(part, names)| {
        let mut tests = source.split("#[test]").skip(1).flat_map(|rest| rest.split("\n}").next());
        let from_the_call = format!(r"(?s)([^;]*\b{names}\([^)].*)");
        let test = tests.find(|test| is_match(&from_the_call, test))?;
        let answer =
            value(capture(ANSWER, capture(&from_the_call, test)?)?.replace(['_', '"'], ""));
        let input = value(written_out(test, source).or_else(|| in_a_file(test, files))?);
        Some(format!("\n[[example]]\ninput = {input}\npart{part} = {answer}\nguessed = true\n"))
    };
    format!("format = 1\n{}", PARTS.into_iter().filter_map(example).format(""))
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

    fn solvers(source: &str) -> String {
        with_solvers(source, 3, "input").split_once(HEADING).unwrap().1.into()
    }

    #[test]
    fn functions_that_fit_get_one_line() {
        for source in [
            "fn part1(input: &str) -> u8 {}\nfn part2(mut input: &str) -> u8 {}",
            "pub fn part_one(_: &str) -> Option<u8> {}\nfn solve(a: u8, b: u8) -> u8 {}",
            "fn parse(s: &str) -> Vec<(u8, u8)> {}\npub(crate) fn part1(all: &[(u8, u8)]) -> u8 {}",
            "fn parse(line: &str) -> Vec<&str> {}\nfn part1(input: &str) -> u8 {}",
            "fn solve(\n    input: &str,\n) -> (u8, u8) {}",
        ] {
            assert_eq!(solvers(source), "aoc_harness::solvers!(day3);\n", "{source}");
        }
    }

    #[test]
    fn others_are_called_by_ones_that_do() {
        for (source, expected) in [
            ("fn p1(s: &str) -> u8 {}", "input; super::p1(&parsed)"),
            ("fn part01(s: &str) -> u8 {}", "input; super::part01(&parsed)"),
            ("fn part1(lines: Lines) -> u8 {}", "input.lines(); super::part1(parsed)"),
            (
                "fn split(line: &str) -> Vec<String> {}\nfn part1(all: &[String]) -> u8 {}",
                "input.lines()",
            ),
            (
                "fn parse_input<'a>(s: &'a str) -> Result<Map<'a>> {}\nfn part1(map: &Map) -> u8 {}",
                "super::parse_input(&input).unwrap(); super::part1(&parsed)",
            ),
            (
                "fn parse(s: &str) -> A {}\nfn parse_p2(s: &str) -> A {}\nfn part2(a: A) -> u8 {}",
                "super::parse_p2(&input); super::part2(parsed)",
            ),
            (
                "fn parse(s: &str) -> (A, B) {}\nfn part1<T>(a: &T, b: &mut B) -> u8\nwhere\n T: X {}",
                "-> u8 { let mut parsed = super::parse(&input); super::part1(&parsed.0, &mut parsed.1)",
            ),
            (
                "fn parse(\n s: &str,\n tag: &str,\n) -> A {}\nfn read(s: &str) -> A {}\nfn part1(a: A) -> u8 {}",
                "super::read(&input)",
            ),
            (
                "fn part2(s: &str, size: u8, x: X) -> u8 {}\nfn main() {\n part2(EXAMPLE, 7, 1.0);\n part2(&f(1, 2), 71, 0.5..=9.0);\n}",
                "super::part2(&parsed, 71, 0.5..=9.0)",
            ),
        ] {
            assert!(solvers(source).contains(expected), "{}", solvers(source));
        }
    }

    #[test]
    fn a_part_that_reads_the_input_for_itself_is_given_it() {
        for (parameter, text) in [
            ("", "INPUT"),
            ("", r#"include_str!("../input")"#),
            ("path: &str", "std::fs::read_to_string(path)\n        .unwrap()"),
        ] {
            let part =
                |parameter, text| format!("fn part1({parameter}) -> u8 {{\n\n    f({text})\n}}\n");
            let edited = with_solvers(&part(parameter, text), 3, "input");
            assert!(edited.starts_with(&part("input: &str", "input")), "{edited}");
        }
    }

    #[test]
    fn a_part_that_cannot_be_called_says_so() {
        for (source, part) in [
            ("fn part1() -> u8 {\n    7\n}\nfn main() {\n    INPUT;\n}", 1),
            ("fn part1(path: &str) -> u8 {}", 1),
            ("fn rows(s: &str) -> A {}\nfn columns(s: &str) -> A {}\nfn part2(a: A) -> u8 {}", 2),
            ("fn part1(s: &str) -> u8 {}\nfn part2(s: &str) { println!() }", 2),
            ("fn part1(s: &str) -> u64 {}\nfn part2(left: &[u8], right: &[u8]) -> u8 {}", 2),
        ] {
            assert!(solvers(source).contains(&stand_in(part, NO_FUNCTION)), "{source}");
        }
    }

    #[test]
    fn a_day_is_given_up_only_once() {
        let source = with_solvers("struct Result;\nfn part1(s: &str) -> Result {}\n", 3, "input");
        let once = give_up_if_due(source, 5, "First");
        assert!(once.contains(&stand_in(2, "First")), "{once}");
        assert_eq!(give_up_if_due(once.clone(), 9, "Second"), once);
    }

    #[test]
    fn an_example_is_read_from_a_test_or_from_its_constant() {
        let source = r#"
            const EXAMPLE: &str = "\
                1 2\n3 4";
            #[test] fn other() { assert_eq!(f("3"), 5);
}
 fn main() { part1(input); }
            #[test] fn one() { assert_eq!(part1(EXAMPLE), Some(1_000)); }
            #[test] fn two() { let input = "5"; assert_eq!(f(input), 0); assert_eq!("a,b".to_string(), part_2(input)); }"#;
        let examples: toml_edit::DocumentMut = examples(source, &[]).parse().unwrap();
        let found = [(0, "input"), (0, "part1"), (1, "input"), (1, "part2")]
            .map(|(index, key)| examples["example"][index][key].as_str().unwrap());
        assert_eq!(found, ["1 2\n3 4", "1000", "5", "a,b"]);
    }

    #[test]
    fn a_test_of_the_real_input_gives_no_example() {
        let source = r#"const INPUT: &str = include_str!("input.txt");
            #[test] fn real() { assert_eq!(part1(INPUT), 7); }"#;
        assert_eq!(examples(source, &[]), "format = 1\n");
    }
}
