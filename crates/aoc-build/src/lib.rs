//! The build script of a crate that solves one day, or many days of one year.
//!
//! It reads the crate's source, so that this stays the only list of solvers. From that it writes
//! the code behind `aoc_harness::day!` and `solvers!`, and the files that `cargo aoc` needs in a
//! workspace.
//!
//! It follows `mod`, `#[path]`, `cfg`, `cfg_attr` and `include!` as the compiler does.
//! It expands no other macro, so a solver that only a macro or a function's body holds is an error.
//!
//! The whole of a `build.rs` is `fn main() { aoc_build::run() }`. To see what it finds:
//!
//! ```
//! let library = tempfile::NamedTempFile::new()?;
//! std::fs::write(&library, "#[aoc(day1, part2, Fast)] fn f() {} aoc_lib! { year = 2022 }")?;
//!
//! assert_eq!(aoc_build::days_in(library.path()), [1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cargo_aoc;
mod factory;
mod manifest;
mod scan;
mod script;
mod table;

use std::path::{Path, PathBuf};
use std::{env, fs};

use manifest::Manifest;
use script::{Result, watch};

/// Does the build script's work, and reports a failure to Cargo.
pub fn run() {
    if let Err(error) = try_run() {
        println!("cargo::error={error}");
    }
}

/// The days that have a solver in the library whose root is the file `library`, in order.
///
/// It reads what it can, so a day is still found while its file does not compile.
pub fn days_in(library: &Path) -> Vec<u8> {
    scan::scan(library).days()
}

fn try_run() -> Result<()> {
    let folder = |name| env::var_os(name).map(PathBuf::from).ok_or("not run by Cargo");
    let crate_folder = folder("CARGO_MANIFEST_DIR")?;
    let out = folder("OUT_DIR")?;
    let package = env::var("CARGO_PKG_NAME")?;

    let manifest = crate_folder.join("Cargo.toml");
    watch(&manifest);
    let manifest = Manifest::parse(&package, &fs::read_to_string(manifest)?)?;
    let mut found = scan::scan(&crate_folder.join(&manifest.root));
    found.sources.iter().for_each(|source| watch(source));

    println!("cargo::rustc-check-cfg=cfg(rust_analyzer, aoc_unsolved)");
    if found.solvers.iter().all(|solver| !solver.is_written) {
        println!("cargo::rustc-cfg=aoc_unsolved");
    }

    if let Some(message) = found.syntax_error {
        // The compiler is about to explain it better. If it does not, the table speaks up.
        return Ok(fs::write(out.join("day.rs"), format!("compile_error!({message:?})"))?);
    }
    if let Some(message) = found.refusal {
        return Err(message.into());
    }
    factory::write(&out, &manifest, &mut found)?;
    fs::write(out.join("day.rs"), table::of_solvers(&manifest, &found))?;
    // Everything but `cargo aoc` works without this.
    if let Err(error) = cargo_aoc::prepare(&crate_folder, &found) {
        println!("cargo::warning=`cargo aoc` may not work here: {error}");
    }
    Ok(())
}
