//! Integers, lines and sections, in the forms that puzzles give them.

use std::error::Error;
use std::fmt::Debug;

use aoc_common::ParseError;
use aoc_common::parse::{int_array, ints, lines, section_array, sections, within};

fn error<T: Debug>(result: Result<T, ParseError>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn tells_signs_from_hyphens() {
    let cases: [(&str, &[i64]); 9] = [
        ("", &[]),
        ("10,100", &[10, 100]),
        ("-3", &[-3]),
        ("2-4,6-8", &[2, 4, 6, 8]),
        ("[1518-11-01 00:05] #10", &[1518, 11, 1, 0, 5, 10]),
        ("x=-20..-5, y=+7", &[-20, -5, 7]),
        ("-5--2", &[-5, -2]),
        ("0,9 -> 5,9 - 1 -", &[0, 9, 5, 9, 1]),
        ("é1→2\r\n-3", &[1, 2, -3]),
    ];
    for (text, values) in cases {
        assert_eq!(ints::<i64>(text).unwrap(), values, "{text}");
    }
    assert_eq!(ints::<u32>("1-3 a-b-x-123[abc]").unwrap(), [1, 3, 123]);
}

#[test]
fn never_drops_a_sign_or_wraps() {
    assert_eq!(ints::<i8>("-128 127 0000001").unwrap(), [-128, 127, 1]);
    assert_eq!(ints::<u128>(&u128::MAX.to_string()).unwrap(), [u128::MAX]);
    for (text, at, found) in [("1\né 128", "2, column 3", "128"), ("-129", "1, column 1", "-129")]
    {
        let expected = format!("line {at}: expected an integer that fits in i8, found `{found}`");
        assert_eq!(error(ints::<i8>(text)), expected);
    }
    assert!(error(ints::<u64>("x=-3")).ends_with("fits in u64, found `-3`"));
    assert!(error(ints::<i64>("x=−3")).ends_with("found `−3`"));
    assert!(error(ints::<i64>("X-3")).starts_with("line 1, column 2: a `-` after a letter"));
    assert!(error(ints::<u64>(&"9".repeat(10_000))).len() < 200);
}

#[test]
fn reads_back_what_was_written() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..1000 {
        let values = [(); 3].map(|()| random.i64(..) >> random.u32(..64));
        let gap = random.choice([",", " ", "-", "..", " -> ", ", y=", "\n"]).unwrap();
        let text = values.map(|value| value.to_string()).join(gap);
        assert_eq!(ints::<i64>(&text).unwrap(), values, "{text}");
        assert_eq!(int_array(&text), Ok(values), "{text}");
    }
}

#[test]
fn counts_the_integers() {
    assert_eq!(
        error(int_array::<u8, 3>("1 2\n")),
        "line 1, column 4: expected 3 integers, found 2"
    );
    assert_eq!(error(int_array::<u8, 1>("1 2 3")), "line 1, column 3: expected 1 integer, found 3");
}

#[test]
fn lines_keep_their_spaces_and_may_be_borrowed() {
    let all = |text| lines(text, Ok::<_, &str>).unwrap();
    assert_eq!(all(" a \r\n\r\n# b\r\n\r\n"), [" a ", "", "# b"]);
    assert!(all("\n").is_empty());
}

#[test]
fn an_error_is_placed_once_however_it_is_wrapped() {
    let text = String::from("1\n2\nx 300\n");
    let cause = "expected an integer that fits in u8, found `300`";
    let boxed = |line| Ok::<_, Box<dyn Error>>(ints::<u8>(line)?);
    let explained = |line| ints::<u8>(line).map_err(|error| format!("bad game: {error}"));
    assert_eq!(error(lines(&text, ints::<u8>)), format!("line 3, column 3: {cause}"));
    assert_eq!(error(lines(&text, boxed)), format!("line 3, column 3: {cause}"));
    assert_eq!(error(lines(&text, explained)), format!("line 3, column 3: bad game: {cause}"));
    assert_eq!(error(lines(&text, |line| line.parse::<u8>().map_err(|_| line))), "line 3: x 300");
}

#[test]
fn a_message_about_another_line_is_left_alone() {
    for message in ["line 7: no such label", "line 0: halt", "line up: 3"] {
        assert_eq!(error(lines("a", |_| Err::<(), _>(message))), format!("line 1: {message}"));
    }
}

#[test]
fn positions_count_from_the_start_of_the_whole_text() {
    let text = "a\r\n\r\nb: 1\r\né: 2 -3\r\n";
    let [_, cards] = section_array(text).unwrap();
    let card = |line: &'static str| within(line, line.split_once(':').unwrap().1, ints::<u8>);
    assert!(error(within(text, cards, |cards| lines(cards, card))).starts_with("line 4, column 6"));
    assert!(error(within(text, cards, ints::<u8>)).starts_with("line 4, column 6"));
    assert_eq!(error(within(text, cards, |_| Err::<(), _>("no"))), "line 3: no");
    assert!(error(within(text, &String::from("-1"), ints::<u8>)).starts_with("line 1, column 1"));
}

#[test]
fn sections_end_at_any_run_of_blank_lines() {
    let all = |text| Vec::from_iter(sections(text));
    assert_eq!(all("\n\n  [A] \n 1\n \n\n\nb\r\nc\r\n\r\nd\n\n"), ["  [A] \n 1", "b\r\nc", "d"]);
    assert!(all("").is_empty() && all(" \n\n").is_empty());
    let wrong = |text| error(section_array::<2>(text));
    let expected = "expected 2 sections between blank lines, found";
    assert_eq!(wrong("a\nb\n"), format!("line 2, column 2: {expected} 1"));
    assert_eq!(wrong("a\n\nb\n\nc"), format!("line 5, column 1: {expected} 3"));
}
