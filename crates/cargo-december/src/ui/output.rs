//! What a solver prints, as a terminal of its own would show it. Only text and colours come out, so
//! nothing that goes in can damage our screen.

use std::mem;
use std::num::NonZeroU16;

use ansi_str::AnsiStr;
use vt100::capture::RowContents;
use vt100::{Callbacks, Parser};

/// It is larger than any real screen, so that a grid is neither wrapped nor scrolled apart.
const ROWS: NonZeroU16 = NonZeroU16::new(300).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(512).unwrap();

/// Of a flood, only the start and the end are kept.
const MOST_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Output {
    /// As of the last [`Self::refresh`]. Each ends the colours that it begins.
    pub lines: Vec<String>,
    /// How many of those have scrolled off its screen, and so are final.
    scrolled: usize,
    bytes: usize,
    /// How many lines were taken out, and the line that says so.
    left_out: Option<(usize, usize)>,
    /// There is none before the first byte, and none once the solver has ended.
    parser: Option<Parser<Scrolled>>,
    is_stale: bool,
    /// Whether a bar has filled its line to the edge of the screen that the solver was told of.
    is_at_edge: bool,
}

#[derive(Default)]
struct Scrolled(Vec<String>);

impl Callbacks for Scrolled {
    fn on_scroll(&mut self, row: RowContents<'_>, _is_alternate_screen: bool) {
        let mut line = String::new();
        _ = row.write_formatted_basic(&mut line, &mut Default::default());
        self.0.push(finish(&line));
    }
}

/// The lines of a picture, such as a frame.
pub fn lines_of(text: &str) -> Vec<String> {
    let mut output = Output::default();
    output.add(text.as_bytes(), usize::MAX);
    output.end();
    output.lines
}

impl Output {
    /// `width` is what the solver takes its terminal's to be.
    pub fn add(&mut self, printed: &[u8], width: usize) {
        for line in printed.split_inclusive(|&byte| byte == b'\n') {
            let parser = self.parser.get_or_insert_with(|| {
                Parser::new_with_callbacks(ROWS, COLUMNS, 0, Scrolled::default())
            });
            // indicatif erases its line, pads it to the edge, and counts on what follows to wrap.
            let is_bar = line.windows(4).any(|code| code == b"\x1b[2K");
            for piece in line.chunks(if is_bar { 1 } else { line.len() }) {
                if mem::take(&mut self.is_at_edge) && piece[0] >= b' ' {
                    parser.process(b"\r\n");
                }
                let before = parser.screen().cursor_position().1;
                parser.process(piece);
                let column = parser.screen().cursor_position().1;
                self.is_at_edge = is_bar && column != before && usize::from(column) == width;
            }
            // A pipe does not add this, as a terminal does.
            parser.process(if line.ends_with(b"\n") { b"\r" } else { b"" });
            self.is_stale = true;
        }
        if self.parser.as_ref().is_some_and(|parser| parser.callbacks().0.len() > 10_000) {
            self.refresh();
        }
    }

    pub fn refresh(&mut self) {
        let Some(parser) = self.parser.as_mut().filter(|_| mem::take(&mut self.is_stale)) else {
            return;
        };
        let scrolled = mem::take(&mut parser.callbacks_mut().0);
        let screen = parser.screen().contents_formatted_basic();
        self.lines.truncate(self.scrolled);
        self.bytes += scrolled.iter().map(|line| line.len() + 1).sum::<usize>();
        self.lines.extend(scrolled);
        if self.bytes > MOST_BYTES || self.lines.len() > MOST_BYTES / 16 {
            self.leave_out_middle();
        }
        self.scrolled = self.lines.len();
        self.lines.extend(screen.trim_end().ansi_split("\n").map(|line| finish(&line)));
        while self.lines.len() > self.scrolled
            && self.lines.last().is_some_and(|it| it.ansi_strip().is_empty())
        {
            self.lines.pop();
        }
    }

    /// Frees the screen, which takes megabytes.
    pub fn end(&mut self) {
        self.refresh();
        self.parser = None;
    }

    fn leave_out_middle(&mut self) {
        let (count, start) = self.left_out.get_or_insert((1, self.lines.len() / 4));
        let end = (*start + 1).max(self.lines.len() - (self.lines.len() - *start) / 3);
        *count += self.lines.drain(*start + 1..end).count();
        self.lines[*start] = format!("… {count} lines left out, which `run` would show …");
        self.bytes = self.lines.iter().map(|line| line.len() + 1).sum();
    }
}

fn finish(line: &str) -> String {
    match line.trim_end() {
        line if !line.contains('\x1b') => line.to_owned(),
        line if aoc_output::has_colour() => format!("{line}\x1b[m"),
        line => console::strip_ansi_codes(line).trim_end().to_owned(),
    }
}

/// Gives a solver a terminal as large as ours to print to.
#[cfg(unix)]
pub fn connect(
    command: &mut std::process::Command,
) -> std::io::Result<Box<dyn std::io::Read + Send>> {
    use rustix_openpty::rustix::termios::Winsize;
    let (width, height) = super::terminal::size();
    let size = Winsize { ws_row: height as u16, ws_col: width as u16, ws_xpixel: 0, ws_ypixel: 0 };
    let terminal = rustix_openpty::openpty(None, Some(&size))?;
    command.stdout(terminal.user.try_clone()?).stderr(terminal.user);
    Ok(Box::new(std::fs::File::from(terminal.controller)))
}

/// The console of Windows would need a process of its own making. Escape codes work all the same.
#[cfg(not(unix))]
pub use aoc_solve::process::pipe as connect;

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(pieces: &[&str]) -> Vec<String> {
        let mut output = Output::default();
        pieces.iter().for_each(|piece| output.add(piece.as_bytes(), 10));
        output.end();
        output.lines.iter().map(|line| line.ansi_strip().into_owned()).collect()
    }

    #[test]
    fn a_line_is_redrawn_in_place_and_a_cleared_screen_shows_its_last_grid_whole() {
        assert_eq!(shown(&["1%\r", "50%\r", "100%\nend"]), ["100%", "end"]);
        assert_eq!(shown(&["\r\x1b[2K[==]      ", "done\n"]), ["[==]", "done"]);
        let grid =
            |mark: &str| format!("\x1b[2J\x1b[H{}", format!("{}\n", mark.repeat(101)).repeat(103));
        assert_eq!(shown(&[&grid("."), &grid("#")]), vec!["#".repeat(101); 103]);
    }

    #[test]
    fn only_text_comes_out() {
        assert_eq!(shown(&["a\x07\x1b]0;title\x07\x1b[?25l\x1b[?2004lb\x1b[31mc\n"]), ["abc"]);
    }

    #[test]
    fn a_flood_keeps_its_start_and_its_end_and_counts_what_is_missing() {
        let mut output =
            Output { lines: Vec::from_iter((0..100).map(|n| n.to_string())), ..Output::default() };
        output.leave_out_middle();
        output.leave_out_middle();
        let kept = output.lines.len() - 1;
        assert_eq!(
            output.lines[25],
            format!("… {} lines left out, which `run` would show …", 100 - kept)
        );
        assert_eq!([&output.lines[24], &output.lines[kept]], ["24", "99"]);
    }
}
