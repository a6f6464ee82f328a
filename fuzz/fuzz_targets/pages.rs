//! No puzzle's page panics its reader, drives the terminal, or puts a path in a name.
#![no_main]

use aoc_page::{Puzzle, Style};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let (page, real_input) = text.rsplit_once('\0').unwrap_or((&text, "1,2\n3,4"));
    // The opening tag is given, so that few runs end at once for want of it.
    let page = format!("<article class=day-desc>{page}");
    let puzzle = Puzzle::parse(&page).unwrap().at("https://site.test/2018/day/9");

    assert_printable(puzzle.title().unwrap_or_default(), &[]);
    if let Some(name) = puzzle.name() {
        let is_word = |word: &str| {
            !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
        };
        assert!(name.len() <= 40 && name.split('-').all(is_word), "{name:?}");
    }

    for part in 1..=puzzle.parts() {
        for width in [0, 20, 80, usize::MAX] {
            assert_printable(&puzzle.render(part, Style { width, colour: false }), &['\n']);
        }
        let painted = puzzle.render(part, Style { width: 40, colour: true });
        let own_codes = ["\x1b[0m", "\x1b[1m", "\x1b[36m", "\x1b[1;33m"];
        assert_printable(
            &own_codes.iter().fold(painted, |text, code| text.replace(code, "")),
            &['\n'],
        );

        for example in ["", real_input].map(|real| puzzle.examples_like(part, real)).concat() {
            assert!(!example.input.trim().is_empty() && !example.answer.is_empty());
            assert_printable(&example.input, &['\n', '\t']);
            assert_printable(&example.answer, &[]);
        }
    }
});

fn assert_printable(text: &str, allowed: &[char]) {
    let turns_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_bad = |c: char| c.is_control() && !allowed.contains(&c) || turns_text(c);
    assert!(!text.contains(is_bad), "{text:?}");
}
