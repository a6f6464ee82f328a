//! Removes the drafts and scratch folders of commands that were killed before they could do so.

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::Path;
use std::time::Duration;

/// Starts the name of each. A workspace has Git ignore `.scratch-*`, and the rest of the prefix
/// keeps us from removing a player's own file.
pub const PREFIX: &str = ".scratch-december-";

/// A draft is renamed, and a folder is claimed, long before it is this old.
const GRACE: Duration = Duration::from_secs(60);

const CLAIM: &str = ".in-use";

/// Keeps `folder` from being taken for a leftover, until the result is closed.
pub fn claim(folder: &Path) -> io::Result<File> {
    let claim = File::create(folder.join(CLAIM))?;
    claim.lock()?;
    Ok(claim)
}

/// What cannot be removed now is left for the next time.
pub fn remove_from(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten().filter(is_left_over) {
        _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
    }
}

fn is_left_over(entry: &DirEntry) -> bool {
    let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    entry.file_name().to_string_lossy().starts_with(PREFIX)
        && age() > Some(GRACE)
        && !File::open(entry.path().join(CLAIM)).is_ok_and(|claim| claim.try_lock_shared().is_err())
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    fn make_old(path: &Path) {
        let mut options = File::options();
        // Windows opens a folder only with this flag, and sets a time only for a writer.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::custom_flags(options.write(true), 0x0200_0000);
        options.read(true).open(path).unwrap().set_modified(SystemTime::now() - 2 * GRACE).unwrap();
    }

    #[test]
    fn only_what_is_ours_and_old_and_unclaimed_is_removed() {
        let parent = tempfile::tempdir().unwrap();
        let ours = |name| parent.path().join(format!("{PREFIX}{name}"));
        let [young, draft, used, unused] = ["young", "draft", "used", "unused"].map(ours);
        let players = parent.path().join(".scratch-notes");
        for file in [&young, &draft, &players] {
            fs::write(file, "").unwrap();
        }
        let [_kept, closed] =
            [&used, &unused].map(|it| fs::create_dir(it).and_then(|()| claim(it)).unwrap());
        // A process that another test is starting may hold a copy of it for a moment.
        _ = closed.unlock();
        drop(closed);
        [&draft, &used, &unused, &players].into_iter().for_each(|path| make_old(path));

        remove_from(parent.path());
        assert_eq!([young, used, players].map(|it| it.exists()), [true; 3]);
        assert_eq!([draft, unused].map(|it| it.exists()), [false; 2]);
    }
}
