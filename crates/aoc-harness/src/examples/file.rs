//! Reads `examples.toml`. People type it, so a mistake must never just turn a check off.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};
use aoc_records::excerpt;
use toml_span::value::{Key, Table, ValueInner};
use toml_span::{ErrorKind, Span, Value};

use super::example::Example;
use crate::input;

/// The list of examples in `path`, unless the file is missing or has no such list.
pub fn read(path: &Path) -> Result<Option<Vec<Example>>> {
    let bytes = if path.symlink_metadata().is_ok() { input::read(path)? } else { Vec::new() };
    if bytes.trim_ascii().is_empty() {
        return Ok(None);
    }
    let text = aoc_common::text::decode(&bytes).with_context(|| input::name(path))?;
    File { path, text: &text }.examples()
}

struct File<'a> {
    path: &'a Path,
    text: &'a str,
}

const KEYS: [&str; 8] =
    ["input", "file", "part1", "part2", "params", "part1_params", "part2_params", "guessed"];

impl File<'_> {
    fn examples(&self) -> Result<Option<Vec<Example>>> {
        let document = toml_span::parse(self.text).map_err(|error| self.syntax_error(&error))?;
        let document = self.table(&document, "a table")?;
        match document.get("format") {
            Some(format) if format.as_integer() == Some(1) => {}
            Some(later) if later.as_integer() > Some(1) => {
                let mend = "install cargo-december again and run `cargo update`";
                bail!("{}; to read a later format, {mend}", self.expected("format 1", later));
            }
            Some(other) => return Err(self.expected("format 1", other)),
            None => return Err(self.error(0, "expected `format = 1`, found no format")),
        }
        self.allow_only(document, &["format", "example"])?;

        let Some(all) = document.get("example") else { return Ok(None) };
        let all = all.as_array().ok_or_else(|| self.expected("[[example]]", all))?;
        (1..).zip(all).map(|(number, example)| self.example(number, example).map(Some)).collect()
    }

    fn example(&self, number: usize, value: &Value) -> Result<Example> {
        let (table, start) = (self.table(value, "[[example]]")?, value.span.start);
        self.allow_only(table, &KEYS)?;
        let string = |value: &Value| {
            value.as_str().map(str::to_owned).ok_or_else(|| self.expected("a string", value))
        };
        let (input, file) = match (table.get("input"), table.get("file")) {
            (Some(input), None) => (string(input)?.into_bytes(), None),
            (None, Some(name)) => {
                let file = self.path.with_file_name(".").join(string(name)?);
                (input::read(&file).with_context(|| self.place(name.span.start))?, Some(file))
            }
            (Some(_), _) => return Err(self.error(start, "expected `input` or `file`, found both")),
            (None, _) => return Err(self.error(start, "expected `input` or `file`, found neither")),
        };

        let place = self.place(start);
        let mut example = Example { number, place, input, file, ..Example::default() };
        for (answer, key) in example.answers.0.iter_mut().zip(["part1", "part2"]) {
            *answer = table.get(key).map(|value| self.answer(value)).transpose()?;
        }
        example.params = self.params(table, "params")?;
        example.part_params =
            [self.params(table, "part1_params")?, self.params(table, "part2_params")?];
        if let Some(flag) = table.get("guessed") {
            example.guessed = flag.as_bool().ok_or_else(|| self.expected("true or false", flag))?;
        }
        Ok(example)
    }

    fn params(&self, example: &Table, key: &str) -> Result<Vec<(String, String)>> {
        let Some(params) = example.get(key) else { return Ok(Vec::new()) };
        let param = |(Key { name, span }, value): (&Key, &Value)| {
            // Every line after `[example.params]` belongs to that table.
            if ["part1", "part2"].contains(&&**name) && !example.contains_key(&**name) {
                let why = format!("expected a parameter, found `{name}`; move it above `{key}`");
                return Err(self.error(span.start, why));
            }
            Ok((name.to_string(), self.param(name, value)?))
        };
        let params = self.table(params, "a table, such as { width = 11 }")?;
        let mut params = Vec::from_iter(params);
        params.sort_by_key(|(key, _)| key.span.start);
        params.into_iter().map(param).collect()
    }

    fn answer(&self, value: &Value) -> Result<String> {
        match value.as_ref() {
            ValueInner::Integer(number) => Ok(number.to_string()),
            ValueInner::String(text) => Ok(text.to_string()),
            _ => Err(self.expected("an answer, as a whole number or a string", value)),
        }
    }

    fn param(&self, name: &str, value: &Value) -> Result<String> {
        let what = || format!("a number, a string or a boolean for {}", quote(name));
        match value.as_ref() {
            // Unlike `Display`, this keeps `2.0` from passing for a whole number.
            ValueInner::Float(number) => Ok(format!("{number:?}")),
            ValueInner::Boolean(flag) => Ok(flag.to_string()),
            _ => self.answer(value).map_err(|_| self.expected(what(), value)),
        }
    }

    fn table<'a, 'b>(&self, value: &'a Value<'b>, what: &str) -> Result<&'a Table<'b>> {
        value.as_table().ok_or_else(|| self.expected(what, value))
    }

    fn allow_only(&self, table: &Table, keys: &[&str]) -> Result<()> {
        let Some(key) = table.keys().find(|key| !keys.contains(&&*key.name)) else { return Ok(()) };
        let why = format!("expected one of {}, found {}", keys.join(", "), quote(&key.name));
        Err(self.error(key.span.start, why))
    }

    fn syntax_error(&self, error: &toml_span::Error) -> Error {
        let at = error.span.start;
        let line = self.text.lines().nth(self.line(at) - 1).unwrap_or_default().trim();
        let within = if line.is_empty() { String::new() } else { format!(", in {}", quote(line)) };
        let why = match error.kind {
            ErrorKind::UnterminatedString => "expected this string to be closed".to_owned(),
            ErrorKind::InvalidNumber => "expected a number; put a long answer in quotes".to_owned(),
            _ => excerpt(&error.to_string()),
        };
        self.error(at, format_args!("{why}{within}"))
    }

    fn expected(&self, what: impl Display, found: &Value) -> Error {
        let Span { start, end } = found.span;
        let written = self.text.get(start..end).and_then(|text| text.lines().next());
        let written = written.unwrap_or(found.as_ref().type_str());
        self.error(start, format_args!("expected {what}, found {}", quote(written)))
    }

    fn error(&self, at: usize, cause: impl Display) -> Error {
        anyhow!("{}: {cause}", self.place(at))
    }

    fn place(&self, at: usize) -> String {
        format!("{}: line {}", input::name(self.path), self.line(at))
    }

    fn line(&self, at: usize) -> usize {
        1 + self.text.bytes().take(at).filter(|&byte| byte == b'\n').count()
    }
}

