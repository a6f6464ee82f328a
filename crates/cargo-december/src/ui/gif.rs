//! Writes a solver's frames as an animation.

use std::num::NonZeroU16;
use std::path::Path;

use anstyle::RgbColor;
use anstyle_lossy::{palette::WIN10_CONSOLE, rgb_to_xterm, xterm_to_rgb};
use anyhow::{Context, Result};
use aoc_solve::{Row, files};
use font8x8::{BASIC_FONTS, BLOCK_FONTS, BOX_FONTS, LATIN_FONTS, UnicodeFonts};
use itertools::{Itertools, iproduct};
use vt100::{Cell, Color};

use super::frames::Frames;

/// A longer film is thinned out evenly, so that it stays small enough to share.
const MOST_FRAMES: usize = 500;

/// The most rows and columns that a frame shows, and about the most pixels each way.
const MOST_CELLS: usize = 1200;

/// Writes the frames of the runs among `rows`, one film after the other.
pub fn write(rows: &[Row], file: &Path) -> Result<()> {
    let runs = rows.iter().flat_map(|row| &row.run).unique_by(|run| run.key);
    let mut films = runs.map(|run| Frames::new(run.binary.frames(run.key))).collect_vec();
    films.iter_mut().for_each(Frames::refresh);
    let all = films
        .iter()
        .flat_map(|film| film.places.iter().map(move |&place| (film, place)))
        .collect_vec();
    let last = all.len().checked_sub(1).with_context(|| {
        format!(
            "{} is not written: expected a call of `aoc_common::frame`, found none",
            files::shown(file)
        )
    })?;
    let shown = all.len().min(MOST_FRAMES);
    let texts = || {
        (0..shown)
            .map(|at| all[at * last / (shown - 1).max(1)])
            .map(|(film, place)| film.text(place))
    };

    let (mut columns, mut rows) = (1, 1);
    for text in texts() {
        let text = text?;
        columns =
            text.lines().map(console::measure_text_width).fold(columns, usize::max).min(MOST_CELLS);
        rows = text.lines().count().clamp(rows, MOST_CELLS);
    }
    let scale = match MOST_CELLS / columns.max(rows) {
        16.. => 16,
        6.. => 8,
        small => small,
    };
    let (width, height) = ((columns * scale) as u16, (rows * scale) as u16);

    let palette = (0..=255).map(|index| xterm_to_rgb(index.into(), WIN10_CONSOLE));
    let palette = palette.flat_map(|RgbColor(red, green, blue)| [red, green, blue]);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.collect_vec())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for (at, text) in texts().enumerate() {
        let pixels = draw(&text?, rows, columns, scale)?;
        let mut frame = gif::Frame::from_indexed_pixels(width, height, pixels, None);
        // In hundredths of a second. The last frame is the one to look at.
        frame.delay = if at + 1 == shown { 200 } else { (1000 / shown).clamp(4, 25) as u16 };
        encoder.write_frame(&frame)?;
    }
    files::write(file, encoder.into_inner()?)?;
    aoc_output::note(format_args!(
        "Wrote {}, with {shown} of {} frames.",
        files::shown(file),
        all.len()
    ));
    Ok(())
}

/// Each pixel is an index in the palette.
fn draw(text: &str, rows: usize, columns: usize, scale: usize) -> Result<Vec<u8>> {
    // With a spare column, a full line does not wrap.
    let [height, width] = [rows, columns + 1].map(|size| NonZeroU16::try_from(size as u16));
    let mut parser = vt100::Parser::new(height?, width?, 0);
    parser.process(
        text.lines()
            .take(rows)
            .map(|line| console::truncate_str(line, columns, ""))
            .join("\r\n")
            .as_bytes(),
    );

    let mut pixels = vec![0; rows * columns * scale * scale];
    for (row, column) in iproduct!(0..rows, 0..columns) {
        let Some(cell) = parser.screen().cell(row as u16, column as u16) else { continue };
        let (glyph, ink, paper) = look(cell, scale);
        for (y, x) in iproduct!(0..scale, 0..scale) {
            let is_ink = glyph[8 * y / scale] >> (8 * x / scale) & 1 == 1;
            pixels[((row * scale + y) * columns + column) * scale + x] =
                if is_ink { ink } else { paper };
        }
    }
    Ok(pixels)
}

/// A cell's 8 by 8 dots, and its two colours. A character that the font lacks is a block.
fn look(cell: &Cell, scale: usize) -> ([u8; 8], u8, u8) {
    let character = cell.contents().chars().next().unwrap_or(' ');
    let glyph = [
        BASIC_FONTS.get(character),
        LATIN_FONTS.get(character),
        BOX_FONTS.get(character),
        BLOCK_FONTS.get(character),
    ];
    let glyph = glyph.into_iter().flatten().next().filter(|_| scale >= 8 || character == ' ');
    // Without colours of its own, the floor is dim, and each kind of mark stands out from walls.
    let usual = match character {
        '.' => 241,
        '#' | '█' | '0'..='9' | 'a'..='z' => 7,
        other => 9 + (other as u32 % 6) as u8,
    };
    let (ink, paper) = (palette_index(cell.fgcolor(), usual), palette_index(cell.bgcolor(), 0));
    let (ink, paper) = if cell.inverse() { (paper, ink) } else { (ink, paper) };
    (glyph.unwrap_or([0xff; 8]), ink, paper)
}

/// The palette is a terminal's 256 colours.
fn palette_index(colour: Color, default: u8) -> u8 {
    match colour {
        Color::Default => default,
        Color::Idx(index) => index,
        Color::Rgb(red, green, blue) => rgb_to_xterm(RgbColor(red, green, blue)).0,
    }
}
