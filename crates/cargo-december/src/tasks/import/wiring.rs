//! Gives a crate that was written for other tools what a day has here.

use std::path::Path;

use anyhow::{Context, Result};
use aoc_output::note;
use aoc_solve::system::files;
use cargo_metadata::Target;

use super::manifest::set;
use super::project::Crate;
use super::read::{regex, relative, text_of};

/// Keeps the workspace's lints and formatting away from the crate.
pub fn exempt(Crate { package, draft, .. }: &Crate) -> Result<()> {
    set(draft, "lints = {}")?;
    let settings = format!(
        r#"package.edition = "{}"
        package.publish = false
        package.metadata.import.imported = true
        lints.clippy.all = "allow"
        lints.rustdoc.all = "allow""#,
        package.edition
    );
    set(draft, &settings)?;
    let config = "# Imported source keeps its own layout.\ndisable_all_formatting = true\n";
    files::write(&draft.join("rustfmt.toml"), config)
}

/// Adds the build script, and the binary that the tasks run. Of its own binaries, `kept` are built.
pub fn add_harness(krate: &Crate, kept: &[Target]) -> Result<()> {
    let Crate { name, folder, draft, days, .. } = krate;
    let year = days.keys().next().context("expected a day")?.year();
    let script = build_script(krate)?;
    let suffix = if kept.iter().any(|binary| binary.name == *name) { "-aoc" } else { "" };
    // `cargo aoc` takes the library to be named like the package.
    let library = name.replace('-', "_");
    let mut settings = format!(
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
        path = "../../.cargo/day/main.rs"
        bench = false
        doc = false"#
    );
    for Target { name, src_path, required_features: features, .. } in kept {
        let path = relative(folder, src_path);
        settings += &format!(
            "\n[[bin]]\nname = {name:?}\npath = {path:?}\nrequired-features = {features:?}"
        );
    }
    set(draft, "bin = []")?;
    set(draft, &settings).map(drop)
}

/// Keeps a target of the crate in `folder`, or the tests of a library, out of a build of the whole
/// workspace. Says if that is a change.
pub fn set_aside(krate: &Crate, target: &Target, folder: &Path, why: &str) -> Result<bool> {
    let (name, kind, path) = (&target.name, &target.kind[0], relative(folder, &target.src_path));
    let (settings, when) = if target.is_lib() {
        ("lib.test = false\nlib.bench = false".into(), "Tested only with `cargo test --lib`")
    } else {
        let settings = format!(
            r#"features.set-aside = []
            [[{kind}]]
            name = {name:?}
            path = {path:?}
            required-features = ["set-aside"]"#
        );
        (settings, "Built only with `--features set-aside`")
    };
    let is_changed = set(&krate.draft, &settings)?;
    if is_changed {
        note(format!("{when}, for {why}: {path}"));
    }
    Ok(is_changed)
}

/// Writes the build script, and gives its path.
fn build_script(krate: &Crate) -> Result<String> {
    let Some(Target { src_path, .. }) = krate.targets("custom-build").pop() else {
        return Ok("../../.cargo/day/build.rs".into());
    };
    let (source, own) = (text_of(&src_path), relative(&krate.folder, src_path));
    let source =
        regex(r"(?m)^[^/\n]*fn main\([^{]*\{").replace(&source, "$0\n    aoc_build::run();");
    let script = write_beside(krate, &own, &source)?;
    note(format!(
        "A crate has one build script, so {script} is a copy of {own} that also lists the \
         solvers. Edit that from now on, and have it print `cargo::rerun-if-changed` for each \
         file that it reads."
    ));
    Ok(script)
}

/// Writes an edited copy of the draft's file at `path`, such as `src/main_aoc.rs`. Gives its path.
pub fn write_beside(krate: &Crate, path: &str, source: &str) -> Result<String> {
    let copy = format!("{}_aoc.rs", path.trim_end_matches(".rs"));
    files::write(&krate.draft.join(&copy), source).map(|()| copy)
}
