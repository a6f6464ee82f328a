//! The Advent of Code site, and what is kept of it.

pub mod account;
pub mod client;
pub mod clock;
pub mod freshness;
mod http;
pub mod pages;
mod refusal;
