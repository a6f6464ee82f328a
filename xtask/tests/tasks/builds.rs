//! What gets built, and how.

use std::collections::BTreeSet;
use std::process::Command;

use crate::sandbox::{Ran, Sandbox, checkout, write};

/// Each crate that building `packages` takes, with its features.
fn needed(packages: &str) -> BTreeSet<String> {
    let mut tree = Command::new(env!("CARGO"));
    tree.args(["tree", "--edges=no-dev", "--prefix=none", "--format={p} [{f}]"]);
    let tree = Ran::of(tree.args(packages.split(' ')).current_dir(checkout())).succeeds().stdout;
    tree.lines()
        .filter(|it| !it.is_empty())
        .map(|it| it.trim_end_matches(" (*)").to_owned())
        .collect()
}

#[test]
fn solving_offline_builds_no_tls_parser_or_watcher_and_nothing_twice() {
    let [xtask, day] = ["-p xtask", "-p xtask-template"].map(needed);
    for unwanted in ["rustls ", "html5gum ", "notify "] {
        assert!(xtask.union(&day).all(|it| !it.starts_with(unwanted)), "{unwanted}");
    }
    let name = |it: &String| it.split(" [").next().unwrap().to_owned();
    let in_xtask = BTreeSet::from_iter(xtask.iter().map(name));
    // aoc-runner's macros want serde without its derive, which is too small to matter.
    let again = day
        .difference(&xtask)
        .filter(|it| in_xtask.contains(&name(it)) && !it.starts_with("serde v"));
    assert_eq!(Vec::from_iter(again), [""; 0]);
}

#[test]
fn each_kind_of_run_gets_its_own_settings_and_a_solvers_crates_are_optimised() {
    let sandbox = Sandbox::with_empty_workspace();
    let solvers = r#"
        #[aoc(part1)] fn f(_: &str) -> String { format!("{} {}", cfg!(debug_assertions), level::LEVEL) }
        #[aoc(part2)] fn g(text: &str) -> u8 { 255 + text.len() as u8 }"#;
    sandbox.add_day(18, "test-modes", solvers);
    let shared = sandbox.add_shared_crate("level", "day18-test-modes");
    // `level` stands for a crate that the manifest leaves unoptimised for xtask's sake.
    let root = sandbox.read("workspace/Cargo.toml");
    write(
        &sandbox.path("workspace/Cargo.toml"),
        root.replace("svg.opt-level", "level.opt-level = 0\nsvg.opt-level"),
    );
    let level = r#"fn main() { println!("cargo::rustc-env=LEVEL={}", std::env::var("OPT_LEVEL").unwrap()) }"#;
    write(&shared.join("build.rs"), level);
    write(&shared.join("src/lib.rs"), r#"pub const LEVEL: &str = env!("LEVEL");"#);

    assert_eq!(sandbox.run("run 18 --format json").succeeds().column("answer"), ["false 3", "6"]);
    let ran =
        sandbox.run("run 18 --debug").fails().says("true ").says("attempt to add with overflow");
    ran.says("with its symbols, is ");
    sandbox.run("run 18 --part 1 --repeat 0.01").succeeds().says("false 3").says("profile");
}
