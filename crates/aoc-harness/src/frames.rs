//! The file in which a solver's [frames](aoc_common::frame) reach the tool.
//!
//! Each frame is its number and its length, as little-endian `u64`s, and then its text. The file
//! lasts only as long as the command that asked for it.

use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, mem};

/// Names the file. Without it, no frame is recorded.
pub const FRAMES_FILE: &str = "AOC_FRAMES";

/// Every frame is kept until they have taken this many bytes. From there, each further quarter of
/// that doubles the gap between those that are kept.
const ROOM: u64 = 128 << 20;

/// What a frame counts as at least, so that the reader's list of them stays short too.
const LEAST_BYTES: u64 = 512;

/// For this long in all, a frame in a gap is still formatted, since it may turn out to be the last.
const PATIENCE: Duration = Duration::from_secs(5);

struct Recorder {
    file: File,
    count: u64,
    bytes: u64,
    spent: Duration,
    /// The latest frame, if it fell in a gap.
    last: Vec<u8>,
}

static RECORDER: Mutex<Option<Recorder>> = Mutex::new(None);

/// Runs `work`, and records its frames if the tool has asked for them.
pub(crate) fn record<T>(work: impl FnOnce() -> T) -> T {
    let Some(Ok(file)) = env::var_os(FRAMES_FILE).map(File::create) else { return work() };
    let recorder = Recorder { file, count: 0, bytes: 0, spent: Duration::ZERO, last: Vec::new() };
    _ = RECORDER.lock().map(|mut slot| *slot = Some(recorder));
    aoc_common::record_frames(|picture| with_recorder(|recorder| recorder.add(picture)));
    let result = work();
    with_recorder(Recorder::keep_last);
    result
}

fn with_recorder(work: impl FnOnce(&mut Recorder)) {
    _ = RECORDER.lock().map(|mut recorder| recorder.as_mut().map(work));
}

impl Recorder {
    fn add(&mut self, picture: &dyn Display) {
        self.count += 1;
        self.last.clear();
        let doublings = (4 * self.bytes / ROOM).saturating_sub(3);
        let is_kept = u64::from(self.count.trailing_zeros()) >= doublings;
        if is_kept || self.spent < PATIENCE {
            let (start, text) = (Instant::now(), picture.to_string());
            self.last.extend([self.count, text.len() as u64].map(u64::to_le_bytes).as_flattened());
            self.last.extend_from_slice(text.as_bytes());
            self.spent += start.elapsed();
        }
        if is_kept {
            self.keep_last();
        }
    }

    /// A full disk costs pictures, and must not cost the answer.
    fn keep_last(&mut self) {
        let frame = mem::take(&mut self.last);
        self.bytes += LEAST_BYTES.max(frame.len() as u64);
        _ = self.file.write_all(&frame);
    }
}
