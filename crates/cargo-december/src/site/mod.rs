//! The Advent of Code site, and what is kept of it.

pub mod account;
mod client;
mod clock;
pub mod freshness;
mod http;
mod pages;
mod refusal;

pub use client::{Site, SiteLock};
pub use clock::spell;
pub use pages::Page;
pub use refusal::{Lost, Unusable};
