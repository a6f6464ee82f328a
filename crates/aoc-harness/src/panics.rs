//! Hears of every panic in the process, on whichever thread. Rust tells the kinds of panic apart
//! only by their wording, and this is the one place that reads it.

use std::backtrace::Backtrace;
use std::panic::{self, Location};
use std::path::Path;
use std::sync::Mutex;

use aoc_common::text::printable;

use crate::input;

pub(crate) struct Panic {
    /// Its message, if it is an overflow.
    pub overflow: Option<String>,
    /// The line of the player's own code.
    pub place: Option<String>,
}

static HEARD: Mutex<Option<Panic>> = Mutex::new(None);

/// Notes panics, and keeps a panic that quotes its input from sending escape codes to the terminal.
pub(crate) fn listen() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let text = panic.to_string();
        let is_overflow =
            |line: &&str| line.starts_with("attempt to ") && line.ends_with(" overflow");
        if let Ok(mut heard) = HEARD.lock()
            && heard.as_ref().is_none_or(|earlier| earlier.overflow.is_none())
        {
            let overflow = text.lines().find(is_overflow).map(str::to_owned);
            *heard = Some(Panic { overflow, place: own_line(panic.location()) });
        }
        let shown = printable(&text);
        if shown == text { usual(panic) } else { aoc_output::note(shown) }
    }));
}

/// The first overflow since the last call, or else the last panic. A solver may have carried on
/// without the work of the thread that overflowed.
pub(crate) fn take() -> Option<Panic> {
    HEARD.lock().ok()?.take()
}

pub(crate) fn is_todo(message: &str) -> bool {
    message.starts_with("not yet implemented")
}

/// A panic inside `.product()` or `.pow()` is reported at a line of the standard library. The
/// player's call of it is then in the backtrace, if the build has line numbers.
fn own_line(reported: Option<&Location>) -> Option<String> {
    const LIBRARIES: [&str; 5] =
        ["/rustc/", "/rustlib/", "/registry/", "/checkouts/", "aoc-harness/"];
    let is_own = |place: &&str| !LIBRARIES.iter().any(|it| place.replace('\\', "/").contains(it));
    let reported = reported?.to_string();
    if is_own(&&*reported) {
        return Some(reported);
    }
    let frames = Backtrace::force_capture().to_string();
    let place = frames.lines().filter_map(|line| line.trim().strip_prefix("at ")).find(is_own)?;
    Some(input::name(Path::new(place.trim_start_matches("./"))))
}
