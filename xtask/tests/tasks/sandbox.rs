//! A temporary home, inputs folder, clock and site, and a way to run xtask among them.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;
use toml_edit::{DocumentMut, value};

use crate::server::Server;

pub const TOKEN: &str = "53616c7465645f5f0123456789abcdef";
pub const MARBLES: &str = "9 players; last marble is worth 25 points\n";

/// An hour before 2025/1 unlocks.
pub const START_MILLIS: u64 = 1_764_561_600_000;

pub struct Sandbox {
    pub folder: TempDir,
    /// The workspace that xtask runs in.
    pub root: PathBuf,
    pub site: Server,
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn write(file: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, bytes).unwrap();
}

impl Sandbox {
    /// Runs in the real checkout, but never touches its inputs.
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let clock = folder.path().join("clock");
        write(&clock, START_MILLIS.to_string());
        Self { folder, root: checkout().join("xtask"), site: Server::start(clock) }
    }

    /// Runs in a workspace of its own, which starts with no days. It borrows the checkout's shared
    /// crates and its `target`, so give each test's days their own names.
    pub fn with_empty_workspace() -> Self {
        let mut sandbox = Self::new();
        sandbox.root = sandbox.path("workspace");
        let mut manifest: DocumentMut =
            fs::read_to_string(checkout().join("Cargo.toml")).unwrap().parse().unwrap();
        manifest.remove("profile");
        let workspace = &mut manifest["workspace"];
        workspace["members"].as_array_mut().unwrap().retain(|name| name.as_str() != Some("xtask"));
        workspace["package"]["repository"] = value("https://repository.example");
        for name in ["aoc-build", "aoc-common", "aoc-harness"] {
            let path = checkout().join("crates").join(name);
            workspace["dependencies"][name]["path"] = value(path.to_str().unwrap());
        }
        write(&sandbox.root.join("Cargo.toml"), manifest.to_string());
        write(&sandbox.root.join("Cargo.lock"), fs::read(checkout().join("Cargo.lock")).unwrap());
        write(
            &sandbox.root.join("crates/empty/Cargo.toml"),
            "[package]\nname = 'empty'\nedition = '2024'",
        );
        write(&sandbox.root.join("crates/empty/src/lib.rs"), "");
        sandbox
    }

    /// Adds day `day` of 2020, with an example and with `solvers` as its library.
    pub fn add_day(&self, day: u8, name: &str, solvers: &str) {
        self.run(&format!("new 2020/{day} {name}")).succeeds();
        write(&self.root.join(format!("crates/day{day:02}-{name}/example.txt")), "  a\n\nb \n");
        self.rewrite_day(day, name, solvers);
    }

    pub fn rewrite_day(&self, day: u8, name: &str, solvers: &str) {
        let solvers = solvers.replace("#[aoc(", &format!("#[aoc_runner_derive::aoc(day{day}, "));
        let library =
            format!("//! A day.\n{solvers}\naoc_runner_derive::aoc_lib! {{ year = 2020 }}");
        write(&self.root.join(format!("crates/day{day:02}-{name}/src/lib.rs")), library);
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// The names of the files in a folder, which need not exist.
    pub fn files_in(&self, relative: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(relative)).into_iter().flatten();
        let mut names =
            Vec::from_iter(entries.map(|e| e.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// A command with no token.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command
            .args(args.split(' '))
            .arg("--inputs")
            .arg(self.path("inputs"))
            .current_dir(&self.root);
        for (name, _) in env::vars_os() {
            let upper = name.to_string_lossy().to_uppercase();
            if ["AOC", "ADVENT", "XDG_", "GITHUB_", "GIT_"]
                .iter()
                .any(|start| upper.starts_with(start))
            {
                command.env_remove(name);
            }
        }
        // Cargo and rustup must still find their own homes.
        for (name, usual) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            let usual = || env::home_dir().unwrap().join(usual).into_os_string();
            command.env(name, env::var_os(name).unwrap_or_else(usual));
        }
        for name in ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"] {
            command.env(name, self.path("home"));
        }
        command
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
            .env("AOC_BASE_URL", format!("http://{}", self.site.address))
            .env("AOC_TEST_CLOCK", self.path("clock"));
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(args))
    }

    pub fn signed_in(&self, args: &str) -> Command {
        let mut command = self.command(args);
        command.env("AOC_SESSION", TOKEN);
        command
    }

    pub fn run_signed_in(&self, args: &str) -> Ran {
        Ran::of(&mut self.signed_in(args))
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Also checks what holds for every run: the token is never shown.
    pub fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stdout.contains(&TOKEN[8..]) && !stderr.contains(&TOKEN[8..]), "{stdout}{stderr}");
        Self { status: status.code().unwrap(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn fails(self) -> Self {
        self.exits(1)
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let said = format!("{}\n{}", self.stdout, self.stderr);
        assert!(said.contains(text), "expected {text:?} in:\n{said}");
        self
    }

    /// One field of each result, as text.
    pub fn column(&self, key: &str) -> Vec<String> {
        column(&self.stdout, &format!("/{key}"))
    }
}

/// What `pointer` leads to in each result of a JSON report, as text.
pub fn column(json: &str, pointer: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(json).unwrap();
    assert_eq!(report["format"], 1);
    let text = |result: &Value| match result.pointer(pointer).unwrap_or(&Value::Null) {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    report["results"].as_array().unwrap().iter().map(text).collect()
}
