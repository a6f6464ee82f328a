//! Gives `cargo aoc` what it looks for in a day's folder, straight after its `cargo check`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::scan::Registrations;
use crate::script::{Result, watch};

/// The workspace's inputs, from a day's folder.
const STORE: &str = "../../inputs";

/// Marks an `input` folder as one that we copy to. What we last copied for a day lies beside the
/// copy, with this for its extension.
const COPY_MARK: &str = "last-copy";

pub fn prepare(day_folder: &Path, found: &Registrations) -> Result<()> {
    // A packaged day is outside the workspace, and must leave its own folder alone.
    if !day_folder.join(STORE).is_dir() || day_folder.join("Cargo.toml.orig").exists() {
        return Ok(());
    }
    write_solver_list(day_folder, found)?;
    let inputs = found.days().into_iter().map(|day| format!("{}/day{day}.txt", found.year));
    Ok(share_inputs(day_folder, &Vec::from_iter(inputs), symlink)?)
}

/// `aoc_lib!` writes this list under the workspace's root, where the days overwrite each other.
fn write_solver_list(day_folder: &Path, found: &Registrations) -> io::Result<()> {
    let built = found.solvers.iter().filter(|solver| solver.condition.holds_in_release());
    let parts = Vec::from_iter(built.map(|solver| {
        let name = solver.name.as_ref().map_or("null".into(), |name| format!("\"{name}\""));
        format!(r#"{{"day":{},"part":{},"name":{name}}}"#, solver.day, solver.part)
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

/// Makes the day's `input` a link to the store or, where links are not allowed, a copy of each
/// day's file. It is not committed: Git without symlinks would check it out as a text file.
fn share_inputs(
    day_folder: &Path,
    inputs: &[String],
    link: fn(&Path, &Path) -> io::Result<()>,
) -> io::Result<()> {
    let (store, shared) = (day_folder.join(STORE), day_folder.join("input"));
    if shared.symlink_metadata().is_err() {
        // Rebuilt from its components, the target has the platform's own separator.
        _ = link(&PathBuf::from_iter(Path::new(STORE).components()), &shared);
        // Only the result counts: Wine reports a link that it has not made.
        if !shared.is_symlink() {
            fs::create_dir_all(&shared)?;
            File::create(shared.join(COPY_MARK))?;
        }
    }

    if shared.join(COPY_MARK).exists() {
        watch(&store);
        // One day's trouble does not leave the later days stale.
        let copies =
            Vec::from_iter(inputs.iter().map(|input| refresh_copy(&store, &shared, input)));
        return copies.into_iter().collect();
    }
    if shared.join("README.md").exists() {
        // One quiet file tells us when the link is deleted. Watching the link itself would
        // rebuild every day whenever an input arrives.
        watch(&shared.join("README.md"));
    }
    Ok(())
}

/// Makes `input` in `shared` follow the one in `store`, unless someone has put their own there.
fn refresh_copy(store: &Path, shared: &Path, input: &str) -> io::Result<()> {
    let (stored, copy) = (&store.join(input), &shared.join(input));
    let last_copy = &copy.with_extension(COPY_MARK);
    if copy.exists() {
        let text = fs::read(copy)?;
        if !fs::read(last_copy).is_ok_and(|copied| copied == text) {
            let copy = copy.display();
            return Err(io::Error::other(format!("{copy} is your own file, and hides inputs/")));
        }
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
                share_inputs(&day, &[INPUT.into()], link).unwrap();
                assert_eq!(fs::read_to_string(day.join("input").join(INPUT)).unwrap(), text);
            }
            fs::remove_file(root.path().join("inputs").join(INPUT)).unwrap();
            share_inputs(&day, &[INPUT.into()], link).unwrap();
            assert!(!day.join("input").join(INPUT).exists());
        }
    }

    #[test]
    fn a_copy_that_the_user_replaced_is_left_alone() {
        let root = tempfile::tempdir().unwrap();
        let day = root.path().join("crates/day03");
        write(&root.path().join("inputs").join(INPUT), "stored");
        share_inputs(&day, &[INPUT.into()], no_links).unwrap();
        write(&day.join("input").join(INPUT), "own");
        assert!(share_inputs(&day, &[INPUT.into()], no_links).is_err());
        assert_eq!(fs::read_to_string(day.join("input").join(INPUT)).unwrap(), "own");
    }

    #[test]
    fn each_of_many_days_has_a_copy_that_follows_the_store() {
        let root = tempfile::tempdir().unwrap();
        let year = root.path().join("crates/year");
        let inputs = ["2020/day1.txt", "2020/day2.txt", "2020/day3.txt"].map(String::from);
        let store = |text: &str| {
            for input in &inputs {
                write(&root.path().join("inputs").join(input), &format!("{text} {input}"));
            }
        };
        store("first");
        share_inputs(&year, &inputs, no_links).unwrap();
        write(&year.join("input/2020/day1.txt"), "own");
        store("second");
        assert!(share_inputs(&year, &inputs, no_links).is_err());

        let copies =
            inputs.map(|input| fs::read_to_string(year.join("input").join(input)).unwrap());
        assert_eq!(copies, ["own", "second 2020/day2.txt", "second 2020/day3.txt"]);
    }

    #[test]
    fn an_input_folder_of_the_users_own_is_left_alone() {
        let root = tempfile::tempdir().unwrap();
        let own = root.path().join("crates/day03/input").join(INPUT);
        write(&own, "own");
        write(&root.path().join("inputs").join(INPUT), "stored");
        share_inputs(&root.path().join("crates/day03"), &[INPUT.into()], symlink).unwrap();
        assert_eq!(fs::read_to_string(own).unwrap(), "own");
    }
}
