//! Tells when something that a day depends on has been saved, by polling its files' stamps.
//!
//! The systems' own notices of a change do not arrive from a network drive or from WSL's /mnt/c.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use crate::inputs;
use crate::solving::build::Built;
use crate::solving::compile::Compiled;
use crate::system::files;
use crate::system::stamp::Stamp;
use crate::workspace::{Day, Workspace};

/// An editor's steps of one save come closer together than this.
const SETTLING: Duration = Duration::from_millis(10);

/// What to watch.
#[derive(Default)]
struct Watched {
    manifests: BTreeSet<PathBuf>,
    /// The examples and the inputs.
    data: BTreeSet<PathBuf>,
    /// What the build reads.
    sources: BTreeSet<PathBuf>,
    /// Those of a day that cannot run, as any new file there may be what it lacks.
    folders: BTreeSet<PathBuf>,
    /// Where Cargo builds, which may be within one of those.
    target: PathBuf,
}

type Stamps = BTreeMap<PathBuf, Stamp>;

pub struct Saves {
    watched: Watched,
    stamps: Stamps,
    /// When the round began.
    since: SystemTime,
    next_look: Instant,
    is_pending: bool,
}

impl Saves {
    pub fn new() -> Self {
        let (watched, stamps, is_pending) = Default::default();
        Self { watched, stamps, since: SystemTime::now(), next_look: Instant::now(), is_pending }
    }

    /// Takes the files as they are once they have settled, and looks for saves from here on.
    /// Returns whether a manifest has changed.
    pub fn begin_round(&mut self) -> bool {
        let mut now = self.watched.stamps();
        // A file that never rests must not keep the round from starting.
        for _ in 0..20 {
            thread::sleep(SETTLING);
            self.since = SystemTime::now();
            if std::mem::replace(&mut now, self.watched.stamps()) == now {
                break;
            }
        }
        let before = std::mem::replace(&mut self.stamps, now);
        self.is_pending = false;
        self.watched.manifests.iter().any(|file| before.get(file) != self.stamps.get(file))
    }

    /// Takes the examples and the inputs as they are now.
    pub fn accept_data(&mut self) {
        for file in &self.watched.data {
            self.stamps.extend(Stamp::of(file).map(|stamp| (file.clone(), stamp)));
        }
    }

    /// Watches the manifests, examples and inputs of `days`.
    pub fn watch_days(&mut self, workspace: &Workspace, days: &[&Day]) {
        let root = &workspace.root;
        self.watched.target.clone_from(&workspace.target);
        let mut manifests = BTreeSet::from(
            ["Cargo.toml", "Cargo.lock", ".cargo/config.toml"].map(|name| root.join(name)),
        );
        let (mut data, mut folders) = (BTreeSet::new(), BTreeSet::new());
        for day in days {
            let crates = workspace.crates_of(day);
            manifests.extend(crates.iter().map(|it| it.folder().join("Cargo.toml")));
            let input = inputs::personal_path(workspace, day.date);
            data.extend([input.with_extension("verdicts.json"), input, day.examples_path()]);
            for text in inputs::sample_path(workspace, day.date)
                .into_iter()
                .chain([day.folder.join("example.txt")])
            {
                data.extend([text.with_extension("answers.json"), text]);
            }
            match day.examples() {
                Ok(examples) => data.extend(examples.into_iter().filter_map(|it| it.file)),
                Err(_) => _ = folders.insert(day.folder.clone()),
            }
        }
        // A day that has gone may come back by a change to the files that it had.
        if !days.is_empty() {
            self.change(|watched| {
                (watched.manifests, watched.data, watched.folders) = (manifests, data, folders)
            });
        }
    }

    /// Watches what the build read. One that failed does not say, so what was known still stands.
    pub fn watch_build(&mut self, workspace: &Workspace, built: &[Built], compiled: &Compiled) {
        let failed = Vec::from_iter(built.iter().filter(|it| it.binary.is_err()));
        let crates = failed.iter().flat_map(|it| workspace.crates_of(&it.day));
        let blamed = compiled.blamed.iter().map(|file| workspace.root.join(file));
        let read = compiled.sources().into_iter().chain(blamed);
        self.change(|watched| {
            if failed.is_empty() {
                watched.sources.clear();
            }
            watched.sources.extend(read.filter(|file| !file.starts_with(&workspace.target)));
            watched.folders.extend(crates.map(|package| package.folder().to_owned()));
        });
    }

    fn change(&mut self, change: impl FnOnce(&mut Watched)) {
        self.look();
        let before = self.watched.stamps();
        change(&mut self.watched);
        let mut now = self.watched.stamps();
        for (file, stamp) in &mut now {
            match self.stamps.get(file) {
                Some(old) => *stamp = *old,
                // It was not watched until now, and may have been saved since the build read it.
                None if !before.contains_key(file) => {
                    self.is_pending |= (self.since..SystemTime::now()).contains(&stamp.modified);
                }
                None => self.is_pending = true,
            }
        }
        self.stamps = now;
    }

    /// Whether there has been a save since the round began. It may be asked as often as one likes.
    pub fn is_pending(&mut self) -> bool {
        if Instant::now() >= self.next_look {
            self.look();
        }
        self.is_pending
    }

    /// Like [`Self::is_pending`], for when the answer must be of this moment.
    pub fn look(&mut self) -> bool {
        let start = Instant::now();
        self.is_pending = self.is_pending || self.watched.stamps() != self.stamps;
        // On a slow drive, looking still takes only a small share of the time.
        self.next_look = start + 20 * start.elapsed();
        self.is_pending
    }
}

impl Watched {
    fn stamps(&self) -> Stamps {
        let named = self.manifests.iter().chain(&self.data).chain(&self.sources).cloned();
        let below = self.folders.iter().flat_map(|folder| files::below(folder));
        let below = below.filter(|file| !file.starts_with(&self.target));
        named.chain(below).filter_map(|file| Some((file.clone(), Stamp::of(&file)?))).collect()
    }
}
