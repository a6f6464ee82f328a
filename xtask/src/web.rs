//! The `web` task: builds the page in `web/`, and writes it to a folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, bail, ensure};
use aoc_solve::system::tools::cargo;
use aoc_solve::workspace::Workspace;

const TARGET: &str = "wasm32-unknown-unknown";

/// Lists what was last written to the folder, so that the next build replaces nothing else.
const RECEIPT: &str = ".xtask-web";

struct File {
    name: String,
    bytes: Vec<u8>,
}

pub fn run(workspace: &Workspace, out: &Path) -> Result<()> {
    let site = workspace.root.join("web/site");
    let entries = fs::read_dir(&site).with_context(|| format!("cannot open {}", site.display()))?;
    let mut files = vec![File::read("solvers.wasm".into(), &build_solvers(workspace)?)?];
    for entry in entries {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // Editors and file managers leave hidden files about.
        if !name.starts_with('.') {
            files.push(File::read(name, &entry.path())?);
        }
    }
    write(&files, out)?;

    let kilobytes = files.iter().map(|file| file.bytes.len()).sum::<usize>().div_ceil(1000);
    let out = out.display();
    println!("Wrote the page to {out} ({kilobytes} kB). A browser runs it only from a server:");
    println!("  python3 -m http.server --bind 127.0.0.1 --directory \"{out}\"");
    Ok(())
}

/// Builds the WebAssembly module, and gives its path.
fn build_solvers(Workspace { root, target, .. }: &Workspace) -> Result<PathBuf> {
    let (web, target) = (root.join("web"), target.join("web"));
    let sysroot = sysroot(&web)?;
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

    let mut build = cargo(&web);
    build.args(["build", "--release", "--target", TARGET, "--target-dir"]).arg(&target);
    build.args(["--config", &format!("target.{TARGET}.rustflags={}", serde_json::json!(flags))]);
    // Either would replace the flags in web/.cargo/config.toml, vector instructions and all.
    build.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    ensure!(build.status().context("cannot run cargo")?.success(), "cannot build the solvers");
    Ok(target.join(TARGET).join("release/aoc_web.wasm"))
}

fn sysroot(folder: &Path) -> Result<PathBuf> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let output = rustc.args(["--print", "sysroot"]).current_dir(folder).output();
    Ok(String::from_utf8(output.context("cannot run rustc")?.stdout)?.trim_end().into())
}

/// Writes nothing if that would replace a file which an earlier build did not leave as it is.
fn write(files: &[File], out: &Path) -> Result<()> {
    fs::create_dir_all(out).with_context(|| format!("cannot make the folder {}", out.display()))?;
    let receipt = fs::read_to_string(out.join(RECEIPT)).unwrap_or_default();
    for File { name, bytes } in files {
        let path = out.join(name);
        match fs::read(&path) {
            Ok(old) if old == *bytes || receipt.contains(&receipt_line(name, &old)) => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            _ => bail!(
                "{} is in the way: this task did not write it, or it has been changed since; \
                 move it, or choose another folder",
                path.display()
            ),
        }
    }

    let save = |name: &str, bytes: &[u8]| {
        let path = out.join(name);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    };
    let mut receipt = String::from("format 1\n");
    for File { name, bytes } in files {
        save(name, bytes)?;
        receipt += &receipt_line(name, bytes);
    }
    save(RECEIPT, receipt.as_bytes())
}

/// The checksum is FNV-1a, because the standard library's may change with each release.
fn receipt_line(name: &str, bytes: &[u8]) -> String {
    let mix = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x} {name}\n", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

impl File {
    fn read(name: String, path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { name, bytes })
    }
}
