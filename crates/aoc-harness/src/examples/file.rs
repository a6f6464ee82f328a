//! Reads `examples.toml`. People type it, so a mistake must never just turn a check off.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};
use aoc_records::excerpt;
use toml_edit::{Document, Item, TableLike, TomlError, Value};

use super::example::Example;
use crate::input;

/// The examples in `path`. A file that is missing or blank has none.
pub fn read(path: &Path) -> Result<Vec<Example>> {
    let bytes = if path.symlink_metadata().is_ok() { input::read(path)? } else { Vec::new() };
    if bytes.trim_ascii().is_empty() {
        return Ok(Vec::new());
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

type Span = Option<Range<usize>>;

impl File<'_> {
    fn examples(&self) -> Result<Vec<Example>> {
        let document = Document::parse(self.text).map_err(|error| self.syntax_error(&error))?;
        match document.get("format") {
            Some(format) if format.as_integer() == Some(1) => {}
            Some(later) if later.as_integer() > Some(1) => {
                let mend = "install cargo-december again and run `cargo update`";
                bail!("{}; to read a later format, {mend}", self.expected("format 1", later));
            }
            Some(other) => return Err(self.expected("format 1", other)),
            None => return Err(self.error(None, "expected `format = 1`, found no format")),
        }
        self.allow_only(document.as_table(), &["format", "example"])?;

        let Some(item) = document.get("example") else { return Ok(Vec::new()) };
        let tables = item.clone().into_array_of_tables();
        let tables = tables.map_err(|_| self.expected("[[example]]", item))?;
        // Only the document's own tables know where they were written.
        let tables = item.as_array_of_tables().unwrap_or(&tables);
        (1..).zip(tables).map(|(number, table)| self.example(number, table, table.span())).collect()
    }

    fn example(&self, number: usize, table: &dyn TableLike, span: Span) -> Result<Example> {
        self.allow_only(table, &KEYS)?;
        let string = |item: &Item| {
            item.as_str().map(str::to_owned).ok_or_else(|| self.expected("a string", item))
        };
        let (input, file) = match (table.get("input"), table.get("file")) {
            (Some(input), None) => (string(input)?.into_bytes(), None),
            (None, Some(name)) => {
                let file = self.path.with_file_name(".").join(string(name)?);
                (input::read(&file).with_context(|| self.place(name.span()))?, Some(file))
            }
            (both, _) => {
                let found = if both.is_some() { "both" } else { "neither" };
                return Err(
                    self.error(span, format_args!("expected `input` or `file`, found {found}"))
                );
            }
        };

        let place = self.place(span);
        let mut example = Example { number, place, input, file, ..Example::default() };
        for (answer, key) in example.answers.0.iter_mut().zip(["part1", "part2"]) {
            *answer = table.get(key).map(|item| self.answer(item)).transpose()?;
        }
        example.params = self.params(table, "params")?;
        example.part_params =
            [self.params(table, "part1_params")?, self.params(table, "part2_params")?];
        if let Some(item) = table.get("guessed") {
            example.guessed = item.as_bool().ok_or_else(|| self.expected("true or false", item))?;
        }
        Ok(example)
    }

    fn params(&self, example: &dyn TableLike, key: &str) -> Result<Vec<(String, String)>> {
        let Some(item) = example.get(key) else { return Ok(Vec::new()) };
        let params = item.as_table_like();
        let params =
            params.ok_or_else(|| self.expected("a table, such as { width = 11 }", item))?;
        let param = |(name, value): (&str, &Item)| {
            // Every line after `[example.params]` belongs to that table.
            if ["part1", "part2"].contains(&name) && !example.contains_key(name) {
                let why = format!("expected a parameter, found `{name}`; move it above `{key}`");
                return Err(self.error(value.span(), why));
            }
            Ok((name.to_owned(), self.param(name, value)?))
        };
        params.iter().map(param).collect()
    }

    fn answer(&self, item: &Item) -> Result<String> {
        match item.as_value() {
            Some(Value::Integer(number)) => Ok(number.value().to_string()),
            Some(Value::String(text)) => Ok(text.value().clone()),
            _ => Err(self.expected("an answer, as a whole number or a string", item)),
        }
    }

    fn param(&self, name: &str, item: &Item) -> Result<String> {
        match item.as_value() {
            // Unlike `Display`, this keeps `2.0` from passing for a whole number.
            Some(Value::Float(number)) => Ok(format!("{:?}", number.value())),
            Some(Value::Boolean(flag)) => Ok(flag.value().to_string()),
            _ => self.answer(item).map_err(|_| {
                self.expected(
                    format_args!("a number, a string or a boolean for {}", quote(name)),
                    item,
                )
            }),
        }
    }

    fn allow_only(&self, table: &dyn TableLike, keys: &[&str]) -> Result<()> {
        let Some((key, _)) = table.iter().find(|(key, _)| !keys.contains(key)) else {
            return Ok(());
        };
        let span = table.key(key).and_then(|key| key.span());
        Err(self
            .error(span, format_args!("expected one of {}, found {}", keys.join(", "), quote(key))))
    }

    fn syntax_error(&self, error: &TomlError) -> Error {
        let at = error.span().map_or(0, |span| span.start);
        // A string that is never closed runs to the end of the file, and the fault is at its start.
        for quotes in ["'''", "\"\"\""] {
            if at >= self.text.trim_end().len()
                && error.message().contains("multi-line")
                && self.text.matches(quotes).count() % 2 == 1
            {
                let start = self.text.rfind(quotes).map(|start| start..start);
                return self.error(
                    start,
                    format_args!(
                        "expected {quotes} to close this string, found the end of the file"
                    ),
                );
            }
        }
        let line = self.text.lines().nth(self.line(error.span()) - 1).unwrap_or_default().trim();
        let within = if line.is_empty() { String::new() } else { format!(", in {}", quote(line)) };
        let is_number = error.message().contains("overflow");
        let hint = if is_number { "; put a long answer in quotes" } else { "" };
        self.error(error.span(), format_args!("{}{within}{hint}", excerpt(error.message())))
    }

    fn expected(&self, what: impl Display, found: &Item) -> Error {
        let written = found.span().and_then(|span| self.text.get(span)?.lines().next());
        let written = written.unwrap_or(found.type_name());
        self.error(found.span(), format_args!("expected {what}, found {}", quote(written)))
    }

    fn error(&self, span: Span, cause: impl Display) -> Error {
        anyhow!("{}: {cause}", self.place(span))
    }

    fn place(&self, span: Span) -> String {
        format!("{}: line {}", input::name(self.path), self.line(span))
    }

    fn line(&self, span: Span) -> usize {
        let before = self.text.bytes().take(span.map_or(0, |span| span.start));
        1 + before.filter(|&byte| byte == b'\n').count()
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
        read(&folder.path().join("examples.toml"))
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
            (example("part1 = '''\nab\n\n"), "line 4: expected ''' to close this string"),
            (example("part1 = \"\"\"\nab\n"), "line 4: expected \"\"\" to close this string"),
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
