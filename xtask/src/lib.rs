//! What the programs behind `cargo xtask` share. It links no day, so it works while one does not
//! compile. Nothing outside `xtask/` may use it.
#![allow(missing_docs, reason = "only the workspace's own tasks see these items")]

pub mod cli;
pub mod support;
