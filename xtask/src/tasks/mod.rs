//! A module per task. None imports another.

pub mod bench;
pub mod new;
pub mod run;
