//! Compiles the drafted crates in their scratch workspace.

use anyhow::Result;

use super::draft::Draft;
use super::report::Report;
use super::versions::Lock;
use aoc_solve::system::messages::Event;
use aoc_solve::system::{files, tools};

/// What came of a `cargo check`.
pub struct Check {
    /// Those about the drafted crates.
    pub events: Vec<Event>,
    /// What the compiler and Cargo said, if it failed.
    pub failure: Option<String>,
}

/// Runs `attempt` with the project's own versions of its dependencies or, if those do not build,
/// with the newest that it accepts. The draft's lock file is left with those that were tried last.
pub fn run(
    draft: &Draft,
    report: &mut Report,
    attempt: impl Fn() -> Result<Check>,
) -> Result<Check> {
    // The source may include its inputs, through the link that its build script makes.
    let store = draft.root().join("inputs");
    std::fs::create_dir(&store)?;
    for (path, bytes) in draft.inputs.files() {
        files::write(&store.join(path), bytes)?;
    }
    let with = |own: &Lock| {
        files::write(&draft.root().join("Cargo.lock"), draft.workspace_lock.with(own))?;
        attempt()
    };
    let check = with(&draft.own_lock)?;
    if !check.blames_a_dependency() || draft.own_lock.is_empty() {
        return Ok(check);
    }
    let why = "those in its Cargo.lock do not build here";
    report.changed(format!("It has newer versions of its dependencies, as {why}."));
    with(&Lock::default())
}

impl Check {
    pub fn of(draft: &Draft, targets: &[&str]) -> Result<Self> {
        let mut cargo = tools::cargo(draft.root());
        // The real workspace's release build has the macros and build scripts already.
        cargo.args(["check", "--release", "--target-dir"]).arg(&draft.workspace.target);
        cargo.args(["--quiet", "--keep-going", "--message-format=json"]).args(targets);
        let output = cargo.output()?;
        let lines = output.stdout.split(|&byte| byte == b'\n');
        let mut events = Vec::<Event>::from_iter(lines.flat_map(serde_json::from_slice));
        let errors = events.iter().filter(|event| event.is_error()).flat_map(|e| &e.message);
        let errors = String::from_iter(errors.take(5).map(|error| error.rendered.as_str()));
        let said = errors + String::from_utf8_lossy(&output.stderr).trim_end();
        events.retain(|event| event.manifest_path.starts_with(draft.root()));
        Ok(Self { events, failure: (!output.status.success()).then_some(said) })
    }

    pub fn blames_a_dependency(&self) -> bool {
        self.failure.is_some() && !self.events.iter().any(Event::is_error)
    }
}
