//! The build script of a day.
//!
//! It reads the day's `#[aoc]` attributes, so that they stay the only list of solvers. From them it
//! writes the table behind `aoc_harness::day!` and the files that `cargo aoc` needs in a workspace.
//!
//! The whole of a day's `build.rs` is `fn main() { aoc_build::run() }`. To see what it finds:
//!
//! ```
//! let library = tempfile::NamedTempFile::new()?;
//! std::fs::write(&library, "#[aoc(day1, part2, Fast)] fn f() {} aoc_lib! { year = 2022 }")?;
//!
//! assert_eq!(aoc_build::solvers_in(library.path())?, [(2, "Fast".to_owned())]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cargo_aoc;
mod scan;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use scan::Registrations;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Does the build script's work, and reports a failure to Cargo.
pub fn run() {
    if let Err(error) = try_run() {
        println!("cargo::error={error}");
    }
}

/// The part and the name of each solver that [`run`] finds in the library whose root is `file`.
pub fn solvers_in(file: &Path) -> Result<Vec<(u8, String)>> {
    let solvers = scan::scan(file)?.solvers;
    Ok(solvers.iter().map(|solver| (solver.part, solver.label().to_owned())).collect())
}

fn try_run() -> Result<()> {
    let folder = |name| env::var_os(name).map(PathBuf::from).ok_or("not run by Cargo");
    let day_folder = folder("CARGO_MANIFEST_DIR")?;
    watch(&day_folder.join("src"));

    let found = match scan::scan(&day_folder.join("src/lib.rs")) {
        Ok(found) => found,
        // The compiler is about to explain it better.
        Err(error) if error.is::<syn::Error>() => return Ok(()),
        Err(error) => return Err(error),
    };
    let table = solver_table(&env::var("CARGO_PKG_NAME")?, &found);
    fs::write(folder("OUT_DIR")?.join("day.rs"), table)?;
    // Everything but `cargo aoc` works without this.
    if let Err(error) = cargo_aoc::prepare(&day_folder, &found) {
        println!("cargo::warning=`cargo aoc` may not work here: {error}");
    }
    Ok(())
}

/// Has Cargo run the build script again when `path` changes or is missing.
fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

/// The expression that `aoc_harness::day!` includes.
fn solver_table(package: &str, found: &Registrations) -> String {
    let Registrations { year, day, solvers } = found;
    let library = package.replace('-', "_");
    let mut rows = String::new();
    for solver in solvers {
        let part = solver.part;
        let name = solver.label();
        // These are the names that aoc-runner-derive gives to the trait and to its method.
        let (upper, lower) = match &solver.name {
            Some(name) => (name.to_uppercase(), format!("_{}", name.to_lowercase())),
            None => Default::default(),
        };
        let factory = format!("<::{library}::Factory as ::{library}::Day{day}Part{part}{upper}>");
        let generate = if solver.is_written {
            format!("Some({factory}::day{day}_part{part}{lower})")
        } else {
            "None".to_owned()
        };
        rows += &format!("::aoc_harness::Solver::new({part}, {name:?}, {generate}),\n");
    }
    format!("::aoc_harness::Day::new({package:?}, {year}, {day}, const {{ &[\n{rows}] }})\n")
}
