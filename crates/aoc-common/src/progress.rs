//! Lets a long solver say how far it is. `run` and `watch` show that as a bar with the time left.
//!
//! A solver needs only [`report`]. The rest is for the program that runs it.
//!
//! ```
//! use aoc_common::progress;
//! use std::sync::mpsc;
//!
//! let (sender, reports) = mpsc::channel();
//! let listener = move |done, total| sender.send((done, total)).unwrap();
//! progress::listen(listener, || progress::report(1, 4));
//! progress::report(2, 4); // The listener has gone.
//!
//! assert_eq!(Vec::from_iter(reports), [(1, 4)]);
//! ```

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

type Listener = Box<dyn FnMut(u64, u64)>;

static IS_WANTED: AtomicBool = AtomicBool::new(false);
static DONE: AtomicU64 = AtomicU64::new(0);
static TOTAL: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static LISTENER: Cell<Option<Listener>> = const { Cell::new(None) };
}

/// Says that `done` of `total` steps are finished. Any thread may call it, as often as it likes:
/// when nobody is looking, it reads one flag.
#[inline]
pub fn report(done: u64, total: u64) {
    if IS_WANTED.load(Relaxed) {
        deliver(done, total);
    }
}

#[cold]
fn deliver(done: u64, total: u64) {
    DONE.store(done, Relaxed);
    TOTAL.store(total, Relaxed);
    if let Some(mut listener) = LISTENER.take() {
        listener(done, total);
        LISTENER.set(Some(listener));
    }
}

/// Forgets the [`latest`] report, and keeps those that follow.
pub fn begin() {
    deliver(0, 0);
    IS_WANTED.store(true, Relaxed);
}

/// What any thread last reported since [`begin`]: the steps done, and their total.
pub fn latest() -> Option<(u64, u64)> {
    Some((DONE.load(Relaxed), TOTAL.load(Relaxed))).filter(|&(_, total)| total > 0)
}

/// Runs `work`, and passes `listener` every [`report`] that it makes on this thread. It is for a
/// program that has no second thread to ask for the [`latest`], such as one in a browser.
pub fn listen<T>(listener: impl FnMut(u64, u64) + 'static, work: impl FnOnce() -> T) -> T {
    /// Puts the outer listener back, even if `work` panics.
    struct Restore(Option<Listener>);

    impl Drop for Restore {
        fn drop(&mut self) {
            LISTENER.set(self.0.take());
        }
    }

    IS_WANTED.store(true, Relaxed);
    let _restore = Restore(LISTENER.replace(Some(Box::new(listener))));
    work()
}
