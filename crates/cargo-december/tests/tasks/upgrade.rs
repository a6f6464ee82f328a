//! `import`, on an invented clone of this repository.

use std::fs;

use crate::import::{answers, import, snapshot};
use crate::sandbox::{Sandbox, checkout, git, write};

const ROOT: &str = r#"[workspace]
members = ["crates/*/src/..", "xtask/template"]
package = { version = "0.1.0", edition = "2024", license = "MIT", readme = "README.md" }
lints.rust = { missing_docs = "warn", unsafe_code = "deny", unused_parens = "allow" }
[workspace.dependencies]
aoc-build = { path = "crates/aoc-build" }
aoc-common = { path = "crates/aoc-common" }
aoc-harness = { path = "crates/aoc-harness" }
aoc-records = { path = "crates/aoc-records" }
aoc-runner = "0.3"
aoc-runner-derive = "0.3"
hash = { package = "rustc-hash", version = "2" }
shared = { path = "crates/shared" }
[profile.release]
lto = true"#;

const DAY: &str = r#"[package]
name = "NAME"
version.workspace = true
edition.workspace = true
license.workspace = true
readme.workspace = true
metadata.aoc = { year = 2015, day = 1 }
[dependencies]
aoc-common.path = "../../crates/aoc-common"
aoc-harness.workspace = true
aoc-runner.workspace = true
aoc-runner-derive.workspace = true
hash.workspace = true
shared.workspace = true
[build-dependencies]
aoc-build.workspace = true
[lints]
workspace = true"#;

/// A clone whose one day of the player's is `name`, and answers with `expression`. It has no Git
/// history, so any of our files may have been changed.
fn clone_with(name: &str, expression: &str) -> Sandbox {
    let sandbox = Sandbox::with_empty_workspace();
    let put = |file: &str, text: &str| write(&sandbox.path("project").join(file), text);
    put("Cargo.toml", ROOT);
    for name in "aoc-build aoc-common aoc-harness aoc-records day09-marble shared".split(' ') {
        put(&format!("crates/{name}/Cargo.toml"), &format!("[package]\nname = '{name}'"));
        put(&format!("crates/{name}/src/lib.rs"), "pub const TEN: usize = 10;");
    }
    put("crates/day09-marble/src/bin/day09-marble/main.rs", "fn main() {}");
    for (folder, name, expression) in [
        (&*format!("crates/{name}"), name, expression),
        ("xtask/template", "xtask-template", "input.len() /* my own start */"),
    ] {
        let library = format!(
            "#[aoc_runner_derive::aoc(day1, part1)] fn f(input: &str) -> usize {{ {expression} }}
            aoc_runner_derive::aoc_lib! {{ year = 2015 }}"
        );
        put(&format!("{folder}/Cargo.toml"), &DAY.replace("NAME", name));
        put(&format!("{folder}/build.rs"), "fn main() { aoc_build::run() }");
        put(&format!("{folder}/src/main.rs"), "aoc_harness::main!();");
        put(&format!("{folder}/src/lib.rs"), &library);
    }
    put("inputs/2015/day1.txt", "abc\n");
    sandbox
}

