//! Gives the copied crate of solvers what a day has: a library, a build script and a binary.
//!
//! No file of the player's is edited. Where one has to differ, an edited copy goes beside it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, InlineTable, Item, Table, value};

use super::manifest::{self, slashed};
use super::report::Report;
use crate::system::files;

const MAIN: &str = "//! Runs this crate's solvers, and tests them on their examples.\n\n\
    aoc_harness::main!();\n";
const BUILD: &str = "//! Lists this crate's solvers for its binary and for `cargo aoc`.\n\n\
    fn main() {\n    aoc_build::run();\n}\n";

/// The crate's library. If its solvers are in a binary, a copy of that becomes the library.
pub fn library(folder: &Path, manifest: &mut DocumentMut, report: &mut Report) -> Result<PathBuf> {
    let path_of = |target: Option<&Item>| Some(target?.get("path")?.as_str()?.to_owned());
    let library = path_of(manifest.get("lib")).unwrap_or("src/lib.rs".into());
    let binary = path_of(manifest.get("bin").and_then(|bins| bins.get(0)));
    let roots = [library.clone(), "src/main.rs".into()].into_iter().chain(binary);
    let roots = Vec::from_iter(roots.filter(|root| folder.join(root).is_file()));
    let with_solvers = roots.iter().find(|root| !aoc_build::days_in(&folder.join(root)).is_empty());
    let root = with_solvers.or(roots.first()).cloned();
    let root = root.context("expected src/lib.rs or src/main.rs, found neither")?;

    let source = String::from_utf8(files::read(&folder.join(&root))?)?;
    let is_ready = aoc_build::year_in(&folder.join(&root)).is_some();
    if root == library && (is_ready || !source.contains("aoc_main")) {
        return Ok(folder.join(root));
    }
    // It lies beside the original, so that its `mod` lines mean the same.
    let copy = free_name(folder, &slashed(&Path::new(&root).with_file_name("lib.rs")));
    let edited = if is_ready { source } else { with_aoc_lib(&source) };
    files::write(&folder.join(&copy), edited)?;
    manifest::table(manifest, "lib")["path"] = value(&copy);
    report.needs_hand(format!(
        "Solvers have to be in a library, so {copy} is a copy of {root} that ends in `aoc_lib!`. \
         Edit that from now on."
    ));
    Ok(folder.join(copy))
}

/// Only the call changes, so it names the macro in full: the `use` lines may not have it.
fn with_aoc_lib(source: &str) -> String {
    let source = source.replace("::aoc_main!", "::aoc_lib!");
    source.replace("aoc_main!", "aoc_runner_derive::aoc_lib!")
}

pub fn build_script(folder: &Path, manifest: &mut DocumentMut, report: &mut Report) -> Result<()> {
    let setting = manifest["package"].get("build");
    let own = setting.and_then(Item::as_str).unwrap_or("build.rs").to_owned();
    let has_own = setting.and_then(Item::as_bool) != Some(false) && folder.join(&own).is_file();
    let script = free_name(folder, &own);

    let mut source = BUILD.to_owned();
    if has_own {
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

/// Adds the binary that xtask runs, and gives its name. That is the package's `name`, unless the
/// project has a binary of that name which is worth keeping.
pub fn binary(
    folder: &Path,
    manifest: &mut DocumentMut,
    name: &str,
    report: &mut Report,
) -> Result<String> {
    const USUAL: &str = "src/main.rs";
    let text = |entry: &Table, key| entry.get(key).and_then(Item::as_str).map(str::to_owned);
    let is_namesake = |entry: &Table| text(entry, "name").as_deref() == Some(name);
    let library = manifest.get("lib").and_then(|lib| lib.get("path")?.as_str()).map(str::to_owned);
    let entries = manifest::targets(manifest, "bin");
    let is_listed = |path: &str| entries.iter().any(|it| text(it, "path").as_deref() == Some(path));
    let listed = entries.iter().find(|it| is_namesake(it)).and_then(|it| text(it, "path"));
    let found = [USUAL.into(), format!("src/bin/{name}.rs"), format!("src/bin/{name}/main.rs")];
    let own = listed.or(found.into_iter().find(|it| folder.join(it).is_file() && !is_listed(it)));

    let mut binary = name.to_owned();
    if let Some(own) = own.filter(|own| Some(own) != library.as_ref()) {
        if uses_aoc_main(&folder.join(&own)) {
            report.changed(format!("{own} is no longer built: xtask does what `aoc_main!` did."));
        } else {
            binary += "-aoc";
            manifest::target(manifest, "bin", name, &own);
        }
    }

    // This entry also takes the place of one that has its name, or that Cargo would find.
    let main = free_name(folder, USUAL);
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
