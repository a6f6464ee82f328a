//! Gives a crate that was written for other tools what a day has here.

use anyhow::{Context, Result};
use cargo_metadata::Target;

use super::inputs::Input;
use super::krate::Crate;
use super::read::{regex, text_of};
use aoc_solve::inputs::file_of;
use aoc_solve::system::files;

const MAIN: &str = include_str!("../../../templates/day/main.rs.in");
const BUILD: &str = include_str!("../../../templates/day/build.rs.in");

/// The feature that a target asks for if a build of the whole workspace is to pass over it.
const SET_ASIDE: &str = "set-aside";

/// Keeps the workspace's lints and formatting away from the crate.
pub fn exempt(krate: &mut Crate) -> Result<()> {
    krate.draft.manifest.remove("lints");
    let edition = krate.package.edition;
    krate.set(&format!(
        r#"package.edition = "{edition}"
        package.publish = false
        package.metadata.import.imported = true
        lints.clippy.all = "allow"
        lints.rustdoc.all = "allow""#
    ))?;
    let config = "# Imported source keeps its own layout.\ndisable_all_formatting = true\n";
    files::write(&krate.draft.folder.join("rustfmt.toml"), config)
}

/// Makes `source` the library, in a new file beside `root` so that its `mod` lines mean the same.
/// Gives that file's path.
pub fn add_library(krate: &mut Crate, root: &str, source: &str) -> Result<String> {
    let path = create(krate, &regex("[^/]*$").replace(root, "lib.rs"), source)?;
    krate.set(&format!("lib.path = {path:?}"))?;
    Ok(path)
}

/// Adds the build script, and the binary that the tasks run. Of its own binaries, `kept` are built.
pub fn add_harness(krate: &mut Crate, kept: &[Target], inputs: &[Input]) -> Result<()> {
    krate.draft.manifest.remove("bin");
    for Target { name, src_path, required_features: features, .. } in kept {
        let path = krate.relative(src_path);
        krate.set(&format!(
            "[[bin]]\nname = {name:?}\npath = {path:?}\nrequired-features = {features:?}"
        ))?;
    }
    let (script, main) = (build_script(krate)?, create(krate, "src/main.rs", MAIN)?);
    let (name, year) = (&krate.name, krate.dates[0].year());
    let suffix = if kept.iter().any(|binary| binary.name == *name) { "-aoc" } else { "" };
    // `cargo aoc` takes the library to be named like the package.
    let library = name.replace('-', "_");
    krate.set(&format!(
        r#"package.build = {script:?}
        package.autobins = false
        package.default-run = "{name}"
        package.metadata.aoc.year = {year}
        package.metadata.aoc.imported = true
        lib.name = "{library}"
        dependencies.aoc-harness = {{ workspace = true }}
        build-dependencies.aoc-build = {{ workspace = true }}
        [[bin]]
        name = "{name}{suffix}"
        path = {main:?}
        bench = false
        doc = false"#
    ))?;

    for date in krate.dates.clone() {
        let input = inputs.iter().find(|input| input.path == file_of(date));
        if let Some(tail) = input.and_then(|input| crlf_tail(&input.bytes)) {
            krate.set(&format!("package.metadata.aoc.crlf.day{} = {tail:?}", date.day()))?;
            krate.note(
                "Some inputs have Windows line ends. `crlf` in Cargo.toml lists their days, whose \
                 solvers go on getting those.",
            );
        }
    }
    Ok(())
}

/// Keeps a target, or the tests of a library, out of a build of the whole workspace.
pub fn set_aside(krate: &mut Crate, target: &Target, path: &str, why: &str) -> Result<()> {
    let (name, kind) = (&target.name, target.kind[0].to_string());
    if kind.ends_with("lib") {
        krate.note(format!("The tests in {name} run only with `cargo test --lib`, for {why}."));
        return krate.set("lib.test = false\nlib.bench = false");
    }
    krate.note(format!("Built only with `--features {SET_ASIDE}`, for {why}: {path}."));
    krate.set(&format!(
        r#"features.{SET_ASIDE} = []
        [[{kind}]]
        name = {name:?}
        path = {path:?}
        required-features = ["{SET_ASIDE}"]"#
    ))
}

/// For an input with `\r\n` line ends: what `cargo aoc` leaves after its last line.
fn crlf_tail(input: &[u8]) -> Option<&str> {
    let text = str::from_utf8(input).ok().filter(|text| text.contains("\r\n"))?;
    let text = text.trim_end_matches('\n');
    text.strip_prefix(text.trim_end_matches(['\r', '\n']))
}

/// Writes the build script, and gives its path.
fn build_script(krate: &mut Crate) -> Result<String> {
    let Some(own) = krate.targets("custom-build").pop() else {
        return create(krate, "build.rs", BUILD);
    };
    let (mut source, own) = (text_of(&own.src_path), krate.relative(&own.src_path));
    let main = regex(r"(?m)^[^/\n]*fn main\([^{]*\{").find(&source);
    let body = main.with_context(|| format!("{own}: expected `fn main`, found none"))?.end();
    source.insert_str(body, "\n    aoc_build::run();");
    let script = create(krate, &own, &source)?;
    krate.note(format!(
        "A crate has one build script, so {script} is a copy of {own} that also lists the \
         solvers. Edit that from now on, and have it print `cargo::rerun-if-changed` for each \
         file that it reads."
    ));
    Ok(script)
}

/// Writes the file `wanted` or, if that exists, one such as `src/main_aoc.rs`. Gives its path.
fn create(krate: &Crate, wanted: &str, source: &str) -> Result<String> {
    let mut path = wanted.to_owned();
    while files::exists(&krate.draft.folder.join(&path)) {
        path = format!("{}_aoc.rs", path.trim_end_matches(".rs"));
    }
    files::write(&krate.draft.folder.join(&path), source)?;
    Ok(path)
}
