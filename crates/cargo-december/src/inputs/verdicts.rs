//! The site's verdicts on a personal input, kept in a file beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use aoc_records::Known;
use serde::{Deserialize, Serialize};

use crate::system::files;

const FORMAT: u32 = 1;

/// The file, as seen for one input.
pub struct Verdicts {
    pub path: PathBuf,
    /// The [`key`] of the input.
    pub key: String,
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
    part1: Known,
    part2: Known,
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

    pub fn part(&self, part: u8) -> Known {
        let parts = self.file.inputs.get(&self.key);
        parts
            .map(|parts| if part == 1 { &parts.part1 } else { &parts.part2 })
            .cloned()
            .unwrap_or_default()
    }

    /// Changes what is known of a part, and saves the file.
    pub fn update(&mut self, part: u8, change: impl FnOnce(&mut Known)) -> Result<()> {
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
        ensure!(
            format == FORMAT,
            "expected format {FORMAT}, found format {format}; to read a later format, install \
             cargo-december again with `cargo install`"
        );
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

#[cfg(test)]
mod tests {
    use aoc_records::Judgement;

    use super::*;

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
        assert!(matches!(open(b"abc\n").part(2).judge("6"), Judgement::Wrong(_)));
        assert_eq!(open(b"abd\n").part(1).accepted, None);
    }
}
