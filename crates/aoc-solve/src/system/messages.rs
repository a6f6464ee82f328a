//! What Cargo prints under `--message-format=json`.

use std::path::PathBuf;

use serde::Deserialize;

/// A line about a target: that it compiled, or a message from the compiler.
#[derive(Deserialize)]
pub struct Event {
    pub manifest_path: PathBuf,
    pub target: Target,
    pub executable: Option<PathBuf>,
    pub message: Option<Message>,
}

/// `cargo metadata` gives a target in the same form.
#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
}

#[derive(Deserialize)]
pub struct Message {
    pub level: String,
    pub rendered: String,
    /// The places in the source that it is about.
    pub spans: Vec<Span>,
    code: Option<Code>,
}

#[derive(Deserialize)]
pub struct Span {
    /// From the workspace's root.
    pub file_name: PathBuf,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

impl Event {
    pub fn is_error(&self) -> bool {
        self.message.as_ref().is_some_and(|message| message.level == "error")
    }

    /// The other codes are errors such as `E0308`.
    pub fn lint(&self) -> Option<&str> {
        let code = &self.message.as_ref()?.code.as_ref()?.code;
        (!code.starts_with('E') && code != "warnings").then_some(code)
    }
}
