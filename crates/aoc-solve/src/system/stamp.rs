//! Tells whether a file or a value has changed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::Path;
use std::time::SystemTime;

/// What can be learnt of a file without reading it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stamp {
    size: u64,
    pub modified: SystemTime,
    /// When the file was last written, moved or linked. Unlike `modified`, no program can set it.
    changed: Option<(i64, i64)>,
}

impl Stamp {
    /// Follows links. `None` if there is no such file.
    pub fn of(file: &Path) -> Option<Self> {
        let about = file.metadata().ok().filter(|about| about.is_file())?;
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            Some((about.ctime(), about.ctime_nsec()))
        };
        #[cfg(not(unix))]
        let changed = None;
        Some(Self { size: about.len(), modified: about.modified().ok()?, changed })
    }
}

/// A hash that may differ between releases, so it suits only what is kept in the build folder.
pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// A hash that lasts. It is of the text, so that saving a file with other line ends leaves it the same.
pub fn sha256(bytes: &[u8]) -> String {
    let text = aoc_common::text::decode(bytes);
    let content = text.as_ref().map_or(bytes, |text| text.trim_end_matches('\n').as_bytes());
    let hex = String::from_iter(
        hmac_sha256::Hash::hash(content).iter().map(|byte| format!("{byte:02x}")),
    );
    format!("sha256:{hex}")
}
