//! Reads the capital letters that some puzzles draw as their answer.
//!
//! A drawing does not say which of its characters is the ink, or what trimming took from it. So
//! each possibility is tried, and counts only if every pixel belongs to a letter.

use std::collections::BTreeSet;

/// The letters in `drawing`, unless some of it is no letter or it can be read in two ways.
pub(crate) fn read(drawing: &str) -> Option<String> {
    if drawing.len() > MAX_BYTES {
        return None;
    }
    let lines: Vec<Vec<char>> = drawing.lines().map(symbols).collect();
    let lines = crop(&lines, |line| !line.is_empty());

    let mut inks = BTreeSet::from_iter(lines.concat());
    // Beside two other characters, a space can only be a margin.
    inks.remove(&' ');
    match inks.len() {
        1 => _ = inks.insert(' '),
        2 => {}
        _ => return None,
    }
    // An emoji is as wide as two spaces, so players pair one with two of the other character.
    let emoji = inks.iter().filter(|mark| !mark.is_ascii());

    let mut readings = BTreeSet::new();
    for &ink in &inks {
        let rows = crop(lines, |line| line.contains(&ink));
        if rows.len() > MAX_ROWS || rows.iter().any(|row| row.len() > MAX_COLUMNS) {
            continue;
        }
        // Where spaces are the ink, the last stroke of an `H` leaves no trace. It may be doubled.
        let most_lost_columns = if ink == ' ' { 2 } else { 0 };
        for wide in emoji.clone().map(Some).chain([None]) {
            for indent in 0..=most_lost_indent(rows) {
                for lost_columns in 0..=most_lost_columns {
                    readings.extend(spell(&pixels(rows, ink, wide, indent, lost_columns)));
                }
            }
        }
    }
    readings.pop_first().filter(|_| readings.is_empty())
}

// These bound the work. The site's largest drawing is 62 by 10 before it is doubled.
const MAX_BYTES: usize = 256 << 10;
const MAX_ROWS: usize = 20;
const MAX_COLUMNS: usize = 500;

/// The letters that the site is known to draw in one size.
struct Font {
    letters: &'static str,
    /// The letters' shapes, side by side.
    rows: &'static [&'static str],
    /// The columns from the start of one letter to the start of the next.
    pitch: usize,
}

const FONTS: [Font; 2] = [
    Font {
        letters: "ABCEFGHIJKLOPRSUYZ",
        rows: &[
            ".##. ###. .##. #### #### .##. #..# ### ..## #..# #... .##. ###. ###. .### #..# #...# ####",
            "#..# #..# #..# #... #... #..# #..# .#. ...# #.#. #... #..# #..# #..# #... #..# #...# ...#",
            "#..# ###. #... ###. ###. #... #### .#. ...# ##.. #... #..# #..# #..# #... #..# .#.#. ..#.",
            "#### #..# #... #... #... #.## #..# .#. ...# #.#. #... #..# ###. ###. .##. #..# ..#.. .#..",
            "#..# #..# #..# #... #... #..# #..# .#. #..# #.#. #... #..# #... #.#. ...# #..# ..#.. #...",
            "#..# ###. .##. #### #... .### #..# ### .##. #..# #### .##. #... #..# ###. .##. ..#.. ####",
        ],
        pitch: 5,
    },
    Font {
        letters: "ABCEFGHJKLNPRXZ",
        rows: &[
            "..##.. #####. .####. ###### ###### .####. #....# ...### #....# #..... #....# #####. #####. #....# ######",
            ".#..#. #....# #....# #..... #..... #....# #....# ....#. #...#. #..... ##...# #....# #....# #....# .....#",
            "#....# #....# #..... #..... #..... #..... #....# ....#. #..#.. #..... ##...# #....# #....# .#..#. .....#",
            "#....# #....# #..... #..... #..... #..... #....# ....#. #.#... #..... #.#..# #....# #....# .#..#. ....#.",
            "#....# #####. #..... #####. #####. #..... ###### ....#. ##.... #..... #.#..# #####. #####. ..##.. ...#..",
            "###### #....# #..... #..... #..... #..### #....# ....#. ##.... #..... #..#.# #..... #..#.. ..##.. ..#...",
            "#....# #....# #..... #..... #..... #....# #....# ....#. #.#... #..... #..#.# #..... #...#. .#..#. .#....",
            "#....# #....# #..... #..... #..... #....# #....# #...#. #..#.. #..... #...## #..... #...#. .#..#. #.....",
            "#....# #....# #....# #..... #..... #...## #....# #...#. #...#. #..... #...## #..... #....# #....# #.....",
            "#....# #####. .####. ###### #..... .###.# #....# .###.. #....# ###### #....# #..... #....# #....# ######",
        ],
        pitch: 8,
    },
];

/// A row or a column of pixels, which are `true` where there is ink.
type Strip = Vec<bool>;

