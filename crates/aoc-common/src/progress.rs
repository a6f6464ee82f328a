//! Lets a long solver say how far it is, without knowing who listens.
//!
//! aoc-runner passes a solver nothing but its input, so the listener belongs to the thread.
//!
//! ```
//! use aoc_common::progress;
//! use std::sync::mpsc;
//!
//! let (sender, reports) = mpsc::channel();
//! let listener = move |done, total| sender.send((done, total)).unwrap();
//! progress::listen(listener, || progress::report(1, 4));
//! progress::report(2, 4); // Nobody listens any more.
//!
//! assert_eq!(Vec::from_iter(reports), [(1, 4)]);
//! ```

use std::cell::Cell;

type Listener = Box<dyn FnMut(u64, u64)>;

thread_local! {
    static LISTENER: Cell<Option<Listener>> = const { Cell::new(None) };
}

/// Runs `work`, and passes `listener` every [`report`] that it makes on this thread.
pub fn listen<T>(listener: impl FnMut(u64, u64) + 'static, work: impl FnOnce() -> T) -> T {
    /// Puts the outer listener back, even if `work` panics.
    struct Restore(Option<Listener>);

    impl Drop for Restore {
        fn drop(&mut self) {
            LISTENER.set(self.0.take());
        }
    }

    let _restore = Restore(LISTENER.replace(Some(Box::new(listener))));
    work()
}

/// Says that `done` of `total` steps are finished.
pub fn report(done: u64, total: u64) {
    if let Some(mut listener) = LISTENER.take() {
        listener(done, total);
        LISTENER.set(Some(listener));
    }
}
