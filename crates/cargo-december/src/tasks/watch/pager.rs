//! Scrolls and searches a text that is larger than the screen.

use std::borrow::Cow;

use ansi_str::AnsiStr;
use aoc_common::text::printable;
use console::strip_ansi_codes;
use crossterm::event::KeyCode::{self, *};

use crate::ui::{FOUND, paint};

#[derive(Default)]
pub struct Pager {
    /// The first line and the first column that are shown.
    pub top: usize,
    left: usize,
    /// In lower case.
    wanted: String,
    pub is_typing: bool,
    /// The line of the match that the player is at.
    found: Option<usize>,
}

impl Pager {
    /// `size` is that of the room for `lines`. A key that it does not know does nothing.
    pub fn press(&mut self, key: KeyCode, lines: &[Cow<str>], size: (usize, usize)) {
        let (last, page) = (lines.len().saturating_sub(size.1), size.1.saturating_sub(1).max(1));
        self.top = self.top.min(last);
        match key {
            Char(letter) if self.is_typing => self.wanted.extend(letter.to_lowercase()),
            Backspace if self.is_typing => self.is_typing = self.wanted.pop().is_some(),
            Esc if self.is_typing => (self.is_typing, self.wanted) = (false, String::new()),
            Enter if self.is_typing => self.find(lines, self.top, 1, size.0),
            Char('/') => (self.is_typing, self.wanted, self.found) = (true, String::new(), None),
            Char('n') => self.find(lines, self.found.map_or(self.top, |at| at + 1), 1, size.0),
            Char('N') => {
                let back = lines.len().saturating_sub(1);
                self.find(lines, self.found.unwrap_or(self.top) + back, back, size.0);
            }
            Up | Char('k') => self.top = self.top.saturating_sub(1),
            Down | Char('j') => self.top += 1,
            PageUp | Char('b') => self.top = self.top.saturating_sub(page),
            PageDown | Char(' ') => self.top += page,
            Home | Char('g') => self.top = 0,
            // It stays at the end of a text that is still growing.
            End | Char('G') => self.top = usize::MAX,
            Left | Char('h') => self.left = self.left.saturating_sub(20),
            Right | Char('l') => self.left += 20,
            _ => {}
        }
    }

    /// Goes to the first match from line `start` on, in steps that wrap round the end.
    fn find(&mut self, lines: &[Cow<str>], start: usize, step: usize, width: usize) {
        self.is_typing = false;
        let mut order = (0..lines.len()).map(|count| (start + count * step) % lines.len());
        let found = order.find_map(|at| Some((at, self.column_in(&lines[at])?)));
        self.found = found.map(|(at, _)| at);
        if let Some((at, column)) = found {
            let is_in_view = column + self.wanted.len() < width;
            (self.top, self.left) =
                (at, if is_in_view { 0 } else { column.saturating_sub(width / 2) });
        }
    }

    fn column_in(&self, line: &str) -> Option<usize> {
        let text = Some(&self.wanted)
            .filter(|it| !it.is_empty())
            .map(|_| strip_ansi_codes(line).to_lowercase())?;
        Some(text[..text.find(&self.wanted)?].chars().count())
    }

    /// The lines that are in view, and what to say of their place.
    pub fn show(&self, lines: &[Cow<str>], room: usize) -> (Vec<String>, String) {
        let top = self.top.min(lines.len().saturating_sub(room));
        let end = lines.len().min(top + room);
        let shown = lines[top..end].iter().map(|line| {
            let plain = strip_ansi_codes(line);
            let byte = |column| plain.char_indices().nth(column).map_or(plain.len(), |(at, _)| at);
            let line = match self.column_in(line) {
                Some(column) => {
                    let (start, end) = (byte(column), byte(column + self.wanted.chars().count()));
                    format!(
                        "{}{}{}",
                        &plain[..start],
                        paint(&FOUND, &plain[start..end]),
                        &plain[end..]
                    )
                }
                None => line.to_string(),
            };
            if self.left == 0 { line } else { line.ansi_cut(byte(self.left)..).into_owned() }
        });

        let mut place = format!("lines {}-{end} of {}", end.min(top + 1), lines.len());
        if self.left > 0 {
            place += &format!(", from column {}", self.left + 1);
        }
        match self.found {
            _ if self.is_typing => place = format!("/{}_", self.wanted),
            _ if self.wanted.is_empty() => {}
            Some(_) => place += "   n N next, last",
            None => place += &format!("   `{}` not found", self.wanted),
        }
        (shown.collect(), printable(&place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_goes_round_the_text_and_brings_a_far_match_into_view() {
        let far = format!("{}Step", ".".repeat(100));
        let lines = ["a", "step 1", "b", &far, "c"].map(Cow::from);
        let mut pager = Pager::default();
        let mut press = |keys: &str| {
            keys.chars().for_each(|key| {
                pager.press(if key == '\n' { Enter } else { Char(key) }, &lines, (10, 1))
            });
            pager.show(&lines, 1).0.concat().ansi_strip().into_owned()
        };
        assert_eq!(
            ["/STEP\n", "n", "n", "N", "x"].map(&mut press),
            ["step 1", ".....Step", "step 1", ".....Step", ".....Step"]
        );
        press("/none\n");
        assert!(pager.show(&lines, 1).1.ends_with("`none` not found"));
    }
}
