//! The settings that the player's own crates are built with. Their dependencies are the release
//! build's in each case, and so are built only once.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::system::files;
use crate::workspace::{Package, Workspace};

/// The crates that come with the tool, and so are not the player's code.
pub const LIBRARIES: [&str; 7] = [
    "aoc-build",
    "aoc-common",
    "aoc-harness",
    "aoc-macros",
    "aoc-output",
    "aoc-records",
    "aoc-timer",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// For every answer: optimised, with overflow checks, debug assertions and line numbers.
    Checked,
    /// For timings: Cargo's release build.
    Unchecked,
    Debug,
    /// Unchecked, with line numbers for a profiler.
    Profile,
}

impl Mode {
    /// Each is `KEY=VALUE`, for a profile of Cargo's.
    fn settings(self) -> &'static str {
        match self {
            Self::Checked => {
                "overflow-checks=true debug-assertions=true strip=false debug='line-tables-only' \
                 incremental=true"
            }
            Self::Unchecked => "",
            Self::Debug => {
                "overflow-checks=true debug-assertions=true strip=false debug=true opt-level=0"
            }
            Self::Profile => "strip=false debug=1",
        }
    }

    /// A file for Cargo's `--config`, with this mode's settings for `crates`.
    ///
    /// The player's own word on overflow checks stands. So does, for answers, any setting that they
    /// have given to one package.
    pub fn config(self, workspace: &Workspace, crates: &[&Package]) -> Result<String> {
        let texts = [workspace.manifest_path(), workspace.root.join(".cargo/config.toml")]
            .map(|file| files::read_text(&file).unwrap_or_default());
        let documents = Vec::from_iter(texts.iter().flat_map(|text| toml_span::parse(text)));
        let is_set = |path: &str| {
            documents.iter().any(|file| file.pointer(&format!("/profile/release/{path}")).is_some())
        };

        let mut config = String::new();
        if self != Self::Unchecked {
            // A process that aborts could not say which line overflowed.
            config += "profile.release.panic = 'unwind'\n";
        }
        for Package { name, .. } in crates.iter().filter(|it| !LIBRARIES.contains(&&*it.name)) {
            for (key, value) in
                self.settings().split(' ').filter_map(|setting| setting.split_once('='))
            {
                let is_own = is_set(&format!("package/{name}/{key}"));
                let is_left = match key {
                    "overflow-checks" => is_own || is_set(key),
                    _ => is_own && self == Self::Checked,
                };
                if !is_left {
                    writeln!(config, "profile.release.package.'{name}'.{key} = {value}")?;
                }
            }
        }
        Ok(config)
    }

    /// Where binaries stay that a debugger or a profiler will want after we have ended.
    pub fn lasting_folder(self, workspace: &Workspace) -> Option<PathBuf> {
        match self {
            Self::Checked | Self::Unchecked => None,
            Self::Debug => Some(workspace.own_folder().join("debug")),
            Self::Profile => Some(workspace.own_folder().join("profile")),
        }
    }
}
