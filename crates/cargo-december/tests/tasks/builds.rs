//! What gets built, and how.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;

use crate::sandbox::{PATIENCE, Ran, Running, Sandbox, checkout, write};

/// Each crate that building `packages` takes.
fn needed(root: &Path, packages: &str) -> BTreeSet<String> {
    let mut tree = aoc_solve::tools::cargo(root);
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
    for heavy in ["svg", "comfy-table", "clap_derive", "anstream"] {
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

    assert_eq!(run("run 18 --format json").fails().column("answer"), ["true 3", "null"]);
    run("bench 18 --samples --budget 0.01").succeeds().says("false 3");
    let ran = run("run 18 --debug").fails().says("true ").says("attempt to add with overflow");
    ran.says("with its symbols, is ");
    run("run 18 --part 1 --repeat 0.01").succeeds().says("false 3").says("profile");
}

#[test]
fn a_relative_target_folder_is_one_folder_wherever_cargo_is_called() {
    // The day has no dependencies, since it is built in a folder of its own.
    let sandbox = Sandbox::at(|folder| folder.join("workspace/day"));
    write(&sandbox.path("workspace/Cargo.toml"), "[workspace]\nmembers = ['day']");
    let manifest = "[package]\nname = 'bare'\nmetadata.aoc = { year = 2020, day = 1 }";
    write(&sandbox.root.join("Cargo.toml"), manifest);
    write(&sandbox.root.join("src/main.rs"), "fn main() {}");

    // The first build makes Cargo.lock, so `watch` reads the workspace again, from its root.
    let mut watch = sandbox.command("watch");
    watch.env("CARGO_TARGET_DIR", "built").stdin(Stdio::null()).stdout(Stdio::piped());
    let mut watch = Running(watch.spawn().unwrap());
    let mut stdout = watch.0.stdout.take().unwrap();
    let (sender, shown) = mpsc::channel();
    thread::spawn(move || sender.send(stdout.read_exact(&mut [0])));
    shown.recv_timeout(PATIENCE).expect("watch showed nothing").unwrap();
    assert!(sandbox.root.join("built/xtask").exists() && !sandbox.path("workspace/built").exists());
}

#[test]
fn a_crate_that_is_added_as_the_manual_says_gets_no_warning() {
    let sandbox = Sandbox::with_empty_workspace();
    // A starter has no lints, so this takes those that a clone has.
    let manifest = |root: &Path| -> toml_edit::DocumentMut {
        std::fs::read_to_string(root.join("Cargo.toml")).unwrap().parse().unwrap()
    };
    let mut linted = manifest(&sandbox.root);
    assert!(linted["workspace"].get("lints").is_none());
    linted["workspace"]["lints"] = manifest(checkout())["workspace"]["lints"].clone();
    write(&sandbox.root.join("Cargo.toml"), linted.to_string());

    sandbox.add_day(24, "test-shares", "#[aoc(part1)] fn f(_: &str) -> u64 { intcode::add(1, 2) }");
    for args in
        ["new --lib crates/intcode", "add intcode --path crates/intcode -p day24-test-shares"]
    {
        Ran::of(aoc_solve::tools::cargo(&sandbox.root).args(args.split(' '))).succeeds();
    }
    let ran = sandbox.run("run --part 1 --format json").succeeds();
    assert_eq!(ran.column("answer"), ["3"]);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
}
