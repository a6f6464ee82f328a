//! Gives `cargo aoc` what it looks for in a day's folder, straight after its `cargo check`.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::scan::Registrations;
use crate::{Result, watch};

/// The workspace's inputs, from a day's folder.
const STORE: &str = "../../inputs";

/// Marks an `input` folder as one that we copy to, and holds what we last copied.
const COPY_MARK: &str = "last-copy";

pub fn prepare(day_folder: &Path, found: &Registrations) -> Result<()> {
    // A packaged day is outside the workspace, and must leave its own folder alone.
    if !day_folder.join(STORE).is_dir() || day_folder.join("Cargo.toml.orig").exists() {
        return Ok(());
    }
    write_solver_list(day_folder, found)?;
    let input = format!("{}/day{}.txt", found.year, found.day);
    Ok(share_inputs(day_folder, &input, symlink)?)
}

/// `aoc_lib!` writes this list under the workspace's root, where the days overwrite each other.
fn write_solver_list(day_folder: &Path, found: &Registrations) -> io::Result<()> {
    let parts = Vec::from_iter(found.solvers.iter().map(|solver| {
        let name = solver.name.as_ref().map_or("null".into(), |name| format!("\"{name}\""));
        format!(r#"{{"day":{},"part":{},"name":{name}}}"#, found.day, solver.part)
    }));
    let folder = day_folder.join("target/aoc");
    fs::create_dir_all(&folder)?;
    let list = format!(r#"{{"year":{},"parts":[{}]}}"#, found.year, parts.join(","));
    fs::write(folder.join("completed.json"), list)?;

    // The stamp brings us back once the folder is deleted. It is backdated so that Cargo does not
    // see it as a change. Watching the list would rebuild the day on every `cargo aoc`, whose own
    // build writes it again.
    let stamp = folder.join("stamp");
    if !stamp.exists() {
        let year_2000 = SystemTime::UNIX_EPOCH + Duration::from_secs(946_684_800);
        File::create(&stamp)?.set_modified(year_2000)?;
    }
    watch(&stamp);
    Ok(())
}

/// Makes the day's `input` a link to the store or, where links are not allowed, a copy of the
/// day's file. It is not committed: Git without symlinks would check it out as a text file.
fn share_inputs(
    day_folder: &Path,
    input: &str,
    link: fn(&Path, &Path) -> io::Result<()>,
) -> io::Result<()> {
    let (store, shared) = (day_folder.join(STORE), day_folder.join("input"));
    let is_missing = shared.symlink_metadata().is_err();
    // Rebuilt from its components, the target has the platform's own separator.
    let target = std::path::PathBuf::from_iter(Path::new(STORE).components());
    if is_missing && link(&target, &shared).is_err() && !shared.is_symlink() {
        fs::create_dir_all(&shared)?;
        File::create(shared.join(COPY_MARK))?;
    }

    if shared.join(COPY_MARK).exists() {
        watch(&store);
        refresh_copy(&store.join(input), &shared.join(input), &shared.join(COPY_MARK))?;
    } else if shared.join("README.md").exists() {
        // One quiet file tells us when the link is deleted. Watching the link itself would
        // rebuild every day whenever an input arrives.
        watch(&shared.join("README.md"));
    }
    Ok(())
}

/// Makes `copy` follow `stored`, unless someone has put a file of their own there.
fn refresh_copy(stored: &Path, copy: &Path, last_copy: &Path) -> io::Result<()> {
    if copy.exists() && fs::read(copy)? != fs::read(last_copy)? {
        let copy = copy.display();
        return Err(io::Error::other(format!("{copy} is your own file, and hides inputs/")));
    }
    if stored.exists() {
        fs::create_dir_all(copy.with_file_name(""))?;
        fs::copy(stored, copy)?;
        fs::copy(stored, last_copy)?;
    } else if copy.exists() {
        fs::remove_file(copy)?;
    }
    Ok(())
}

fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    #[cfg(windows)]
    return std::os::windows::fs::symlink_dir(target, link);
    #[cfg(not(windows))]
    std::os::unix::fs::symlink(target, link)
}

#[cfg(test)]
mod tests {
    use super::*;

    const INPUT: &str = "2020/day3.txt";

    fn no_links(_: &Path, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn write(file: &Path, text: &str) {
        fs::create_dir_all(file.with_file_name("")).unwrap();
        fs::write(file, text).unwrap();
    }

    #[test]
    fn the_day_sees_the_stored_input_with_or_without_links() {
        for link in [symlink, no_links] {
            let root = tempfile::tempdir().unwrap();
            let day = root.path().join("crates/day03");
            fs::create_dir_all(&day).unwrap();
            for text in ["first", "replaced"] {
                write(&root.path().join("inputs").join(INPUT), text);
                share_inputs(&day, INPUT, link).unwrap();
                assert_eq!(fs::read_to_string(day.join("input").join(INPUT)).unwrap(), text);
            }
            fs::remove_file(root.path().join("inputs").join(INPUT)).unwrap();
            share_inputs(&day, INPUT, link).unwrap();
            assert!(!day.join("input").join(INPUT).exists());
        }
    }

    #[test]
    fn a_copy_that_the_user_replaced_is_left_alone() {
        let root = tempfile::tempdir().unwrap();
        let day = root.path().join("crates/day03");
        write(&root.path().join("inputs").join(INPUT), "stored");
        share_inputs(&day, INPUT, no_links).unwrap();
        write(&day.join("input").join(INPUT), "own");
        assert!(share_inputs(&day, INPUT, no_links).is_err());
        assert_eq!(fs::read_to_string(day.join("input").join(INPUT)).unwrap(), "own");
    }

    #[test]
    fn an_input_folder_of_the_users_own_is_left_alone() {
        let root = tempfile::tempdir().unwrap();
        let own = root.path().join("crates/day03/input").join(INPUT);
        write(&own, "own");
        write(&root.path().join("inputs").join(INPUT), "stored");
        share_inputs(&root.path().join("crates/day03"), INPUT, symlink).unwrap();
        assert_eq!(fs::read_to_string(own).unwrap(), "own");
    }
}
