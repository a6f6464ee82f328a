//! Tells what came with a clone from what the player wrote. A clone may have no Git history.

use std::path::Path;

use toml_edit::{DocumentMut, Item};

use crate::tasks::import::manifest::slashed;
use crate::tasks::import::project::Package;
use crate::tasks::import::walk;
use aoc_solve::sha256;
use aoc_solve::system::files;

const TOOLING: [&str; 12] = [
    "aoc-build",
    "aoc-common",
    "aoc-harness",
    "aoc-output",
    "aoc-page",
    "aoc-records",
    "aoc-timer",
    "cargo-december",
    "xtask",
    "xtask-page",
    "xtask-site",
    "xtask-watch",
];
const DAYS: [&str; 2] = ["day09-marble", "day21-dirac"];

pub const TEMPLATE: &str = "xtask/template";
pub const SAMPLES: [&str; 2] = ["inputs/samples/2018/day9.txt", "inputs/samples/2021/day21.txt"];
pub const TOP: &str =
    "Cargo.lock Cargo.toml LICENSE README.md crates docs fuzz inputs rustfmt.toml target xtask";
pub const LINTS: [(&str, &str); 4] = [
    ("missing_docs", "warn"),
    ("unsafe_code", "deny"),
    ("dbg_macro", "warn"),
    ("undocumented_unsafe_blocks", "deny"),
];

/// Our files and folders, each with its [`fingerprint`] at 6ede779 and at fa7dd63.
const RELEASED: [(&str, &str); 13] = [
    (".cargo", "66f165f90540 7965271811f4"),
    ("crates/aoc-build", "6fa34f3cab38 a02362a83173"),
    ("crates/aoc-common", "7a26d050e417 da4debe68b5c"),
    ("crates/aoc-harness", "057daea6b0d3 11e3d1256334"),
    ("crates/aoc-output", "67a22450f792"),
    ("crates/aoc-records", "cc1e9dc37f51"),
    ("crates/aoc-timer", "6f4334258862"),
    ("crates/day09-marble", "35e0fc180aed 0dfcc738de95"),
    ("crates/day21-dirac", "e671580a0906 ad5d395a9167"),
    ("inputs/samples/2018/day9.txt", "1e5ca79d5a61"),
    ("inputs/samples/2021/day21.txt", "ebae86718bb1"),
    ("xtask", "88a0116befc7 4cdb49d8dd73"),
    ("xtask/template", "87faa77d66dd"),
];

/// The names of our packages in the clone at `root`.
pub fn packages(root: &Path) -> Vec<&'static str> {
    // A player who has deleted a day of ours may have given its name to their own.
    let is_ours = |day: &&str| root.join(format!("crates/{day}/src/bin/{day}")).is_dir();
    TOOLING.into_iter().chain(DAYS.into_iter().filter(is_ours)).collect()
}

/// Those of our files and folders that are in the clone at `root`, and not as they were released.
pub fn changed(root: &Path) -> Vec<&'static str> {
    let is_changed = |(path, released): &(&str, &str)| {
        fingerprint(&root.join(path)).is_some_and(|it| !released.contains(&it))
    };
    RELEASED.into_iter().filter(is_changed).map(|it| it.0).collect()
}

/// Ours set only `debug` for a whole profile, and name none of the player's `packages`.
pub fn has_other_profiles(root: &DocumentMut, packages: &[Package]) -> bool {
    let profiles =
        root.get("profile").and_then(Item::as_table_like).into_iter().flat_map(|it| it.iter());
    profiles.filter_map(|(name, it)| Some((name, it.as_table_like()?))).any(|(name, settings)| {
        settings.iter().any(|(key, setting)| match key {
            "package" => packages.iter().any(|it| setting.get(&it.name).is_some()),
            _ => (name, key) != ("dev", "debug"),
        })
    })
}

/// A hash of the source in a folder or a file, whatever its line ends. `None` if there is none.
pub fn fingerprint(path: &Path) -> Option<String> {
    // The template is not counted with xtask, as it is there to be edited.
    let is_apart = |it: &Path| {
        it != path && it.starts_with(path) && (walk::is_built(it) || it.ends_with(TEMPLATE))
    };
    let mut listing = Vec::new();
    for file in files::below(path).iter().filter(|file| !file.ancestors().any(is_apart)) {
        let text = files::read(file).unwrap_or_default();
        listing.push(format!("{} {}", slashed(file.strip_prefix(path).ok()?), sha256(&text)));
    }
    listing.sort();
    (!listing.is_empty())
        .then(|| sha256(listing.join("\n").as_bytes())["sha256:".len()..][..12].to_owned())
}