#[test]
fn the_players_work_comes_over_and_ours_does_not() {
    let sandbox = clone_with("day01-upgraded", "(input.len() + shared::TEN)");
    let clone = sandbox.path("project");
    let verdicts = r#"{"format": 1, "inputs": {
        "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad":
        {"part1": {"accepted": "13"}}}}"#;
    write(&clone.join("inputs/2015/day1.verdicts.json"), verdicts);
    write(&clone.join("inputs/samples/2015/day1.txt"), "mine");
    let our_sample = "inputs/samples/2018/day9.txt";
    let saved_on_windows = fs::read_to_string(checkout().join(our_sample)).unwrap();
    write(&clone.join(our_sample), saved_on_windows.replace('\n', "\r\n"));
    write(&clone.join("crates/day01-upgraded/target/built"), "");
    write(&clone.join("notes.md"), "Mine.");
    let before = snapshot(&clone);

    let ran = import(&sandbox, &[]).succeeds().says("2015/1").says("notes.md");
    ran.says("crates/aoc-common");
    assert_eq!(snapshot(&clone), before);
    assert_eq!(sandbox.files_in("workspace/crates"), ["day01-upgraded", "my-helpers", "shared"]);
    assert_eq!(sandbox.files_in("workspace/inputs/samples"), ["2015"]);
    assert!(!sandbox.root.join("crates/day01-upgraded/target/built").exists());

    let ran = sandbox.run("run 2015/1 --part 1 --offline --format json").succeeds();
    assert_eq!([ran.column("answer"), ran.column("checked")], [["13"], ["true"]]);
    let manifest = sandbox.read("workspace/crates/day01-upgraded/Cargo.toml");
    assert!(manifest.contains(r#"edition = "2024""#));
    assert!(!manifest.contains("missing_docs"), "{manifest}");

    let imported = snapshot(&sandbox.root);
    import(&sandbox, &[]).succeeds();
    assert_eq!(snapshot(&sandbox.root), imported);

    sandbox.run("new 2016/2 upgraded").succeeds();
    assert!(sandbox.read("workspace/crates/day02-upgraded/src/lib.rs").contains("my own start"));
    write(&sandbox.path("inputs/2016/day2.txt"), "ab");
    assert_eq!(answers(&sandbox), ["13", "2"]);
}

#[test]
fn a_day_that_needs_the_players_aoc_common_comes_over_and_is_named() {
    let sandbox = clone_with("day01-stranded", "input.len() + aoc_common::TEN");
    import(&sandbox, &["--name", "other"]).exits(2);
    import(&sandbox, &[])
        .succeeds()
        .says("day01-stranded failed to compile")
        .says("crates/aoc-common");
    assert!(sandbox.root.join("crates/day01-stranded/src/lib.rs").exists());
}

#[test]
fn only_the_files_that_the_player_made_or_changed_are_named_as_left_behind() {
    let sandbox = clone_with("day01-historic", "input.len()");
    let put = |file: &str, text: &str| write(&sandbox.path("project").join(file), text);
    put("docs/days.md", "Ours.");
    put("README.md", "Ours.");
    put(".gitattributes", "inputs/** filter=git-crypt");
    git(&sandbox, "init --quiet ../project");
    git(&sandbox, "-C ../project add .");
    git(&sandbox, "-C ../project commit --quiet --message=Release");
    let ran = import(&sandbox, &[]).succeeds();
    assert!(!ran.stderr.contains("Left behind"), "{ran:?}");
    assert!(!sandbox.root.join("template").exists());

    put("README.md", "Mine.");
    put(".github/mine.yml", "");
    git(&sandbox, "-C ../project add .");
    git(
        &sandbox,
        "-C ../project commit --quiet --message=Mine --author=player<me@example.invalid>",
    );
    put("crates/aoc-common/src/lib.rs", "// Mine.");
    put("docs/diary.md", "Mine.");
    put("inputs/samples/2015/day1.txt", "Under git-crypt.");
    let left = "Left behind: .github, README.md, crates/aoc-common/src, docs/diary.md\n";
    import(&sandbox, &[]).succeeds().says(left);
    assert!(sandbox.path("inputs/imported/samples/2015/day1.txt").exists());
    assert!(!sandbox.root.join("inputs/samples/2015").exists());
}

#[test]
fn what_is_here_is_kept() {
    let sandbox = clone_with("day01-clashing", "input.len()");
    sandbox.run("new 2015/1 clashing").succeeds();
    write(&sandbox.root.join("template/src/lib.rs"), "// Newer.");
    for (file, text) in [
        ("inputs/2015/day1.txt", "here"),
        ("project/inputs/2015/day1.clone.txt", "a third"),
        ("workspace/inputs/samples/2015/day1.txt", "here"),
        ("project/inputs/samples/2015/day1.txt", "there"),
        ("project/inputs/samples/2015/day1.answers.json", "{}"),
    ] {
        write(&sandbox.path(file), text);
    }
    let day = sandbox.root.join("crates/day01-clashing");
    let before = snapshot(&day);

    import(&sandbox, &[]).fails().says("there is a crate called day01-clashing already");
    assert_eq!(snapshot(&day), before);
    fs::remove_dir_all(day).unwrap();
    import(&sandbox, &[]).succeeds().says("There is a template/ here already");
    let input = |name| sandbox.read(&format!("inputs/2015/{name}.txt"));
    assert_eq!(["day1", "day1.clone", "day1.clone.clone"].map(input), ["here", "a third", "abc\n"]);
    let samples = sandbox.files_in("workspace/inputs/samples/2015");
    assert_eq!(samples, ["day1.clone.answers.json", "day1.clone.txt", "day1.txt"]);
    assert_eq!(sandbox.read("workspace/template/src/lib.rs"), "// Newer.");
}
