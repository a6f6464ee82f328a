//! `init`, and what the tool says of itself.

use std::fs;

use crate::sandbox::{Ran, Sandbox, checkout, git, write};

fn init(sandbox: &Sandbox, folder: &str) -> Ran {
    let mut init = sandbox.command(&format!("init {folder}"));
    Ran::of(init.arg("--source").arg(checkout()).env("CARGO_NET_OFFLINE", "true"))
}

#[test]
fn a_failure_makes_nothing_and_deletes_nothing() {
    let sandbox = Sandbox::at(|folder| folder.to_owned());
    write(&sandbox.path("old/Cargo.toml"), "mine");
    for folder in ["old", "typo/../old", "old/Cargo.toml", "new"] {
        sandbox.run(&format!("init {folder} --source file:///no/such/repository")).fails();
    }
    init(&sandbox, "typo/../old").fails();
    init(&sandbox, "old").fails().says("to be an empty folder, found old");
    assert_eq!(sandbox.files_in("old"), ["Cargo.toml"]);
    assert_eq!(sandbox.read("old/Cargo.toml"), "mine");
    assert!(!sandbox.path("new").exists() && !sandbox.path("typo").exists());
}

#[test]
fn it_fills_an_empty_repository_and_finishes_its_own_work() {
    let sandbox = Sandbox::at(|folder| folder.to_owned());
    git(&sandbox, "init --quiet cloned");
    git(&sandbox, "-C cloned remote add origin ../elsewhere");
    init(&sandbox, "cloned").succeeds().says("it has no workflow");
    assert_eq!(git(&sandbox, "-C cloned remote"), "origin\n");
    assert!(sandbox.read("cloned/Cargo.toml").contains(r#"style = "plain""#));
    assert!(!sandbox.path("cloned/.github").exists());

    let whole = sandbox.files_in("cloned");
    init(&sandbox, "cloned").fails().says("Cargo.lock");
    for file in ["cloned/Cargo.lock", "cloned/README.md"] {
        fs::remove_file(sandbox.path(file)).unwrap();
    }
    init(&sandbox, "cloned").succeeds();
    assert_eq!(sandbox.files_in("cloned"), whole);
}

#[test]
fn it_has_a_version_and_completions() {
    let sandbox = Sandbox::at(|folder| folder.to_owned());
    let version = sandbox.run("--version").succeeds().stdout;
    assert!(
        version.starts_with(concat!("cargo-december ", env!("CARGO_PKG_VERSION"), " (")),
        "{version}"
    );
    for shell in ["bash", "zsh", "fish", "powershell"] {
        sandbox
            .run(&format!("completions {shell}"))
            .succeeds()
            .says("leaderboard")
            .says("max-memory");
    }
}
