//! Takes a day's examples from the player's tests. They are marked as guessed, because a test is
//! only read as text.

use std::path::PathBuf;

use toml_edit::{Value, value};

use super::functions::name_of;
use crate::tasks::import::read::{capture, is_match, text_of};

const STRING: &str = r##"(?s)(r#".*?"#|r"[^"]*"|"(?:\\.|[^"\\])*")"##;
/// A number or a string that is one side of the first `assert_eq!`.
const ANSWER: &str = r#"(?sx) assert_eq!\( (?: .*?, )?? \s* (?: Some\( | Ok\( )?
    ( -?\d[\d_]* | "[^"\\]*" ) (?: [iu]\w+ | \.\w+\(\) )? \)? \s* (?: , | \); )"#;

/// The text of a file of examples, for a day that has `source` and these `files` of examples.
pub fn file(source: &str, files: &[PathBuf]) -> Option<String> {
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
    files.iter().min_by_key(rank).map(text_of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_is_read_from_a_test_or_from_its_constant() {
        let source = r#"
            const EXAMPLE: &str = "\
                1 2\n3 4";
            #[test] fn one() { assert_eq!(part1(EXAMPLE), Some(1_000)); }
            #[test] fn two() { let input = "5"; assert_eq!("a,b".to_string(), part_2(input)); }"#;
        let examples: toml_edit::DocumentMut = file(source, &[]).unwrap().parse().unwrap();
        let found = [(0, "input"), (0, "part1"), (1, "input"), (1, "part2")]
            .map(|(index, key)| examples["example"][index][key].as_str().unwrap());
        assert_eq!(found, ["1 2\n3 4", "1000", "5", "a,b"]);
    }

    #[test]
    fn a_test_of_the_real_input_gives_no_example() {
        let source = r#"const INPUT: &str = include_str!("input.txt");
            #[test] fn real() { assert_eq!(part1(INPUT), 7); }"#;
        assert_eq!(file(source, &[]), None);
    }
}
