//! The code behind `cargo december`, and behind `cargo xtask` in its own repository. It links no
//! day, so it works while one does not compile. It is a program: nothing here is for other crates.
#![doc(hidden)]
#![cfg_attr(not(feature = "full"), allow(dead_code, reason = "the other tasks use it"))]

// Each module uses only those that are listed after it.
mod tasks;

#[cfg(feature = "full")]
mod stars;

mod cli;
#[cfg(feature = "full")]
mod site;

mod solving;

mod inputs;

mod workspace;

mod system;

mod show;

pub use cli::{Cli, Task};
pub use solving::compile::executable;
pub use system::cleanup::{KillOnExit, Scratch};
pub use system::files::lock;
pub use system::tools::cargo;
pub use tasks::{NeedsFull, run};
pub use workspace::Workspace;
