//! Checks each kernel against its plain loop, whole games against the slow solvers, and
//! docs/how-it-works.md against both.

mod games;
mod kernels;
#[cfg(feature = "cli")]
mod page;
#[cfg(feature = "cli")]
mod pictures;
mod plain;

use super::classes::LONGEST_LEAF;
use crate::Game;

/// The last marble of the longest game of two splits.
const LONGEST_OF_TWO_SPLITS: u64 = (LONGEST_LEAF + 1) * 37 * 37 * 23 - 1;

/// Seeded games, weighted towards the player counts that need care.
fn random_games(count: usize, most_marbles: u64) -> impl Iterator<Item = Game> {
    let mut rng = fastrand::Rng::with_seed(most_marbles);
    (0..count).map(move |_| {
        let factor = *rng.choice(&[1, 1, 1, 23, 37, 23 * 37, 37 * 37]).unwrap();
        let most = *rng.choice(&[1, 3, 20, 500]).unwrap();
        Game::new(factor * rng.usize(1..=most), rng.u64(0..=most_marbles)).unwrap()
    })
}

/// A file of the manual, which a packaged crate comes without.
#[cfg(feature = "cli")]
fn in_the_manual(name: &str) -> Option<std::path::PathBuf> {
    let package = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    (!package.join("Cargo.toml.orig").exists()).then(|| package.join("../../docs").join(name))
}