/// How many spaces trimming may have taken from the top row, which starts over the first letter.
fn most_lost_indent(rows: &[Vec<char>]) -> usize {
    /// The characters in the widest letter, doubled.
    const LETTER: usize = 12;
    match rows {
        [top, .., bottom] if top[0] != ' ' && rows.concat().contains(&' ') => {
            LETTER + bottom.iter().take_while(|&&symbol| symbol == ' ').count()
        }
        _ => 0,
    }
}

/// One `char` for each character that a person sees in `line`, with `' '` for any kind of space.
fn symbols(line: &str) -> Vec<char> {
    let mut symbols = Vec::new();
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match character {
            // An emoji may go on with a style or a skin tone, or be joined to another.
            '\r' | '\u{fe0e}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}' => {}
            '\u{200d}' => _ = characters.next(),
            _ if character.is_whitespace() => symbols.push(' '),
            _ => symbols.push(character),
        }
    }
    symbols
}

/// Rows of equal length, in which `wide` takes two pixels and any other character takes one.
/// The top row gets back an `indent` of spaces, and every row `lost_columns` at its end.
fn pixels(
    rows: &[Vec<char>],
    ink: char,
    wide: Option<&char>,
    mut indent: usize,
    lost_columns: usize,
) -> Vec<Strip> {
    let space = ink == ' ';
    let mut pixels = Vec::new();
    for row in rows {
        let mut strip = vec![space; std::mem::take(&mut indent)];
        for symbol in row {
            strip.push(*symbol == ink);
            if Some(symbol) == wide {
                strip.push(*symbol == ink);
            }
        }
        pixels.push(strip);
    }
    let width = pixels.iter().map(Vec::len).max().unwrap_or(0) + lost_columns;
    pixels.iter_mut().for_each(|strip| strip.resize(width, space));
    pixels
}

/// The letters that account for all the ink in `rows`.
fn spell(rows: &[Strip]) -> Option<String> {
    let font_of = |rows: &[Strip]| FONTS.iter().find(|font| font.rows.len() == rows.len());
    // The rows of a tall `X` come in pairs, which does not make it doubled.
    let rows = if font_of(rows).is_some() { rows.to_vec() } else { actual_size(rows) };
    let font = font_of(&rows)?;
    let columns = actual_size(&transpose(&rows));

    let shapes = font.rows.iter().map(|row| row.bytes().map(|byte| byte == b'#').collect());
    let shapes = transpose(&shapes.collect::<Vec<_>>());

    let mut letters = String::new();
    let mut rest = &columns[..];
    while !rest.is_empty() {
        let mut known = font.letters.chars().zip(shapes.split(|column| !has_ink(column)));
        let (letter, shape) = known.find(|(_, shape)| rest.starts_with(shape))?;
        letters.push(letter);
        rest = &rest[shape.len()..];

        let Some(gap) = rest.iter().position(has_ink) else { break };
        // Only `Y` is wide enough to touch the next letter, and a wide gap is a missing letter.
        if (gap == 0 && shape.len() < font.pitch) || gap >= font.pitch {
            return None;
        }
        rest = &rest[gap..];
    }
    Some(letters)
}

/// `strips` without their margins, and at half the size if they were doubled or spaced out.
fn actual_size(strips: &[Strip]) -> Vec<Strip> {
    let strips = crop(strips, has_ink);
    let doubled = strips.chunks(2).all(|pair| pair.get(1) == Some(&pair[0]));
    let spaced = !strips.iter().skip(1).step_by(2).any(has_ink);
    strips.iter().step_by(if doubled || spaced { 2 } else { 1 }).cloned().collect()
}

fn transpose(rows: &[Strip]) -> Vec<Strip> {
    let width = rows.first().map_or(0, Vec::len);
    (0..width).map(|x| rows.iter().map(|row| row[x]).collect()).collect()
}

fn has_ink(strip: &Strip) -> bool {
    strip.contains(&true)
}

