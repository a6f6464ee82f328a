//! The crate from the outside. These are one program, so that they are linked once.

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod examples;
mod games;
mod parse;
#[cfg(feature = "cli")]
mod solvers;
