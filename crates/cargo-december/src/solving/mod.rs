//! Builds the days, runs their solvers as child processes, and judges the answers.

#[cfg(feature = "full")]
pub mod attempt;
pub mod binary;
pub mod build;
pub mod compile;
#[cfg(feature = "full")]
pub mod guesses;
pub mod overflow;
pub mod rows;
pub mod solve;
pub mod sources;
