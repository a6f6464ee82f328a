//! Tells when something that a day depends on has changed, by polling its files' stamps.
//!
//! The systems' own notices of a change do not arrive from a network drive or from WSL's /mnt/c.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, mem, thread};

use aoc_solve::{
    Built, Compiled, Selection, Stamp, Workspace, compile, files, fingerprint, inputs,
};

/// An editor's steps of one save come closer together than this.
const SETTLING: Duration = Duration::from_millis(10);

/// What a file is to the day. A later one outweighs an earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// They change no answer, and only how it is judged.
    Verdicts,
    /// An example or an input.
    Data,
    Source,
    Manifest,
}

pub struct Saves {
    files: BTreeMap<PathBuf, Change>,
    /// Those of a day that cannot run, as any new file there may be what it lacks.
    folders: BTreeSet<PathBuf>,
    /// Where Cargo builds, which may be within one of those.
    target: PathBuf,
    stamps: BTreeMap<PathBuf, Stamp>,
    /// A save that leaves the text as it was is no change.
    texts: BTreeMap<PathBuf, u64>,
    /// When the round began.
    since: SystemTime,
    next_look: Instant,
    found: Option<Change>,
}

impl Saves {
    pub fn new(workspace: &Workspace) -> Self {
        let (files, folders, stamps, texts, found) = Default::default();
        let (target, since, next_look) =
            (workspace.target.clone(), SystemTime::now(), Instant::now());
        Self { files, folders, target, stamps, texts, since, next_look, found }
    }

    /// Watches the manifests, examples and inputs, for a round that begins now.
    pub fn watch_data(&mut self, workspace: &Workspace, selection: &Selection) {
        let solutions = selection.with_rivals(workspace);
        let crates =
            workspace.crates_of(&solutions).into_iter().map(|it| it.folder().join("Cargo.toml"));
        let own = ["Cargo.toml", "Cargo.lock", ".cargo/config.toml"]
            .map(|name| workspace.root.join(name));
        self.files.extend(crates.chain(own).map(|file| (file, Change::Manifest)));
        let verdicts = inputs::beside_each(workspace, selection.date, "verdicts.json");
        self.files.extend(verdicts.into_iter().map(|file| (file, Change::Verdicts)));

        let mut data = vec![inputs::personal_path(workspace, selection.date)];
        let texts = solutions.iter().map(|solution| solution.folder.join("example.txt"));
        for text in texts.chain(inputs::sample_path(workspace, selection.date)) {
            data.extend([text.with_extension("answers.json"), text]);
        }
        self.folders.clear();
        for solution in solutions {
            data.push(solution.examples_path());
            match solution.examples() {
                Ok(examples) => {
                    data.extend(examples.into_iter().filter_map(|example| example.file))
                }
                Err(_) => _ = self.folders.insert(solution.folder.clone()),
            }
        }
        self.files.extend(data.into_iter().map(|file| (file, Change::Data)));
        self.since = SystemTime::now();
        self.compare(|_, _| false);
    }

    /// Watches what the build read. One that failed does not say, so what was known still stands.
    pub fn watch_build(&mut self, workspace: &Workspace, built: &[Built], compiled: &Compiled) {
        self.found = self.look_now();
        let failed =
            Vec::from_iter(built.iter().filter(|it| it.binary.is_err()).map(|it| &it.solution));
        self.folders.extend(workspace.crates_of(&failed).iter().map(|it| it.folder().to_owned()));
        let read = compiled.executables.values().flat_map(|path| compile::sources_of(path));
        for file in read.chain(compiled.blamed.iter().map(|file| workspace.root.join(file))) {
            self.files.entry(file).or_insert(Change::Source);
        }
        // A file that was not watched until now may have been saved since the build read it.
        let since = self.since;
        let is_late = |stamp: Stamp| (since..SystemTime::now()).contains(&stamp.modified);
        self.found = self
            .found
            .max(self.compare(|was_watched, stamp| was_watched || stamp.is_some_and(is_late)));
    }

    /// What has changed since the last look. It may be asked as often as one likes.
    pub fn look(&mut self) -> Option<Change> {
        if Instant::now() < self.next_look { None } else { self.look_now() }
    }

    pub fn look_now(&mut self) -> Option<Change> {
        let start = Instant::now();
        let mut now = self.stamps();
        // On a slow drive, looking still takes only a small share of the time.
        self.next_look = start + 20 * start.elapsed();
        if now == self.stamps {
            return self.found.take();
        }
        // A file that never rests must not keep the round from starting.
        for _ in 0..20 {
            thread::sleep(SETTLING);
            if mem::replace(&mut now, self.stamps()) == now {
                break;
            }
        }
        self.found.take().max(self.compare(|_, _| true))
    }

    /// Takes the files as they are now. A difference `counts`, or not, by whether the file was
    /// there before and by its stamp.
    fn compare(&mut self, counts: impl Fn(bool, Option<Stamp>) -> bool) -> Option<Change> {
        let now = self.stamps();
        let before = mem::replace(&mut self.stamps, now);
        let mut change = None;
        for file in before.keys().chain(self.stamps.keys()) {
            let stamp = self.stamps.get(file).copied();
            if before.get(file) == stamp.as_ref() {
                continue;
            }
            let text = fingerprint(stamp.and_then(|_| fs::read(file).ok()));
            if self.texts.insert(file.clone(), text) != Some(text)
                && counts(before.contains_key(file), stamp)
            {
                change = change.max(Some(self.files.get(file).copied().unwrap_or(Change::Source)));
            }
        }
        change
    }

    fn stamps(&self) -> BTreeMap<PathBuf, Stamp> {
        let below = self.folders.iter().flat_map(|folder| files::below(folder));
        let is_watched = |file: &Path| !file.starts_with(&self.target);
        let all = self.files.keys().cloned().chain(below).filter(|file| is_watched(file));
        all.filter_map(|file| Some((file.clone(), Stamp::of(&file)?))).collect()
    }
}
