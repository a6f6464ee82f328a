//! No page panics the reader of the site's replies, or yields an answer that could not be stored.
#![no_main]

#[path = "../../xtask/src/site/reply.rs"]
mod reply;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let page = String::from_utf8_lossy(bytes);
    _ = reply::is_signed_out(&page);
    if reply::verdict(&page).is_ok() {
        assert!(page.contains("</article>"));
    }
    let answers = reply::accepted_answers(&page).unwrap_or_default();
    assert!(answers.len() <= 2 && answers.iter().all(|answer| !answer.trim().is_empty()));
});
