//! What is remembered of boards between commands.
//!
//! It has view keys and people's names in it, so it lies with the user's caches and never with the
//! inputs, which some players commit. Only the holder of the site's lock writes it.

use std::collections::BTreeMap;

use anyhow::Result;
use aoc_solve::inputs::verdicts::hash;
use aoc_solve::system::files;
use aoc_solve::system::store::{self, Stored};
use serde::{Deserialize, Serialize};

use crate::site::client::{Site, SiteLock};

const FOLDER: &str = "boards";
pub const CHOICES: &str = "choices.json";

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
}

/// One year of one board. Moments are in seconds since the Unix epoch.
#[derive(Default, Serialize, Deserialize)]
pub struct Cache {
    /// When it was last asked for, whatever came of that.
    pub asked: u64,
    pub failure: Option<String>,
    /// The hash of the token or key with which that failed.
    pub refused: Vec<String>,
    pub fetched: u64,
    pub json: Option<String>,
}

impl Stored for Choices {}
impl Stored for Cache {}

impl Choices {
    /// What is remembered, less what belongs to another token than today's.
    pub fn read(site: &Site) -> Result<Self> {
        let mut choices: Self = read(site, CHOICES)?;
        if let Ok(token_hash) = site.token().map(|token| hash(token.cookie().as_bytes()))
            && token_hash != choices.player.token_hash
        {
            choices.player = Player { token_hash, id: None };
        }
        Ok(choices)
    }
}

pub fn read<T: Stored>(site: &Site, name: &str) -> Result<T> {
    store::read(&site.cache.join(FOLDER).join(name))
}

pub fn write(lock: &SiteLock, name: &str, content: &impl Stored) -> Result<()> {
    let folder = lock.site.cache.join(FOLDER);
    // A home folder can be a repository too.
    files::write(&folder.join(".gitignore"), "*\n")?;
    #[cfg(unix)]
    std::fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    store::write(&folder.join(name), content)
}
