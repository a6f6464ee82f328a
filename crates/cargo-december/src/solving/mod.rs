//! Builds the days, runs their solvers as child processes, and judges the answers.

pub mod binary;
pub mod build;
pub mod rows;
pub mod solve;
