//! The site's verdicts on a personal input, kept in a file beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use aoc_records::excerpt;
use serde::{Deserialize, Serialize};

use crate::system::files;

const FORMAT: u32 = 1;

/// The file, as seen for one input.
pub struct Verdicts {
    pub path: PathBuf,
    key: String,
    file: File,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    /// By the hash of the input, so that replacing the input neither misleads nor loses anything.
    inputs: BTreeMap<String, Parts>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Parts {
    part1: Part,
    part2: Part,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub accepted: Option<String>,
    pub wrong: Vec<Guess>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guess {
    pub answer: String,
    pub hint: Option<Hint>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hint {
    TooHigh,
    TooLow,
}

impl Verdicts {
    /// The verdicts beside `input_path`, for the input that has these `bytes`.
    pub fn open(input_path: &Path, bytes: &[u8]) -> Result<Self> {
        let path = input_path.with_extension("verdicts.json");
        let file = if files::exists(&path) {
            File::parse(&files::read(&path)?).with_context(|| files::shown(&path))?
        } else {
            File { format: FORMAT, inputs: BTreeMap::new() }
        };
        Ok(Self { path, key: key(bytes), file })
    }

    pub fn part(&self, part: u8) -> Part {
        let parts = self.file.inputs.get(&self.key);
        parts
            .map(|parts| if part == 1 { &parts.part1 } else { &parts.part2 })
            .cloned()
            .unwrap_or_default()
    }

    /// Changes what is known of a part, and saves the file.
    pub fn update(&mut self, part: u8, change: impl FnOnce(&mut Part)) -> Result<()> {
        let parts = self.file.inputs.entry(self.key.clone()).or_default();
        change(if part == 1 { &mut parts.part1 } else { &mut parts.part2 });
        files::write_json(&self.path, &self.file)
    }
}

impl File {
    fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }

        ensure!(!bytes.trim_ascii().is_empty(), "expected verdicts, found an empty file");
        let text = aoc_common::text::decode(bytes)?;
        let Version { format } = serde_json::from_str(&text)?;
        ensure!(format == FORMAT, "expected format {FORMAT}, found format {format}");
        Ok(serde_json::from_str(&text)?)
    }
}

/// The hash of the text, so that saving it with other line ends leaves it the same input.
pub fn key(bytes: &[u8]) -> String {
    let text = aoc_common::text::decode(bytes);
    let content = text.as_ref().map_or(bytes, |text| text.trim_end_matches('\n').as_bytes());
    let hex = String::from_iter(
        hmac_sha256::Hash::hash(content).iter().map(|byte| format!("{byte:02x}")),
    );
    format!("sha256:{hex}")
}

impl Part {
    /// Why `answer` cannot be right, if the verdicts so far say so.
    pub fn rules_out(&self, answer: &str) -> Option<String> {
        let answer = answer.trim();
        if let Some(accepted) = &self.accepted {
            return (accepted != answer)
                .then(|| format!("the site accepted {accepted}, not {}", excerpt(answer)));
        }
        self.wrong.iter().find_map(|guess| {
            let order = numeric_order(answer, &guess.answer);
            let reason = match guess.hint {
                Some(Hint::TooHigh) if order.is_some_and(|order| order.is_ge()) => "too high",
                Some(Hint::TooLow) if order.is_some_and(|order| order.is_le()) => "too low",
                _ if answer == guess.answer => "wrong",
                _ => return None,
            };
            Some(format!(
                "{} cannot be right: the site said that {} is {reason}",
                excerpt(answer),
                guess.answer
            ))
        })
    }
}

/// Compares whole numbers of any length.
fn numeric_order(a: &str, b: &str) -> Option<std::cmp::Ordering> {
    /// Whether it is negative, and its size in a form that sorts.
    fn parts(number: &str) -> Option<(bool, (usize, &str))> {
        let digits = number.strip_prefix('-').unwrap_or(number);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let digits = digits.trim_start_matches('0');
        is_number.then_some((number.starts_with('-') && !digits.is_empty(), (digits.len(), digits)))
    }

    Some(match (parts(a)?, parts(b)?) {
        ((true, a), (true, b)) => b.cmp(&a),
        ((false, a), (false, b)) => a.cmp(&b),
        ((a_is_negative, _), (b_is_negative, _)) => b_is_negative.cmp(&a_is_negative),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_compare_as_numbers() {
        let guess = |answer: &str, hint| Guess { answer: answer.into(), hint };
        let wrong = vec![
            guess("-20", Some(Hint::TooLow)),
            guess("100", Some(Hint::TooHigh)),
            guess("50", None),
        ];
        let part = Part { accepted: None, wrong };
        for answer in ["-100", "-20", "50", "100", "101", &"9".repeat(50)] {
            assert!(part.rules_out(answer).is_some(), "{answer}");
        }
        for answer in ["-19", "-3", "0", "99", "ABC"] {
            assert_eq!(part.rules_out(answer), None);
        }
    }

    #[test]
    fn format_1_stays_readable() {
        let folder = tempfile::tempdir().unwrap();
        let stored = r#"{"format": 1, "inputs": {
            "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad": {
                "part1": {"accepted": "32", "wrong": []},
                "part2": {"accepted": null, "wrong": [{"answer": "7", "hint": "too-low"}]}}}}"#;
        std::fs::write(folder.path().join("day9.verdicts.json"), stored).unwrap();
        let open = |bytes: &[u8]| Verdicts::open(&folder.path().join("day9.txt"), bytes).unwrap();

        assert_eq!(open(b"abc\r\n").part(1).accepted.as_deref(), Some("32"));
        assert!(open(b"abc\n").part(2).rules_out("6").is_some());
        assert_eq!(open(b"abd\n").part(1).accepted, None);
    }
}
