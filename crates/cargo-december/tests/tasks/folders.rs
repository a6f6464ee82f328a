//! The folders that tests share, so that the dependencies are built once.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

/// Cargo lets one build at a time into a folder, so tests that run side by side get one each.
const MOST_TARGETS: usize = 4;

pub fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// A folder that `make` fills once for each build of the tests, whichever of them comes first.
pub fn made_once(name: &str, make: impl FnOnce(&Path)) -> PathBuf {
    let (folder, mark) = (shared(name), shared(&format!("{name}.made")));
    let turn = File::create(shared(&format!("{name}.lock"))).unwrap();
    turn.lock().unwrap();
    let programs = [env::current_exe().unwrap(), env!("CARGO_BIN_EXE_cargo-december").into()];
    if programs.iter().any(|program| modified(&mark) < modified(program)) {
        _ = fs::remove_dir_all(&folder);
        make(&folder);
        fs::write(&mark, "made").unwrap();
    }
    folder
}

/// A build folder that starts as a copy of `built`. It is this test's while the file stays open,
/// unless all are taken.
pub fn free_target(built: &Path) -> (PathBuf, Option<File>) {
    let take = |number| {
        let file = File::create(shared(&format!("target{number}.taken"))).unwrap();
        file.try_lock().ok().map(|()| (number, Some(file)))
    };
    let (number, file) =
        (0..MOST_TARGETS).find_map(take).unwrap_or((fastrand::usize(..MOST_TARGETS), None));
    let target = made_once(&format!("target{number}"), |target| {
        // `bench --against` builds in the second.
        for release in ["release", "against/build/release"] {
            copy(&built.join("release"), &target.join(release), true);
        }
    });
    (target, file)
}

/// Copies all but `.git`. Cargo takes a copied build for fresh only if it `keeps_times`.
pub fn copy(from: &Path, to: &Path, keeps_times: bool) {
    for entry in WalkDir::new(from).into_iter().filter_entry(|it| it.file_name() != ".git") {
        let file = entry.unwrap().into_path();
        let copy = to.join(file.strip_prefix(from).unwrap());
        if file.is_dir() {
            fs::create_dir_all(copy).unwrap();
            continue;
        }
        fs::copy(&file, &copy).unwrap();
        let time = modified(&file).filter(|_| keeps_times).unwrap_or_else(SystemTime::now);
        let opened = File::options().read(true).write(cfg!(windows)).open(copy);
        opened.unwrap().set_modified(time).unwrap();
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|file| file.modified()).ok()
}
