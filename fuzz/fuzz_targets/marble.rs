//! Any bytes give a game or an error, and a short game plays without overflow.
#![no_main]

use day09_marble::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // `cargo aoc` skips the decoder.
    _ = String::from_utf8_lossy(bytes).parse::<Game>();

    if let Ok(game) = aoc_common::text::decode(bytes).and_then(|text| text.parse::<Game>())
        && game.players() < 3000
        && game.last_marble() < 30_000_000
    {
        assert_eq!(game.high_score(), game.scores().winner().score);
    }
});
