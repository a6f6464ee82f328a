//! Tells when something that a day depends on has been saved.
//!
//! An event from the system is only a reason to look. A save is a change in the files' names, sizes
//! or times, which is the same however an editor writes, and which no build makes.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use anyhow::{Context, Result};
use itertools::Itertools;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::inputs;
use crate::system::files;
use crate::workspace::date::Date;
use crate::workspace::{Day, Workspace};

/// An editor's steps of one save come closer together than this.
const SETTLING: Duration = Duration::from_millis(25);

pub struct Saves {
    watched: Arc<Mutex<Watched>>,
    is_pending: Arc<AtomicBool>,
    wakes: Receiver<()>,
}

struct Watched {
    watcher: RecommendedWatcher,
    crates: Vec<PathBuf>,
    files: Vec<PathBuf>,
    stamps: Vec<Stamp>,
}

type Stamp = (PathBuf, u64, SystemTime);

impl Saves {
    pub fn new() -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Reading a file is an event too.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                _ = sender.send(());
            }
        });
        let watcher = watcher.context("cannot watch files")?;
        let watched =
            Watched { watcher, crates: Vec::new(), files: Vec::new(), stamps: Vec::new() };
        let (wake, wakes) = mpsc::channel();
        let saves = Self { watched: Arc::new(watched.into()), is_pending: Arc::default(), wakes };

        let (watched, is_pending) = (saves.watched.clone(), saves.is_pending.clone());
        thread::spawn(move || {
            while events.recv().is_ok() {
                thread::sleep(SETTLING);
                events.try_iter().for_each(drop);
                let mut watched = lock(&watched);
                // A folder may be new, or new in the place of an old one.
                _ = watched.subscribe();
                if watched.stamps() != watched.stamps {
                    is_pending.store(true, Ordering::Relaxed);
                    _ = wake.send(());
                }
            }
        });
        Ok(saves)
    }

    /// Takes the files of `days` as they are now, and looks for saves from here on.
    pub fn watch(&self, workspace: &Workspace, days: &[&Day], date: Date) -> Result<()> {
        let mut watched = lock(&self.watched);
        let crates = days.iter().flat_map(|day| workspace.crates_of(day));
        watched.crates.extend(crates.map(|package| package.folder().to_owned()));
        watched.crates = watched.crates.drain(..).unique().collect();
        let input = inputs::personal_path(workspace, date);
        watched.files =
            vec![input.with_extension("verdicts.json"), input, workspace.manifest_path()];
        watched.subscribe()?;
        watched.stamps = watched.stamps();
        self.is_pending.store(false, Ordering::Relaxed);
        self.wakes.try_iter().for_each(drop);
        Ok(())
    }

    pub fn wait(&self) -> Result<()> {
        self.wakes.recv().context("the file watcher has stopped")
    }

    pub fn is_pending(&self) -> bool {
        self.is_pending.load(Ordering::Relaxed)
    }

    /// What [`Self::is_pending`] reads.
    pub fn flag(&self) -> &AtomicBool {
        &self.is_pending
    }
}

impl Watched {
    /// Folders are watched and not files, since a rename would take the watch with it.
    fn subscribe(&mut self) -> Result<()> {
        let beside_files = self.files.iter().map(|file| file.with_file_name(""));
        let folders = self.crates.iter().flat_map(|folder| folders(folder)).chain(beside_files);
        for folder in folders.filter(|folder| folder.is_dir()).collect_vec() {
            // One that has just gone will have its own event.
            if let Err(error) = self.watcher.watch(&folder, RecursiveMode::NonRecursive)
                && folder.is_dir()
            {
                return Err(error)
                    .with_context(|| format!("cannot watch {}", files::shown(&folder)));
            }
        }
        Ok(())
    }

    fn stamps(&self) -> Vec<Stamp> {
        let in_crates = self.crates.iter().flat_map(|folder| files::below(folder));
        let stamp = |file: PathBuf| {
            let about = fs::metadata(&file).ok().filter(|about| about.is_file())?;
            Some((file, about.len(), about.modified().ok()?))
        };
        in_crates
            .filter(|file| !is_backup(file))
            .chain(self.files.clone())
            .filter_map(stamp)
            .sorted()
            .collect()
    }
}

/// `folder` and those below it, apart from hidden ones and what a build writes.
fn folders(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let below = entries.filter(|it| {
        !["target", "input"].iter().any(|name| it.file_name() == *name)
            && it.file_type().is_ok_and(|kind| kind.is_dir())
    });
    below.flat_map(|entry| folders(&entry.path())).chain([folder.to_owned()]).collect()
}

/// Editors keep these beside a file that is open.
fn is_backup(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    ["~", "#", ".swp", ".swx", ".tmp", ".bak"].iter().any(|end| name.ends_with(end))
}

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}
