//! Gives each solver all that is piped to us, so that part 1 does not use it up.
//!
//! A pipe may stay open for ever, so nobody waits for its end: it is passed on as it comes.

use std::io::{self, Read, Write};
use std::process::ChildStdin;
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;

use aoc_common::text::MAX_INPUT_BYTES;

struct Piped {
    bytes: Vec<u8>,
    has_ended: bool,
    /// Leads to the process that is running. Dropping it ends that one's input.
    reader: Option<Sender<Vec<u8>>>,
}

fn piped() -> MutexGuard<'static, Piped> {
    static PIPED: Mutex<Piped> =
        Mutex::new(Piped { bytes: vec![], has_ended: false, reader: None });
    PIPED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn so_far() -> Vec<u8> {
    piped().bytes.clone()
}

pub fn replay(mut child: ChildStdin) {
    static START: Once = Once::new();
    START.call_once(|| _ = thread::spawn(read));
    let (sender, chunks) = mpsc::channel();
    let mut piped = piped();
    _ = sender.send(piped.bytes.clone());
    piped.reader = Some(sender).filter(|_| !piped.has_ended);
    thread::spawn(move || chunks.iter().try_for_each(|chunk| child.write_all(&chunk)));
}

fn read() {
    let (mut stdin, mut buffer) = (io::stdin().take(MAX_INPUT_BYTES as u64), [0; 1 << 16]);
    while let Ok(length @ 1..) = stdin.read(&mut buffer) {
        let mut piped = piped();
        piped.bytes.extend_from_slice(&buffer[..length]);
        piped.reader.iter().for_each(|reader| _ = reader.send(buffer[..length].to_vec()));
    }
    if stdin.limit() == 0 {
        aoc_output::warn("a solver gets only the first 16 MiB of standard input");
    }
    let mut piped = piped();
    (piped.has_ended, piped.reader) = (true, None);
}
