//! Builds the days, runs their solvers as child processes, and judges the answers.

pub mod binary;
pub mod build;
pub mod compile;
pub mod overflow;
pub mod rows;
pub mod solve;
pub mod sources;
