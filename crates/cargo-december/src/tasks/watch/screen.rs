//! The terminal, while `watch` has it to itself.

use std::io::{self, Write};

use anyhow::Result;
use crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue, terminal};

use crate::show::keyboard::Keyboard;

pub struct Screen {
    pub keyboard: Keyboard,
    drawn: Vec<String>,
}

impl Screen {
    pub fn take() -> Result<Self> {
        let screen = Self { keyboard: Keyboard::take()?, drawn: Vec::new() };
        execute!(io::stdout(), EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(screen)
    }

    /// Its width and height.
    pub fn size() -> (usize, usize) {
        let size = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
        size.map_or((80, 24), |(width, height)| (width.into(), height.into()))
    }

    pub fn draw(&mut self, lines: Vec<String>) -> Result<()> {
        if lines == self.drawn {
            return Ok(());
        }
        // In one write, so that it does not flicker.
        let mut frame = Vec::new();
        for (row, line) in (0..).zip(&lines) {
            queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
            frame.extend(line.bytes());
        }
        self.drawn = lines;
        let mut stdout = io::stdout().lock();
        Ok(stdout.write_all(&frame).and_then(|()| stdout.flush())?)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap, LeaveAlternateScreen);
    }
}