fn quote(text: &str) -> String {
    format!("`{}`", excerpt(text))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn read_text(text: &str) -> Result<Vec<Example>> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("larger.txt"), "large\n")?;
        fs::write(folder.path().join("examples.toml"), text)?;
        read(&folder.path().join("examples.toml")).map(Option::unwrap_or_default)
    }

    #[test]
    fn format_1_stays_readable_however_it_was_saved() {
        let text = "format = 1\n\n[[example]]\ninput = '''\n  3 4 \n\n'''\npart1 = 18 # sum\n\
            part2 = \"3,4\"\n\n[[example]]\nfile = 'larger.txt'\npart2 = -7\n\
            params = { width = 1_100, odds = 2.0, wraps = true, name = 'a b' }\nguessed = true\n";
        for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let [first, second] = &read_text(&text).unwrap()[..] else { panic!("expected two") };
            assert_eq!((&*first.input, first.guessed), (&b"  3 4 \n\n"[..], false));
            assert_eq!([1, 2].map(|part| first.answers.answer(part)), [Some("18"), Some("3,4")]);
            assert_eq!((&*second.input, second.guessed), (&b"large\n"[..], true));
            assert_eq!([1, 2].map(|part| second.answers.answer(part)), [None, Some("-7")]);
            let values = Vec::from_iter(second.params.iter().map(|(_, value)| value));
            assert_eq!(values, ["1100", "2.0", "true", "a b"]);
            assert!(second.place.ends_with("examples.toml: line 11"));
        }
        assert!(read_text("\n").unwrap().is_empty());
    }

    #[test]
    fn every_form_of_toml_1_1_is_read() {
        let text = "format = 0x1\nexample = [{\n  input = ''''a''''',  # quotes\n  \"part1\" = +1_0,\n\
            part2 = \"\"\"\\x41\\u0042\\\n  \"\"\"\", params = { low = -9223372036854775808, big = 1e3 },\n}]";
        let [example] = &read_text(text).unwrap()[..] else { panic!("expected one") };
        assert_eq!(example.input, b"'a''");
        assert_eq!([1, 2].map(|part| example.answers.answer(part)), [Some("10"), Some("AB\"")]);
        let values = Vec::from_iter(example.params.iter().map(|(_, value)| value));
        assert_eq!(values, ["-9223372036854775808", "1000.0"]);
    }

    #[test]
    fn a_mistake_is_reported_with_its_line() {
        let example = |rest: &str| format!("format = 1\n[[example]]\ninput = 'a'\n{rest}");
        let long = "x".repeat(5000);
        for (text, error) in [
            ("format = 2".to_owned(), "line 1: expected format 1, found `2`"),
            ("[[example]]".to_owned(), "line 1: expected `format = 1`"),
            ("format = 1\n[[examples]]".to_owned(), "line 2: expected one of format, example"),
            ("format = 1\n[example]".to_owned(), "line 2: expected [[example]], found `[example]`"),
            (
                "format = 1\n[[example]]".to_owned(),
                "line 2: expected `input` or `file`, found neither",
            ),
            ("format = 1\n[[example]]\nfile = 'gone'".to_owned(), "line 3: cannot read"),
            (example("file = 'larger.txt'"), "line 2: expected `input` or `file`, found both"),
            (example("part_1 = 3"), "line 4: expected one of input, file, part1"),
            (example("part1 = 1.5"), "line 4: expected an answer"),
            (example("part1 = ABC"), "in `part1 = ABC`"),
            (example("part1 = 64664319691578099069"), "put a long answer in quotes"),
            (example("params = { size = [1] }"), "for `size`, found `[1]`"),
            (example("guessed = 1"), "line 4: expected true or false"),
            (example("[example.params]\npart1 = 3"), "line 5: expected a parameter, found `part1`"),
            (example("part1 = '''\nab\n\n"), "line 4: expected this string to be closed"),
            (example("part1 = \"\"\"\nab\n"), "line 4: expected this string to be closed"),
            (example(&format!("part1 = {long}")), "line 4: "),
            (example(&format!("{long} = 1")), "line 4: expected one of"),
            (example(&format!("guessed = '{long}'")), "line 4: expected true or false"),
        ] {
            let found = format!("{:#}", read_text(&text).unwrap_err());
            assert!(found.len() < 1000);
            assert!(found.contains("examples.toml: line ") && found.contains(error), "{found}");
        }
    }
}
