//! Reads `examples.toml`. People type it, so a mistake must never just turn a check off.

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use aoc_records::excerpt;
use toml_span::value::{Table, ValueInner};
use toml_span::{ErrorKind, Span, Value};

use super::example::Example;
use crate::expected::Expected;
use crate::input;

/// The list of examples in `path`, unless the file is missing or has no such list.
pub fn read(path: &Path) -> Result<Option<Vec<Example>>> {
    let bytes = if path.symlink_metadata().is_ok() { input::read(path)? } else { Vec::new() };
    if bytes.trim_ascii().is_empty() {
        return Ok(None);
    }
    let text = aoc_common::text::decode(&bytes).with_context(|| input::name(path))?;
    File { path, text }.examples()
}

struct File<'a> {
    path: &'a Path,
    text: String,
}

const KEYS: &str = "input, file, part1, part2, params, part1_params, part2_params, guessed";

impl File<'_> {
    fn examples(&self) -> Result<Option<Vec<Example>>> {
        let document = toml_span::parse(&self.text).map_err(|error| self.syntax_error(error))?;
        let Some(format) = document.pointer("/format") else {
            bail!("{}: expected `format = 1`, found no format", self.place(Span::default()));
        };
        let mend = "; to read a later format, install cargo-december again and run `cargo update`";
        let mend = if format.as_integer() > Some(1) { mend } else { "" };
        ensure!(format.as_integer() == Some(1), "{}{mend}", self.expected("format 1", format));

        let document = self.table(&document, "format, example")?;
        let Some(all) = document.get("example") else { return Ok(None) };
        let all = all.as_array().ok_or_else(|| self.expected("[[example]]", all))?;
        (1..).zip(all).map(|(number, example)| self.example(number, example).map(Some)).collect()
    }

    fn example(&self, number: usize, value: &Value) -> Result<Example> {
        let (table, place) = (self.table(value, KEYS)?, self.place(value.span));
        let string = |value: &Value| {
            value.as_str().map(str::to_owned).ok_or_else(|| self.expected("a string", value))
        };
        let (input, file) = match (table.get("input"), table.get("file")) {
            (Some(input), None) => (string(input)?.into_bytes(), None),
            (None, Some(name)) => {
                let file = self.path.with_file_name(".").join(string(name)?);
                (input::read(&file).with_context(|| self.place(name.span))?, Some(file))
            }
            (Some(_), _) => bail!("{place}: expected `input` or `file`, found both"),
            (None, _) => bail!("{place}: expected `input` or `file`, found neither"),
        };
        let answer = |key| table.get(key).map(|value| self.answer(value)).transpose();
        let params = |key| self.params(table, key);
        let guessed = match table.get("guessed") {
            Some(flag) => flag.as_bool().ok_or_else(|| self.expected("true or false", flag))?,
            None => false,
        };
        Ok(Example {
            number,
            place,
            input,
            file,
            guessed,
            answers: Expected([answer("part1")?, answer("part2")?]),
            params: params("params")?,
            part_params: [params("part1_params")?, params("part2_params")?],
        })
    }

    fn answer(&self, value: &Value) -> Result<String> {
        match value.as_ref() {
            ValueInner::Integer(number) => Ok(number.to_string()),
            ValueInner::String(text) => Ok(text.to_string()),
            _ => Err(self.expected("an answer, as a whole number or a string", value)),
        }
    }

    /// In the order in which they are written.
    fn params(&self, example: &Table, key: &str) -> Result<Vec<(String, String)>> {
        let Some(table) = example.get(key) else { return Ok(Vec::new()) };
        let table = table
            .as_table()
            .ok_or_else(|| self.expected("a table, such as { width = 11 }", table))?;
        let (mut entries, mut params) = (Vec::from_iter(table), Vec::new());
        entries.sort_by_key(|(name, _)| name.span.start);
        for (name, value) in entries {
            // Every line after `[example.params]` belongs to that table.
            ensure!(
                !matches!(&*name.name, "part1" | "part2") || example.contains_key(name),
                "{}: expected a parameter, found `{name}`; move it above `{key}`",
                self.place(name.span)
            );
            let what = format!("a number, a string or a boolean for `{}`", excerpt(&name.name));
            let text = match value.as_ref() {
                // Unlike `Display`, this keeps `2.0` from passing for a whole number.
                ValueInner::Float(number) => format!("{number:?}"),
                ValueInner::Boolean(flag) => flag.to_string(),
                _ => self.answer(value).map_err(|_| self.expected(&what, value))?,
            };
            params.push((name.to_string(), text));
        }
        Ok(params)
    }

    /// A table that has none but the `keys` in that list.
    fn table<'a, 'b>(&self, value: &'a Value<'b>, keys: &str) -> Result<&'a Table<'b>> {
        let table = value.as_table().ok_or_else(|| self.expected("[[example]]", value))?;
        for key in table.keys() {
            ensure!(
                keys.split(", ").any(|known| known == key.name),
                "{}: expected one of {keys}, found `{}`",
                self.place(key.span),
                excerpt(&key.name)
            );
        }
        Ok(table)
    }

    fn syntax_error(&self, error: toml_span::Error) -> Error {
        let line = self.text.lines().nth(self.lines_before(error.span)).unwrap_or_default().trim();
        let within =
            if line.is_empty() { String::new() } else { format!(", in `{}`", excerpt(line)) };
        let why = match error.kind {
            ErrorKind::UnterminatedString => "expected this string to be closed",
            ErrorKind::InvalidNumber => "expected a number; put a long answer in quotes",
            _ => &excerpt(&error.to_string()),
        };
        anyhow!("{}: {why}{within}", self.place(error.span))
    }

    fn expected(&self, what: &str, found: &Value) -> Error {
        let written =
            self.text.get(found.span.start..found.span.end).and_then(|text| text.lines().next());
        let written = excerpt(written.unwrap_or(found.as_ref().type_str()));
        anyhow!("{}: expected {what}, found `{written}`", self.place(found.span))
    }

    fn place(&self, span: Span) -> String {
        format!("{}: line {}", input::name(self.path), self.lines_before(span) + 1)
    }

    fn lines_before(&self, span: Span) -> usize {
        self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }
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
