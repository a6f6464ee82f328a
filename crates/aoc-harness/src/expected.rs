//! The answers that are committed beside a sample or an example.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::input;

/// A file such as `{"format": 1, "part1": "32", "part2": null}`, where `null` is not known yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expected(pub(crate) [Option<String>; 2]);

impl Expected {
    /// The answers in the `.answers.json` beside `input`, or none if there is no such file.
    pub fn beside(input: &Path) -> Result<Self> {
        let file = input.with_extension("answers.json");
        if file.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        Self::parse(&input::read(&file)?).with_context(|| input::name(&file))
    }

    /// Reads the file's bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        // People type this file, and a misspelt key must not turn a check off.
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            format: u32,
            part1: Option<Value>,
            part2: Option<Value>,
        }

        let file: File = serde_json::from_str(&aoc_common::text::decode(bytes)?)?;
        ensure!(file.format == 1, "expected format 1, found format {}", file.format);
        let answer = |value| match value {
            None => Ok(None),
            Some(Value::String(answer)) => Ok(Some(answer)),
            Some(Value::Number(answer)) if !answer.is_f64() => Ok(Some(answer.to_string())),
            Some(other) => bail!("expected an answer in quotes or null, found {other}"),
        };
        Ok(Self([answer(file.part1)?, answer(file.part2)?]))
    }

    /// The answer to part 1 or 2, if it is known.
    pub fn answer(&self, part: u8) -> Option<&str> {
        self.0.get(usize::from(part).checked_sub(1)?)?.as_deref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_strings_whole_numbers_and_null() {
        let expected = Expected::parse(br#"{"format": 1, "part1": 32, "part2": null}"#).unwrap();
        assert_eq!([expected.answer(1), expected.answer(2)], [Some("32"), None]);
    }

    #[test]
    fn refuses_what_it_might_misread() {
        for file in [
            r#"{"format": 2}"#,
            r#"{"format": 1, "part_1": "32"}"#,
            r#"{"format": 1, "part1": 64664319691578099069}"#,
        ] {
            assert!(Expected::parse(file.as_bytes()).is_err(), "{file}");
        }
    }
}
