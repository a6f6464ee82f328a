//! What gets built, and how.

use std::collections::BTreeSet;
use std::path::Path;

use crate::sandbox::{Ran, Sandbox, checkout, write};

/// Each crate that building `packages` takes.
fn needed(root: &Path, packages: &str) -> BTreeSet<String> {
    let mut tree = cargo_december::cargo(root);
    tree.args(["tree", "--edges=no-dev", "--prefix=none"]).args(packages.split(' '));
    let tree = Ran::of(&mut tree).succeeds().stdout;
    tree.lines().filter_map(|line| line.split(' ').next()).map(str::to_owned).collect()
}

#[test]
fn solving_offline_builds_no_tls_or_html_parser() {
    let [xtask, tool] = ["-p xtask", "-p cargo-december"].map(|it| needed(checkout(), it));
    for heavy in ["rustls", "html5gum"] {
        assert!(!xtask.contains(heavy) && tool.contains(heavy), "{heavy}");
    }
}

#[test]
fn a_players_day_builds_nothing_for_tables_charts_or_clap_derive() {
    let day = needed(&Sandbox::new().root, "-p day09-test-marbles");
    assert!(day.contains("aoc-harness"));
    for heavy in ["svg", "indicatif", "comfy-table", "clap_derive", "anstream"] {
        assert!(!day.contains(heavy), "{heavy}");
    }
}

#[test]
fn each_kind_of_run_gets_its_own_settings_and_a_solvers_crates_are_optimised() {
    let sandbox = Sandbox::with_empty_workspace();
    let solvers = r#"
        #[aoc(part1)] fn f(_: &str) -> String { format!("{} {}", cfg!(debug_assertions), level::LEVEL) }
        #[aoc(part2)] fn g(text: &str) -> u8 { 255 + text.len() as u8 }"#;
    sandbox.add_day(18, "test-modes", solvers);
    let shared = sandbox.add_shared_crate("level", "day18-test-modes");
    // The other sandboxes optimise nothing. This one shares their dependencies, and optimises the
    // player's crates as the starter has it.
    let root = sandbox.read("workspace/Cargo.toml");
    let plain = "[profile.release.package.'*']\nopt-level = 0\n";
    write(&sandbox.path("workspace/Cargo.toml"), root + plain);
    let run = |args| Ran::of(sandbox.command(args).env_remove("CARGO_PROFILE_RELEASE_OPT_LEVEL"));
    let level = r#"fn main() { println!("cargo::rustc-env=LEVEL={}", std::env::var("OPT_LEVEL").unwrap()) }"#;
    write(&shared.join("build.rs"), level);
    write(&shared.join("src/lib.rs"), r#"pub const LEVEL: &str = env!("LEVEL");"#);

    assert_eq!(run("run 18 --format json").succeeds().column("answer"), ["false 3", "6"]);
    let ran = run("run 18 --debug").fails().says("true ").says("attempt to add with overflow");
    ran.says("with its symbols, is ");
    run("run 18 --part 1 --repeat 0.01").succeeds().says("false 3").says("profile");
}
