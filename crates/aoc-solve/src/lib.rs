//! The part of `cargo december` that needs no site: it finds a workspace's days, builds them, runs
//! their solvers and judges the answers. That is all of `cargo xtask run-all`, which so builds no
//! TLS or HTML parser.
//!
//! It links no day, so it works while one does not compile. Only the tool and xtask use it, and
//! its interface may change in any release.

#![allow(missing_docs, reason = "it is public only so that two programs can share it")]

// Each module uses only those that are listed after it.
pub mod run;

pub mod evaluate;

pub mod build;

pub mod inputs;

mod workspace;

mod system;

pub use build::compile::{self, Compiled};
pub use build::{Built, LIBRARIES, Mode};
pub use evaluate::rows::{self, Problem, Row, Run};
pub use evaluate::{Care, Earlier, Event, Plan};
pub use inputs::{Choice, Kind, Verdicts};
pub use system::*;
pub use workspace::*;
