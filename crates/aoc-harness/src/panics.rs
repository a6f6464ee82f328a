//! Hears of every panic in the process, on whichever thread.

use std::panic;
use std::sync::Mutex;

use aoc_common::text::printable;

static OVERFLOW: Mutex<Option<String>> = Mutex::new(None);

/// Notes overflows, and keeps a panic that quotes its input from sending escape codes to the terminal.
pub(crate) fn listen() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let text = panic.to_string();
        let is_overflow =
            |line: &&str| line.starts_with("attempt to ") && line.ends_with(" overflow");
        if let (Some(line), Ok(mut first)) = (text.lines().find(is_overflow), OVERFLOW.lock()) {
            first.get_or_insert(line.to_owned());
        }
        let shown = printable(&text);
        if shown == text { usual(panic) } else { aoc_output::note(shown) }
    }));
}

/// The first overflow since the last call. A solver may have carried on without that thread's work.
pub(crate) fn take_overflow() -> Option<String> {
    OVERFLOW.lock().ok()?.take()
}
