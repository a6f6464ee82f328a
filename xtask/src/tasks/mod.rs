//! A module per task. None imports another.

pub mod bench;
pub mod import;
pub mod new;
pub mod run;
