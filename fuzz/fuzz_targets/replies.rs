//! No page panics the reader of the site's replies, or yields an answer that could not be stored.
#![no_main]

use aoc_page::board::Board;
use aoc_page::{account, reply};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let page = String::from_utf8_lossy(bytes);
    _ = (account::calendar(&page), account::events(&page), account::times(&page));
    _ = (account::boards(&page), account::own_id(&page), Board::parse(&page));
    match reply::verdict(&page) {
        Ok(_) => assert!(page.to_ascii_lowercase().contains("</article")),
        Err(reply::NoVerdict(text)) => assert!(!text.contains(char::is_control)),
    }
    assert!(!reply::words(&page).contains(char::is_control));

    let answers = reply::accepted_answers(&page).unwrap_or_default();
    assert!(answers.len() <= 2);
    assert!(answers.iter().all(|it| !it.trim().is_empty() && !it.contains(char::is_control)));
});
