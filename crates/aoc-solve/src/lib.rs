//! The part of `cargo december` that needs no site: it finds a workspace's days, builds them, runs
//! their solvers and judges the answers. That is all of `cargo xtask run-all`, which so builds no
//! TLS or HTML parser.
//!
//! It links no day, so it works while one does not compile. Only the tool and xtask use it, and
//! its interface may change in any release.

// Each module uses only those that are listed after it.
pub mod run;

pub mod evaluate;

pub mod build;

pub mod inputs;

pub mod workspace;

pub mod system;

pub use system::stamp::sha256;
