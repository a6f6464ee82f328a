//! Gives the copied crate of solvers what a day has: a library, a build script and a binary.
//!
//! No file of the player's is edited. Where one has to differ, an edited copy goes beside it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, InlineTable, Item, Table, value};

use crate::tasks::import::manifest::{self, slashed};
use crate::tasks::import::report::Report;
use aoc_solve::system::files;
use aoc_solve::workspace::Package;

const MAIN: &str = "//! Runs this crate's solvers, and tests them on their examples.\n\n\
    aoc_harness::main!();\n";
const BUILD: &str = "//! Lists this crate's solvers for its binary and for `cargo aoc`.\n\n\
    fn main() {\n    aoc_build::run();\n}\n";

/// Gives the root of its library, and the name of the binary that the tasks are to run.
pub fn add(
    package: &Package,
    manifest: &mut DocumentMut,
    report: &mut Report,
) -> Result<(PathBuf, String)> {
    // It may have had these from a crate that exports them, but what we add names them.
    for name in manifest::AOC_RUNNER {
        if !manifest::needs(manifest, name) {
            manifest::table(manifest, "dependencies")[name] = value("0.3");
        }
    }
    let library = library(package, manifest, report)?;
    build_script(package, manifest, report)?;
    Ok((library, binary(package, manifest, report)?))
}

/// The name and the root of each target of a `kind`, as Cargo has found them.
fn targets<'a>(package: &'a Package, kind: &str) -> impl Iterator<Item = (&'a str, String)> {
    let targets = package.targets.iter().filter(move |target| target.kind[0].ends_with(kind));
    targets.filter_map(|it| {
        Some((&*it.name, slashed(it.src_path.strip_prefix(package.folder()).ok()?)))
    })
}

/// The crate's library. If its solvers are in a binary, a copy of that becomes the library.
fn library(package: &Package, manifest: &mut DocumentMut, report: &mut Report) -> Result<PathBuf> {
    let folder = package.folder();
    let roots =
        Vec::from_iter(targets(package, "lib").chain(targets(package, "bin")).map(|it| it.1));
    let with_solvers = roots.iter().find(|root| !aoc_build::days_in(&folder.join(root)).is_empty());
    let root =
        with_solvers.or(roots.first()).context("expected a library or a binary, found neither")?;

    let file = folder.join(root);
    let (source, is_ready) =
        (String::from_utf8(files::read(&file)?)?, aoc_build::year_in(&file).is_some());
    if package.library() == Some(&file) && (is_ready || !source.contains("aoc_main")) {
        return Ok(file);
    }
    // It lies beside the original, so that its `mod` lines mean the same.
    let copy = free_name(folder, &slashed(&Path::new(root).with_file_name("lib.rs")));
    files::write(&folder.join(&copy), if is_ready { source } else { with_aoc_lib(&source) })?;
    manifest::table(manifest, "lib")["path"] = value(&copy);
    report.needs_hand(format!(
        "Solvers have to be in a library, so {copy} is a copy of {root} that ends in `aoc_lib!`. \
         Edit that from now on."
    ));
    Ok(folder.join(copy))
}

/// Only the call changes, so it names the macro in full: the `use` lines may not have it.
fn with_aoc_lib(source: &str) -> String {
    let call = |piece: &str| match piece.strip_suffix("aoc_main!") {
        Some(before) => {
            let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
            format!("{}aoc_runner_derive::aoc_lib!", before.trim_end_matches(is_in_path))
        }
        None => piece.to_owned(),
    };
    source.split_inclusive("aoc_main!").map(call).collect()
}

fn build_script(package: &Package, manifest: &mut DocumentMut, report: &mut Report) -> Result<()> {
    let (folder, own) = (package.folder(), targets(package, "custom-build").next().map(|it| it.1));
    let script = free_name(folder, own.as_deref().unwrap_or("build.rs"));
    let mut source = BUILD.to_owned();
    if let Some(own) = own {
        source = String::from_utf8(files::read(&folder.join(&own))?)?;
        let main = source.rfind("\nfn main(").or_else(|| source.rfind("fn main("));
        let body = main.and_then(|main| Some(main + source[main..].find('{')? + 1));
        let body = body.with_context(|| format!("{own}: expected `fn main`, found none"))?;
        source.insert_str(body, "\n    aoc_build::run();");
        report.needs_hand(format!(
            "A crate has one build script, so {script} is a copy of {own} that also lists the \
             solvers. Edit that from now on, and have it print `cargo::rerun-if-changed` for each \
             file that it reads."
        ));
    }
    files::write(&folder.join(&script), source)?;
    manifest::table(manifest, "package")["build"] = value(script);
    manifest::table(manifest, "build-dependencies")["aoc-build"] = from_workspace();
    Ok(())
}

/// Adds the binary that the tasks run, and gives its name. That is the package's, unless the
/// project has a binary of that name which is worth keeping.
fn binary(package: &Package, manifest: &mut DocumentMut, report: &mut Report) -> Result<String> {
    let (folder, name) = (package.folder(), &package.name);
    let own = targets(package, "bin").find(|it| it.0 == name).map(|it| it.1);
    let mut binary = name.clone();
    if let Some(own) = own.filter(|own| package.library() != Some(&folder.join(own))) {
        if uses_aoc_main(&folder.join(&own)) {
            report.changed(format!("{own} is no longer built: `run` does what `aoc_main!` did."));
        } else {
            binary += "-aoc";
            manifest::target(manifest, "bin", name, &own);
        }
    }

    // This entry also takes the place of one that has its name, or that Cargo would find.
    let main = free_name(folder, "src/main.rs");
    files::write(&folder.join(&main), MAIN)?;
    let entry = manifest::target(manifest, "bin", &binary, &main);
    *entry = Table::from_iter([("name", &binary), ("path", &main)]);
    entry["bench"] = value(false);
    entry["doc"] = value(false);
    manifest::table(manifest, "package").entry("default-run").or_insert(value(name));
    manifest::table(manifest, "dependencies")["aoc-harness"] = from_workspace();
    Ok(binary)
}

/// Such a file does not compile without every input, and in a workspace it reads whichever crate's
/// list of solvers was written last.
pub fn uses_aoc_main(file: &Path) -> bool {
    let source = std::fs::read_to_string(file).unwrap_or_default();
    source.lines().any(|line| line.split("//").next().unwrap_or(line).contains("aoc_main"))
}

/// `wanted`, or if that file exists, one such as `src/main_aoc.rs`.
fn free_name(folder: &Path, wanted: &str) -> String {
    let mut name = wanted.to_owned();
    while files::exists(&folder.join(&name)) {
        name = format!("{}_aoc.rs", name.trim_end_matches(".rs"));
    }
    name
}

fn from_workspace() -> Item {
    let mut dependency = InlineTable::from_iter([("workspace", true)]);
    dependency.set_dotted(true);
    value(dependency)
}
