//! The site's verdicts on a personal input, kept in a file beside it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use aoc_records::Known;
use serde::{Deserialize, Serialize};

use crate::system::{Stored, sha256, store};
use crate::workspace::{Date, Workspace};

/// The file, as seen for one input.
pub struct Verdicts {
    /// Ours, and then its copies in other worktrees.
    pub paths: Vec<PathBuf>,
    /// The [`sha256`] of the input.
    pub input: String,
    file: File,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    /// By the hash of the input, so that replacing the input neither misleads nor loses anything.
    inputs: BTreeMap<String, Parts>,
}

impl Stored for File {
    const REMEDY: &str = "it holds the site's verdicts, so mend it if you can";
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Parts {
    part1: Known,
    part2: Known,
}

impl Verdicts {
    /// Those of `date`, for the input that has these `bytes`.
    pub fn open(workspace: &Workspace, date: Date, bytes: &[u8]) -> Result<Self> {
        Self::read(super::beside_each(workspace, date, "verdicts.json"), bytes)
    }

    /// Those of the input that the player has saved for `date`.
    pub fn of_saved_input(workspace: &Workspace, date: Date) -> Result<Self> {
        Self::open(
            workspace,
            date,
            &aoc_harness::input::read(&super::personal_path(workspace, date))?,
        )
    }

    fn read(paths: Vec<PathBuf>, bytes: &[u8]) -> Result<Self> {
        let mut file = File::default();
        for path in &paths {
            for (input, Parts { part1, part2 }) in store::read::<File>(path)?.inputs {
                let parts = file.inputs.entry(input).or_default();
                parts.part1.merge(part1);
                parts.part2.merge(part2);
            }
        }
        Ok(Self { paths, input: sha256(bytes), file })
    }

    pub fn parts(&self) -> [Known; 2] {
        [self.part(1), self.part(2)]
    }

    /// How many parts have an accepted answer.
    pub fn accepted(&self) -> usize {
        self.parts().iter().flat_map(|part| &part.accepted).count()
    }

    pub fn part(&self, part: u8) -> Known {
        let parts = self.file.inputs.get(&self.input);
        parts.map(|it| if part == 1 { &it.part1 } else { &it.part2 }).cloned().unwrap_or_default()
    }

    /// Changes what is known of a part, and saves it.
    pub fn update(&mut self, part: u8, change: impl FnOnce(&mut Known)) -> Result<()> {
        let parts = self.file.inputs.entry(self.input.clone()).or_default();
        change(if part == 1 { &mut parts.part1 } else { &mut parts.part2 });
        self.paths.iter().try_for_each(|path| store::write(path, &self.file))
    }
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
        let open = |bytes: &[u8]| {
            Verdicts::read(vec![folder.path().join("day9.verdicts.json")], bytes).unwrap()
        };

        assert_eq!(open(b"abc\r\n").part(1).accepted.as_deref(), Some("32"));
        assert!(matches!(open(b"abc\n").part(2).judge("6"), Judgement::Wrong(_)));
        assert_eq!(open(b"abd\n").part(1).accepted, None);
    }
}
