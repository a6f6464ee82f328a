//! Hands over to a stand-in for the program, which builds in a moment.
//!
//! This test plays xtask itself.

#[path = "../src/hand_over.rs"]
mod hand_over;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, fs};

const STAND_IN: &str = r#"fn main() {
    println!("\ngiven {}", Vec::from_iter(std::env::args().skip(1)).join(" "));
    std::thread::sleep(std::time::Duration::from_secs(120));
    println!("still running");
}"#;

#[test]
fn the_program_can_be_built_again_while_it_runs_and_ends_with_xtask() {
    if env::var_os("IS_XTASK").is_some() {
        hand_over::run().unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let (root, suffix) = (folder.path(), env::consts::EXE_SUFFIX);
    let manifest = "[workspace]\n[package]\nname = 'cargo-december'\nedition = '2024'";
    fs::create_dir(root.join("src")).unwrap();
    fs::write(root.join("Cargo.toml"), manifest).unwrap();
    fs::write(root.join("src/main.rs"), STAND_IN).unwrap();
    let xtask = root.join(format!("xtask{suffix}"));
    fs::copy(env::current_exe().unwrap(), &xtask).unwrap();

    let mut command = Command::new(&xtask);
    command.arg("--nocapture").env("IS_XTASK", "1").env("CARGO_TARGET_DIR", root.join("target"));
    let mut child = command.current_dir(root).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.find(|line| line.starts_with("given")).unwrap(), "given xtask --nocapture");

    // To replace a program, Cargo first removes it.
    fs::remove_file(xtask).unwrap();
    fs::remove_dir_all(root.join("target")).unwrap();
    assert!(fs::File::open(root.join("cargo-december.lock")).unwrap().try_lock().is_ok());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(lines.next(), None);
}
