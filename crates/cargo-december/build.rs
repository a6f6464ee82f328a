//! Finds the commit that `--version` names.

use std::fs;
use std::process::Command;

fn main() {
    // It names no file to watch, so Cargo runs it again whenever this package changes. Watching Git
    // would rebuild the tool each time that a player commits a day in a clone.
    let commit = in_package().or_else(in_checkout);
    let commit = commit.as_ref().and_then(|commit| commit.get(..9)).unwrap_or("commit unknown");
    println!("cargo::rustc-env=DECEMBER_COMMIT={commit}");
}

fn in_package() -> Option<String> {
    let json = fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some(json.split_once(r#""sha1""#)?.1.split('"').nth(1)?.to_owned())
}

/// A copy of the source may lie in another project's repository, which does not track it.
fn in_checkout() -> Option<String> {
    let git = |args: &[&str]| {
        let output = Command::new("git").args(args).output().ok()?;
        String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
    };
    git(&["ls-files", "--error-unmatch", "Cargo.toml"])?;
    git(&["rev-parse", "HEAD"])
}
