//! A module per task. None imports another.

pub mod fetch;
pub mod read;
pub mod start;
pub mod submit;
