//! Tells whether a file has changed, without reading it.

use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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