/// From the first of `items` to keep, to the last.
fn crop<T>(items: &[T], keep: impl Fn(&T) -> bool) -> &[T] {
    match (items.iter().position(&keep), items.iter().rposition(&keep)) {
        (Some(first), Some(last)) => &items[first..=last],
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `word` as the site spaces it, in `#` and `.`, with no margin.
    fn draw(font: &Font, word: &str) -> Vec<String> {
        let row = |shapes: &&str| {
            let cell = |letter| {
                let shape = shapes.split(' ').nth(font.letters.find(letter).unwrap()).unwrap();
                let indent = if letter == 'I' { "." } else { "" };
                format!("{:.<1$}", format!("{indent}{shape}"), font.pitch)
            };
            word.chars().map(cell).collect::<String>()
        };
        let rows: Vec<_> = font.rows.iter().map(row).collect();
        let start = rows.iter().filter_map(|row| row.find('#')).min().unwrap();
        let end = rows.iter().filter_map(|row| row.rfind('#')).max().unwrap();
        rows.iter().map(|row| row[start..=end].to_owned()).collect()
    }

    fn with_margins(rows: &[String], [top, right, bottom, left]: [usize; 4]) -> Vec<String> {
        let blank = |count| vec![".".repeat(rows[0].len()); count];
        let rows = [blank(top), rows.to_vec(), blank(bottom)].concat();
        rows.iter().map(|row| ".".repeat(left) + row + &".".repeat(right)).collect()
    }

    fn paint(rows: &[String], ink: &str, paper: &str) -> Vec<String> {
        let pixel = |c| if c == '#' { ink } else { paper };
        rows.iter().map(|row| row.chars().map(pixel).collect()).collect()
    }

    #[track_caller]
    fn assert_reads(drawing: &str, word: &str) {
        assert_eq!(read(drawing).as_deref(), Some(word), "\n{drawing}");
    }

    #[test]
    fn reads_a_narrow_letter_and_one_that_touches_the_next() {
        let drawing = "\
            .###.#...##..#.#...#.###.\n\
            ..#..#...##..#.#...##....\n\
            ..#...#.#.####..#.#.#....\n\
            ..#....#..#..#...#...##..\n\
            ..#....#..#..#...#.....#.\n\
            .###...#..#..#...#..###..\n";
        assert_reads(drawing, "IYHYS");
    }

    #[test]
    fn reads_every_letter_beside_every_other() {
        for font in &FONTS {
            for first in font.letters.chars() {
                assert_reads(&draw(font, &first.to_string()).join("\n"), &first.to_string());
                let word: String = font.letters.chars().flat_map(|next| [first, next]).collect();
                assert_reads(&draw(font, &word).join("\n"), &word);
            }
        }
    }

    #[test]
    fn reads_any_characters_margins_and_trimming() {
        let styles = [
            ("#", "."),
            (".", "#"),
            ("█", " "),
            (" ", "█"),
            ("██", "  "),
            ("  ", "##"),
            ("# ", ". "),
            ("🎅🏽", "  "),
            ("  ", "⬛\u{fe0f}"),
            ("🐈\u{200d}⬛", "\u{3000}"),
        ];
        for (font, word) in [(&FONTS[0], "JYH"), (&FONTS[0], "EI"), (&FONTS[1], "AN")] {
            for margins in [[0; 4], [1, 0, 0, 0], [0, 2, 3, 0], [0, 0, 0, 15], [2; 4]] {
                for (ink, paper) in styles {
                    let rows = paint(&with_margins(&draw(font, word), margins), ink, paper);
                    let trimmed: Vec<_> = rows.iter().map(|row| row.trim_end()).collect();
                    assert_reads(&format!("\r\n\r\n{}\r\n", rows.join("\r\n")), word);
                    assert_reads(&trimmed.join("\n"), word);
                    assert_reads(rows.join("\n").trim(), word);
                }
            }
        }
    }

    #[test]
    fn reads_a_drawing_that_is_indented_or_doubled_both_ways() {
        let rows = draw(&FONTS[1], "CX");
        assert_reads(&format!("\n   {}\n  ", rows.join("\n   ")), "CX");
        let doubled = paint(&rows, "##", "  ").into_iter().map(|row| format!(" {row}\n {row}\n"));
        assert_reads(doubled.collect::<String>().trim(), "CX");
    }

    #[test]
    fn one_wrong_pixel_never_gives_other_letters() {
        for (font, word) in [(&FONTS[0], "FYLIP"), (&FONTS[1], "FR")] {
            let drawing = with_margins(&draw(font, word), [1; 4]).join("\n");
            for (at, pixel) in drawing.match_indices(['#', '.']) {
                for wrong in [if pixel == "#" { "." } else { "#" }, "?"] {
                    let drawing = [&drawing[..at], wrong, &drawing[at + 1..]].concat();
                    assert_eq!(read(&drawing), None, "\n{drawing}");
                }
            }
        }
    }

    #[test]
    fn refuses_letters_that_are_cut_missing_or_run_together() {
        let rows = draw(&FONTS[0], "HEL");
        let edited = |edit: fn(&str) -> String| rows.iter().map(|row| edit(row) + "\n").collect();
        let drawings: [String; 5] = [
            rows[1..].join("\n"),
            [rows.join("\n"), rows.join("\n")].join("\n\n"),
            edited(|row| row[..13].to_owned()),
            edited(|row| [&row[..5], ".....", &row[10..]].concat()),
            edited(|row| [&row[..4], &row[5..]].concat()),
        ];
        for drawing in drawings {
            assert_eq!(read(&drawing), None, "\n{drawing}");
        }
    }

    #[test]
    fn refuses_what_is_no_drawing() {
        let huge = "#.".repeat(2_500_000);
        for answer in ["", "\n", " ", "#", "1010", "ABC", "1\n2\n3\n4\n5\n6", &huge] {
            assert_eq!(read(answer), None);
        }
        for row in ["####\n", "    \n", "#  #\n"] {
            assert_eq!(read(&row.repeat(6)), None);
        }
    }
}
