//! A temporary home, inputs folder, clock and site, and a way to run xtask among them.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;
use toml_edit::{DocumentMut, value};
use xtask::support::{files, scaffold, tools};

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

fn target() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

pub fn write(file: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, bytes).unwrap();
}

pub fn git(sandbox: &Sandbox, args: &str) -> String {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]);
    git.args(["-c", "commit.gpgsign=false"]).args(args.split(' ')).current_dir(&sandbox.root);
    // A Git hook that runs the tests sets these, and they point at the real repository.
    git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
    Ran::of(&mut git).succeeds().stdout
}

/// Writes a workspace with no days. It borrows the checkout's shared crates.
fn write_workspace(root: &Path) {
    let mut manifest: DocumentMut =
        fs::read_to_string(checkout().join("Cargo.toml")).unwrap().parse().unwrap();
    let workspace = &mut manifest["workspace"];
    // The members that are named, and not matched by a pattern, are not here.
    workspace["members"]
        .as_array_mut()
        .unwrap()
        .retain(|it| it.as_str().unwrap().contains("/*/src"));
    workspace["exclude"].as_array_mut().unwrap().clear();
    workspace["package"]["repository"] = value("https://repository.example");
    for (_, dependency) in workspace["dependencies"].as_table_mut().unwrap().iter_mut() {
        if let Some(path) = dependency.get("path").and_then(|path| path.as_str()) {
            dependency["path"] = value(checkout().join(path).to_str().unwrap());
        }
    }
    // Cargo warns of a profile for a package that is not there.
    let absent = ["day", "xtask", "ring", "rust", "ureq", "ht", "notify", "tempfile", "wait"];
    for profile in ["dev", "release"] {
        let packages = manifest["profile"][profile]["package"].as_table_mut().unwrap();
        packages.retain(|name, _| !absent.iter().any(|start| name.starts_with(start)));
    }
    write(&root.join("Cargo.toml"), manifest.to_string());
    let copy = |file: &str| write(&root.join(file), fs::read(checkout().join(file)).unwrap());
    copy("Cargo.lock");
    for file in ["Cargo.toml", "build.rs", "src/lib.rs", "src/main.rs"] {
        copy(&format!("xtask/template/{file}"));
    }
    write(&root.join("crates/empty/Cargo.toml"), "[package]\nname = 'empty'\nedition = '2024'");
    write(&root.join("crates/empty/src/lib.rs"), "");
}

/// A workspace whose one day is 2018/9. The tests that only run it share it, and its one build.
fn marbles_workspace() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let _turn = files::lock(&folder.join("marbles.lock"), None).unwrap();
    let (root, made) = (folder.join("marbles"), folder.join("marbles/made"));
    let modified = |file: &Path| file.metadata().and_then(|file| file.modified()).ok();
    if modified(&made) < modified(&env::current_exe().unwrap()) {
        _ = fs::remove_dir_all(&root);
        write_workspace(&root);
        let (package, day) = ("day09-test-marbles", root.join("crates/day09-test-marbles"));
        scaffold::write(&day, package, "2018/9".parse().unwrap()).unwrap();
        write(&day.join("src/lib.rs"), include_str!("../fixtures/marbles.rs"));
        write(&root.join("inputs/samples/2018/day9.txt"), "10 1618");
        let answers = r#"{"format": 1, "part1": 8317, "part2": 74765078}"#;
        write(&root.join("inputs/samples/2018/day9.answers.json"), answers);
        write(&made, "");
    }
    root
}

impl Sandbox {
    /// Runs in a workspace that has 2018/9, and that the test must leave as it is.
    pub fn new() -> Self {
        Self::at(|_| marbles_workspace())
    }

    /// Runs in a workspace of its own, which starts with no days. All of them build in the
    /// checkout's `target`, so give each test's days their own names.
    pub fn with_empty_workspace() -> Self {
        let sandbox = Self::at(|folder| folder.join("workspace"));
        write_workspace(&sandbox.root);
        sandbox
    }

    pub fn at(root: impl FnOnce(&Path) -> PathBuf) -> Self {
        let folder = TempDir::new().unwrap();
        let clock = folder.path().join("clock");
        write(&clock, START_MILLIS.to_string());
        Self { root: root(folder.path()), folder, site: Server::start(clock) }
    }

    /// Adds day `day` of 2020, with `solvers` as its library.
    pub fn new_day(&self, day: u8, name: &str, solvers: &str) {
        self.run(&format!("new 2020/{day} {name}")).succeeds();
        self.rewrite_day(day, name, solvers);
    }

    /// Like [`Self::new_day`], with a sample that has no known answers.
    pub fn add_day(&self, day: u8, name: &str, solvers: &str) {
        self.new_day(day, name, solvers);
        write(&self.root.join(format!("crates/day{day:02}-{name}/example.txt")), "  a\n\nb \n");
    }

    pub fn rewrite_day(&self, day: u8, name: &str, solvers: &str) {
        self.write_library(&format!("day{day:02}-{name}"), 2020, day, solvers);
    }

    pub fn write_library(&self, package: &str, year: u16, day: u8, solvers: &str) {
        let solvers = solvers.replace("#[aoc(", "#[aoc_runner_derive::aoc(DAY, ");
        let solvers = solvers.replace("DAY", &format!("day{day}"));
        let library =
            format!("//! A day.\n{solvers}\naoc_runner_derive::aoc_lib! {{ year = {year} }}");
        write(&self.root.join(format!("crates/{package}/src/lib.rs")), library);
    }

    /// Adds a plain crate called `name` for `package` to use, and gives its folder.
    pub fn add_shared_crate(&self, name: &str, package: &str) -> PathBuf {
        let folder = self.root.join("crates").join(name);
        write(&folder.join("Cargo.toml"), format!("[package]\nname = '{name}'\nedition = '2024'"));
        write(&folder.join("src/lib.rs"), "");
        let manifest = format!("workspace/crates/{package}/Cargo.toml");
        let uses_it = format!("[dependencies]\n{name}.path = '../{name}'");
        write(&self.path(&manifest), self.read(&manifest).replace("[dependencies]", &uses_it));
        folder
    }

    /// `examples` starts inside the first `[[example]]`.
    pub fn set_examples(&self, package: &str, examples: &str) {
        let file = self.root.join(format!("crates/{package}/examples.toml"));
        write(&file, format!("format = 1\n[[example]]\n{examples}\n"));
    }

    pub fn cargo(&self, args: &str) -> Ran {
        Ran::of(tools::cargo(&self.root).args(args.split(' ')).env("CARGO_TARGET_DIR", target()))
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
            .env("CARGO_TARGET_DIR", target())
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
