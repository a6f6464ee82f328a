//! What the tasks are made of. Nothing here knows of a task.

pub mod binary;
pub mod build;
pub mod date;
pub mod events;
pub mod files;
pub mod folders;
pub mod inputs;
pub mod journal;
pub mod lifeline;
pub mod markdown;
pub mod members;
pub mod process;
pub mod program;
pub mod rows;
pub mod scaffold;
pub mod select;
pub mod solve;
pub mod terminal;
pub mod token;
pub mod tools;
pub mod workspace;
