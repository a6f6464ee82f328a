//! The two days' libraries, for the page in `site/`.
//!
//! A job arrives like a command line, as a name and its arguments. It sends the page JSON messages
//! as it goes, so that the first results show while the rest are worked out.

mod dirac;
mod field;
mod host;
mod marble;
mod message;
mod mistake;
mod solve;

use aoc_common::progress;

use field::Refusal;
use message::Message;

fn run(arguments: &[&[u8]]) {
    let result = match *arguments {
        [b"solve", input] => solve::solve(input),
        [b"turns", players, last] => marble::turns(players, last),
        [b"scores", players, last] => marble::scores(players, last),
        [b"board", target] => dirac::board(target),
        [b"pair", target, one, two] => dirac::pair(target, one, two),
        _ => Err(Refusal::new("job", "expected solve, turns, scores, board or pair")),
    };
    if let Err(refusal) = result {
        Message::Refused(refusal).send();
    }
}

/// Runs `work`, and tells the page how far it is, no more often than the eye can follow.
fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    const PAUSE_MS: f64 = 50.0;
    let mut last = host::now();
    let listener = move |done, total| {
        if host::now() - last > PAUSE_MS {
            last = host::now();
            Message::Progress { done, total }.send();
        }
    };
    progress::listen(listener, work)
}
