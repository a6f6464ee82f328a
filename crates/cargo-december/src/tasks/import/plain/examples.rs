//! Takes a day's examples from the player's tests. They are marked as guessed, because a test is
//! only read as text.

use std::path::PathBuf;

use toml_edit::value;

use super::functions::name_of;
use crate::tasks::import::read::{regex, text_of};

const STRING: &str = r##"(?s)r#".*?"#|r"[^"]*"|"(?:\\.|[^"\\])*""##;
const ANSWER: &str = r#"(?x) (?: assert_eq!\( | , ) \s* (?: Some\( | Ok\( )?
    (?: (?<number>-?\d[\d_]*) (?:[iu]\w+)? | "(?<text>[^"\\]*)" (?:\.\w+\(\))? ) \)? \s* [,)] "#;

/// The text of a file of examples, for a day that has `source` and these `files` of examples.
pub fn file(source: &str, files: &[PathBuf]) -> Option<String> {
    let examples = String::from_iter((1..=2).filter_map(|part| example(source, files, part)));
    (!examples.is_empty()).then(|| format!("format = 1\n{examples}"))
}

/// From the first test that calls `part`.
fn example(source: &str, files: &[PathBuf], part: u8) -> Option<String> {
    let call = regex(&format!(r"\b{}\([^)]", name_of(part)));
    let test = source.split("#[test]").skip(1).find(|test| call.is_match(test))?;
    let assertion = &test[test.find("assert_eq!")?..];
    let answer = regex(ANSWER).captures(assertion)?;
    let answer = match answer.name("number") {
        Some(number) => number.as_str().replace('_', ""),
        None => answer["text"].into(),
    };
    let input = written_out(test, source).or_else(|| in_a_file(test, files))?;
    let [input, answer] = [input, answer].map(value);
    Some(format!("\n[[example]]\ninput = {input}\npart{part} = {answer}\nguessed = true\n"))
}

/// The first string in `test`, or in the constant that it names, unless that is a file's name.
fn written_out(test: &str, source: &str) -> Option<String> {
    let names = regex(r"\b[A-Z][A-Z_\d]+\b");
    let constant =
        names.find_iter(test).find_map(|name| source.find(&format!("{}: &", name.as_str())));
    let code = constant.map_or(test, |start| &source[start..]);
    let string = regex(STRING).find(code)?;
    if regex(r"include_|read|file").is_match(&code[..string.start()]) {
        return None;
    }
    let text = syn::parse_str::<syn::LitStr>(string.as_str()).ok()?.value();
    Some(textwrap::dedent(text.trim_start_matches('\n')))
}

/// The file that `test` names, or that has the number which it gives to `read_file_part`.
fn in_a_file(test: &str, files: &[PathBuf]) -> Option<String> {
    let is_named = |file: &&PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let number = regex(r"DAY,\s*(\d)").captures(test);
        test.contains(&*name) || number.is_some_and(|it| name.contains(&format!("-{}.", &it[1])))
    };
    files
        .iter()
        .find(is_named)
        .or(files.iter().min_by_key(|file| file.as_os_str().len()))
        .map(text_of)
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
