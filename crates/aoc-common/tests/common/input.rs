//! Decoding and parsing, on files as people save them.

use aoc_common::parse::{Cursor, whole_number};
use aoc_common::text::{MAX_INPUT_BYTES, decode};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_gives_the_same_text_with_its_whitespace() {
    let text = "    [D]  \n\n\t1 é\n\n";
    for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let saved = text.replace('\n', line_end);
        let marked = format!("\u{feff}{saved}");
        assert_eq!(decode(saved.as_bytes()).unwrap(), text);
        assert_eq!(decode(marked.as_bytes()).unwrap(), text);
        assert_eq!(decode(&utf16(&marked, u16::to_le_bytes)).unwrap(), text);
        assert_eq!(decode(&utf16(&marked, u16::to_be_bytes)).unwrap(), text);
    }
}

#[test]
fn utf16_without_a_byte_order_mark_is_refused_by_name() {
    for text in ["4", "10 1618\r\n", "1 é\n"] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let error = decode(&utf16(text, bytes)).unwrap_err().to_string();
            assert!(error.contains("UTF-16") && error.contains("byte-order mark"), "{error}");
        }
    }
}

#[test]
fn inputs_that_resemble_markup_pass() {
    for text in ["<<>><>", "<x=1, y=2, z=3>", "<{([{{}}[<", "{<!--a>}", "404\n500\n"] {
        assert_eq!(decode(text.as_bytes()).unwrap(), text);
    }
}

#[test]
fn files_that_are_no_input_are_named() {
    let oversized = vec![b'1'; MAX_INPUT_BYTES + 1];
    let cases: [(&[u8], &str); 14] = [
        (b"", "line 1: the input is empty"),
        (b"\xef\xbb\xbf \r\n", "the input is empty"),
        (b"Puzzle inputs differ by user.  Please log in.\n", "login message"),
        (b"Do not request this endpoint before it unlocks!", "locked day"),
        (b"404 Not Found\n", "error message"),
        (b"\n\n<!DOCTYPE html>", "line 3: this is a web page"),
        (b"\0GITCRYPT\0\xff\x91", "git-crypt"),
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        (b"\x1f\x8b\x08", "gzip"),
        (
            b"1\n2\xe9",
            "line 2, column 2: expected UTF-8, or UTF-16 with a byte-order mark, found the byte 0xe9",
        ),
        (b"\xff\xfe1\0\x32", "halfway"),
        (b"\xff\xfe1\0\0\xd8", "lone surrogate"),
        (b"12\n\0", "line 2, column 1: expected text, found binary"),
        (&oversized, "16 MiB"),
    ];
    for (bytes, cause) in cases {
        let error = decode(bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error:?} does not say {cause:?}");
    }
}

fn number(text: &str) -> Result<u64, String> {
    let read = Cursor::new(text).number("a count");
    read.and_then(|number| number.within(0..=u64::MAX, "too large")).map_err(|e| e.to_string())
}

#[test]
fn digits_group_only_in_threes() {
    for text in ["72170", "72,170", "72_170", "72'170", "+72170", "072170", "72\u{202f}170"] {
        assert_eq!(number(text), Ok(72170), "{text}");
    }
    for text in ["72,17", "72,1700", "72, 170", "72 170", "72."] {
        assert_eq!(number(text), Ok(72), "{text}");
    }
}

#[test]
fn errors_say_where_what_was_expected_and_what_was_found() {
    let error = |text| number(text).unwrap_err();
    assert_eq!(error("# Day 1\n  x\x1b"), "line 2, column 3: expected a count, found `x\\u{1b}`");
    assert_eq!(error("# x\n"), "line 1, column 4: expected a count, found the end of the input");
    assert!(error("-3").contains("a count is negative"));
    assert!(error("72.170").contains("whole number"));
    assert!(error("18446744073709551616").ends_with("too large, found `18446744073709551616`"));
}

#[test]
fn a_phrase_is_read_whole_or_not_at_all() {
    let mut cursor = Cursor::new("LAST \t Marbles");
    assert!(!cursor.eat("last marble"));
    assert!(cursor.eat("last marbles"));
    assert!(cursor.is_at_end());
}

#[test]
fn up_to_two_lines_of_answers_are_skipped() {
    let is_skipped = |below: &str| {
        let text = format!("game{below}");
        let mut cursor = Cursor::new(&text);
        assert!(cursor.eat("game"));
        cursor.skip_answers();
        cursor.is_at_end()
    };
    for below in ["", "\n1\n2", "\n-\n1,234\n", "\nPart 1: 8317\nPart 2: -", "\npart1:3\nPart Two:"]
    {
        assert!(is_skipped(below), "{below:?}");
    }
    for below in
        [" 1", "\n1 2", "\n1\n2\n3", "\nPart 3: 1", "\nPart 12: 1", "\nPart 1: 5 more", "\n-5"]
    {
        assert!(!is_skipped(below), "{below:?}");
    }
}

#[test]
fn a_setting_is_a_whole_number_however_it_is_written() {
    for text in [
        "2500", "+2500", "2,500", "2_500", "25_00", "25e2", "2.5E3", "2.5000e3", ".25e4",
        "25000e-1",
    ] {
        assert_eq!(whole_number(text), Some(2500_u16), "{text}");
    }
    for text in [
        "", ".", "_", "e3", "1e", "-1", "25,00", "2.500", "2.55e1", "1e-1", "7e4", "1e99", "1.xe3",
        "nan",
    ] {
        assert_eq!(whole_number::<u16>(text), None, "{text}");
    }
    assert_eq!(whole_number("1.8446744073709551615e19"), Some(u64::MAX));
    assert_eq!(whole_number::<u64>("1.8446744073709551616e19"), None);
}

#[test]
fn any_bytes_give_clean_text_or_an_error() {
    let mut rng = fastrand::Rng::with_seed(1);
    let alphabet = b"\0\0\xff\xfe\xd8\xef\xbb\xbf\r\n\x1a 1,<#";
    for _ in 0..20_000 {
        let length = rng.usize(..12);
        let bytes = Vec::from_iter((0..length).map(|_| *rng.choice(alphabet).unwrap()));
        match decode(&bytes) {
            Ok(text) => assert!(!text.contains(['\r', '\0']), "{bytes:?}"),
            Err(error) => assert!((1..=length + 1).contains(&error.line()), "{bytes:?}"),
        }
    }
}
