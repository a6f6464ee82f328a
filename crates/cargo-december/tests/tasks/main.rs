//! The tool from the outside. Every run has a temporary home, and a stand-in for the site.

mod bench;
mod builds;
mod days;
mod debugging;
mod examples;
mod fetch;
mod folders;
mod guards;
mod import;
mod init;
mod killed;
mod leaderboard;
mod many;
mod morning;
mod processes;
mod run;
mod sandbox;
mod server;
mod stars;
mod submit;
mod terminal;
mod tls;
mod token;
mod upgrade;
