//! Any bytes give two positions on the board, or an error.
#![no_main]

use day21_dirac::Puzzle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // `cargo aoc` skips the decoder.
    _ = String::from_utf8_lossy(bytes).parse::<Puzzle>();

    if let Ok(puzzle) = aoc_common::text::decode(bytes).and_then(|text| text.parse::<Puzzle>()) {
        assert!(puzzle.starts().iter().all(|start| (1..=10).contains(start)));
    }
});
