//! The crate from the outside. These are one program, so that they are linked once.

mod grid;
mod input;
mod parse;
