//! A temporary home, inputs folder, clock and site, and a way to run the tool among them.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::time::Duration;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

use crate::folders::{self, made_once};
use crate::server::{Server, reply};

pub const TOOL: &str = env!("CARGO_BIN_EXE_cargo-december");
pub const TOKEN: &str = "53616c7465645f5f0123456789abcdef";
pub const MARBLES: &str = "9 players; last marble is worth 25 points\n";

/// An hour before 2025/1 unlocks.
pub const START_MILLIS: u64 = 1_764_561_600_000;

/// Only a test that is failing waits this long. It allows for building the dependencies.
pub const PATIENCE: Duration = Duration::from_secs(300);

/// Kills the process even if the test fails.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
    }
}

pub struct Sandbox {
    pub folder: TempDir,
    /// The workspace that the tool runs in.
    pub root: PathBuf,
    /// Where Cargo builds.
    pub target: PathBuf,
    pub site: Server,
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

thread_local! {
    static TARGET: (PathBuf, Option<File>) = {
        marbles_workspace();
        folders::free_target(&folders::shared("built"))
    };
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

/// `command`, unable to write a file of over 2 KiB, in a shell that has run `setup`.
#[cfg(unix)]
pub fn with_small_files(command: &Command, setup: &str) -> Command {
    let mut shell = Command::new("sh");
    // The unit is 512 bytes in some shells, and 1,024 in that of macOS.
    shell.args(["-c", &format!(r#"{setup}; ulimit -f 2; exec "$@""#), "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell.current_dir(command.get_current_dir().unwrap());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell
}

/// Copies what `init` makes, with the checkout's libraries, and all else as in `locked_like`.
fn write_workspace(root: &Path, locked_like: &Path) {
    let starter = made_once("starter", |starter| {
        let sandbox = Sandbox::building_in(folders::shared("built"), Path::to_owned);
        let mut init = sandbox.command("init");
        init.arg(starter).arg("--source").arg(checkout());
        Ran::of(init.env("CARGO_NET_OFFLINE", "true")).succeeds();
        // Most tests write their days with attributes, as a workspace that names no style does.
        let manifest = fs::read_to_string(starter.join("Cargo.toml")).unwrap();
        write(&starter.join("Cargo.toml"), manifest.replace("style = \"plain\"", ""));
    });
    folders::copy(&starter, root, false);
    fs::copy(locked_like.join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
}

/// A workspace whose one day is 2018/9. The tests that only run it share it, and all tests
/// start from its build.
fn marbles_workspace() -> PathBuf {
    made_once("marbles", |root| {
        write_workspace(root, checkout());
        let sandbox = Sandbox::building_in(folders::shared("built"), |_| root.to_owned());
        sandbox.run("new 2018/9 test-marbles").succeeds();
        let library = root.join("crates/day09-test-marbles/src/lib.rs");
        write(&library, include_str!("../fixtures/marbles.rs"));
        write(&root.join("inputs/samples/2018/day9.txt"), "10 1618");
        let answers = r#"{"format": 1, "part1": 8317, "part2": 74765078}"#;
        write(&root.join("inputs/samples/2018/day9.answers.json"), answers);
        sandbox.run("run 2018/9").succeeds();
        // `import` and Clippy need the dependencies checked, which Cargo keeps apart from built.
        sandbox.cargo("check --package day09-test-marbles").succeeds();

        // A plain day needs fewer features of the macros' crates, so Cargo builds those apart too.
        let plain = Sandbox::building_in(folders::shared("built"), |it| it.join("workspace"));
        write_workspace(&plain.root, root);
        plain.run("new 2020/1 test-built --style plain").succeeds();
        plain.run("run").succeeds();
        plain.cargo("check --package day01-test-built").succeeds();
    })
}

impl Sandbox {
    /// Runs in a workspace that has 2018/9, and that the test must leave as it is.
    pub fn new() -> Self {
        Self::at(|_| marbles_workspace())
    }

    /// Runs in a workspace of its own, which starts with no days. Tests use each other's build
    /// folders, so give each test's days their own names.
    pub fn with_empty_workspace() -> Self {
        let sandbox = Self::at(|folder| folder.join("workspace"));
        // With a day's dependencies already locked, Cargo need not read the registry's index.
        write_workspace(&sandbox.root, &marbles_workspace());
        sandbox
    }

    pub fn at(root: impl FnOnce(&Path) -> PathBuf) -> Self {
        Self::building_in(TARGET.with(|(target, _)| target.clone()), root)
    }

    fn building_in(target: PathBuf, root: impl FnOnce(&Path) -> PathBuf) -> Self {
        let folder = TempDir::new().unwrap();
        let clock = folder.path().join("clock");
        write(&clock, START_MILLIS.to_string());
        Self { root: root(folder.path()), folder, target, site: Server::start(clock) }
    }

    /// No test is about speed, and optimising the dependencies would take longer than all of them.
    fn build_settings(&self) -> [(&str, &OsStr); 2] {
        let target = self.target.as_ref();
        [("CARGO_TARGET_DIR", target), ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0".as_ref())]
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

    /// Like [`Self::new_day`], with plain `functions`.
    pub fn new_plain_day(&self, day: u8, name: &str, functions: &str) {
        self.run(&format!("new 2020/{day} {name} --style plain")).succeeds();
        self.rewrite_plain_day(day, name, functions);
    }

    pub fn rewrite_plain_day(&self, day: u8, name: &str, functions: &str) {
        let library = self.root.join(format!("crates/day{day:02}-{name}/src/lib.rs"));
        write(&library, format!("{functions}\naoc_harness::solvers!();"));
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
        Ran::of(&mut self.cargo_command(args))
    }

    /// A command that builds takes the release profile, whose dependencies are built.
    pub fn cargo_command(&self, args: &str) -> Command {
        let mut cargo = aoc_solve::tools::cargo(&self.root);
        let mut args = args.split(' ');
        let command = args.next().unwrap();
        cargo.arg(command).args((command != "fmt").then_some("--release")).args(args);
        cargo.envs(self.build_settings());
        cargo
    }

    /// Has the site give `input` to the token's account, for a date such as `2018/9`.
    pub fn fetch_input(&self, date: &str, input: &str) {
        self.site.will_send([reply(200, input)]);
        self.run_signed_in(&format!("fetch {date} --force")).succeeds();
        self.site.requests();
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
        let mut command = self.with_own_inputs(args);
        command.arg("--inputs").arg(self.path("inputs")).env_remove("AOC_SESSION");
        command
    }

    /// A command that has a token, and that keeps its inputs in the workspace.
    pub fn with_own_inputs(&self, args: &str) -> Command {
        let mut command = Command::new(TOOL);
        command.arg("december").args(args.split(' ')).current_dir(&self.root);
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
            .envs(self.build_settings())
            .env("AOC_BASE_URL", format!("http://{}", self.site.address))
            .env("AOC_SESSION", TOKEN)
            .env("CARGO_NET_RETRY", "0")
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
