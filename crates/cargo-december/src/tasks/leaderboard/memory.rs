//! What is remembered of boards between commands.
//!
//! It has view keys and people's names in it, so it lies with the user's caches and never with the
//! inputs, which some players commit. Holding the turn with the site keeps other commands out.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::site::client::SiteLock;
use aoc_solve::system::files;
use aoc_solve::system::store::{self, Stored};

impl Stored for Choices {}
impl Stored for Kept {}

#[derive(Default, Serialize, Deserialize)]
pub struct Choices {
    /// The board that was shown last.
    pub board: Option<u64>,
    pub view_keys: BTreeMap<u64, String>,
    pub player: Player,
}

/// What is known of the account behind a token.
#[derive(Default, Serialize, Deserialize)]
pub struct Player {
    pub token_hash: String,
    pub id: Option<u64>,
    pub name: Option<String>,
    pub boards: Vec<u64>,
}

/// One year of one board. Moments are in seconds since the Unix epoch.
#[derive(Default, Serialize, Deserialize)]
pub struct Kept {
    /// When it was last asked for, whatever came of that.
    pub asked: u64,
    pub failure: Option<String>,
    /// The hashes of the tokens and keys that have been refused since `asked`.
    pub refused: Vec<String>,
    pub fetched: u64,
    pub json: Option<String>,
}

pub fn read<T: Stored>(lock: &SiteLock, name: &str) -> Result<T> {
    store::read(&folder(lock).join(name))
}

pub fn write(lock: &SiteLock, name: &str, content: &impl Stored) -> Result<()> {
    let folder = folder(lock);
    // A home folder can be a repository too.
    files::write(&folder.join(".gitignore"), "*\n")?;
    #[cfg(unix)]
    std::fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    store::write(&folder.join(name), content)
}

fn folder(lock: &SiteLock) -> PathBuf {
    lock.site.cache.join("boards")
}
