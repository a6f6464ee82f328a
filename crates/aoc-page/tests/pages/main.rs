//! The crate from the outside. These are one program, so that they are linked once.

mod account;
mod board;
mod examples;
mod puzzle;
mod reply;
