//! xtask from the outside. Every run has a temporary home, and a stand-in for the site.

mod bench;
mod days;
mod fetch;
mod run;
mod sandbox;
mod server;
mod submit;
mod token;
