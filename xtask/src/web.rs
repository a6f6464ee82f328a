//! The `web` task: builds the page in `web/`, and writes it to a folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use aoc_solve::{Workspace, files, tools};

const TARGET: &str = "wasm32-unknown-unknown";

/// Lists what was last written to the folder, so that the next build replaces nothing else.
const RECEIPT: &str = ".xtask-web";

pub fn run(workspace: &Workspace, out: &Path) -> Result<()> {
    let site = workspace.root.join("web/site");
    ensure!(site.is_dir(), "cannot find {}", site.display());
    let mut page = BTreeMap::from([("solvers.wasm".into(), build_solvers(workspace)?)]);
    for file in files::below(&site) {
        page.insert(file.strip_prefix(&site)?.to_owned(), files::read(&file)?);
    }
    write(&page, out)?;

    let kilobytes = page.values().map(Vec::len).sum::<usize>().div_ceil(1000);
    let out = out.display();
    println!("Wrote the page to {out} ({kilobytes} kB). A browser runs it only from a server:");
    println!("  python3 -m http.server --bind 127.0.0.1 --directory \"{out}\"");
    Ok(())
}

/// Builds the WebAssembly module.
fn build_solvers(Workspace { root, target, .. }: &Workspace) -> Result<Vec<u8>> {
    let (web, target) = (root.join("web"), target.join("web"));
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let sysroot =
        PathBuf::from(tools::output(rustc.args(["--print", "sysroot"]).current_dir(&web))?);
    ensure!(
        sysroot.join("lib/rustlib").join(TARGET).is_dir(),
        "the page needs Rust's {TARGET} target; run `rustup target add {TARGET}`, or install it \
         in the way that you installed Rust"
    );
    // The days get the versions of their dependencies that they are tested with.
    fs::copy(root.join("Cargo.lock"), web.join("Cargo.lock")).context("cannot copy Cargo.lock")?;

    // A panic's message names its source file, which would publish the builder's folders.
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let folders = [env::home_dir(), cargo_home, Some(sysroot), Some(root.clone())];
    let remap = |folder: PathBuf| format!("--remap-path-prefix={}=", folder.display());
    let flags = Vec::from_iter(folders.into_iter().flatten().map(remap));

    let mut build = tools::cargo(&web);
    build.args(["build", "--release", "--target", TARGET, "--target-dir"]).arg(&target);
    build.args(["--config", &format!("target.{TARGET}.rustflags={}", serde_json::json!(flags))]);
    // Either would replace the flags in web/.cargo/config.toml, vector instructions and all.
    build.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    ensure!(build.status().context("cannot run cargo")?.success(), "cannot build the solvers");
    files::read(&target.join(TARGET).join("release/aoc_web.wasm"))
}

/// Writes nothing if that would replace a file which an earlier build did not leave as it is.
fn write(page: &BTreeMap<PathBuf, Vec<u8>>, out: &Path) -> Result<()> {
    let receipt = fs::read_to_string(out.join(RECEIPT)).unwrap_or_default();
    for (name, bytes) in page {
        let path = out.join(name);
        let is_ours = |old: Vec<u8>| old == *bytes || receipt.contains(&receipt_line(name, &old));
        ensure!(
            !files::exists(&path) || fs::read(&path).is_ok_and(is_ours),
            "{} is in the way: this task did not write it, or it has been changed since; \
             move it, or choose another folder",
            path.display()
        );
    }

    let mut receipt = String::from("format 1\n");
    for (name, bytes) in page {
        files::write(&out.join(name), bytes)?;
        receipt += &receipt_line(name, bytes);
    }
    files::write(&out.join(RECEIPT), receipt)
}

/// The checksum is FNV-1a, because the standard library's may change with each release.
fn receipt_line(name: &Path, bytes: &[u8]) -> String {
    let mix = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x} {}\n", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix), name.display())
}
