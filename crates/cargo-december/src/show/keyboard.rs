//! Reads single keys.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::{execute, terminal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// In lower case.
    Letter(char),
    /// Ctrl-C.
    Interrupt,
    /// An arrow, in lines down the screen.
    Line(isize),
    Page(isize),
    /// An arrow, in steps to the right.
    Sideways(isize),
    Home,
    End,
    Other,
}

/// Whether someone is there to press a key.
pub fn is_present() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Waits for a key.
pub fn ask() -> Result<Key> {
    let keyboard = Keyboard::take()?;
    loop {
        if let Some(key) = keyboard.key(Duration::from_secs(60))? {
            return Ok(key);
        }
    }
}

/// While this lives, keys come one at a time and are not echoed.
pub struct Keyboard(());

impl Keyboard {
    /// What was typed ahead is dropped, since it was no reply to what comes next.
    pub fn take() -> Result<Self> {
        terminal::enable_raw_mode()?;
        let keyboard = Self(());
        while event::poll(Duration::ZERO)? {
            event::read()?;
        }
        // So that an `s` in pasted text is not taken for the key. An old console lacks this.
        _ = execute!(io::stdout(), event::EnableBracketedPaste);
        Ok(keyboard)
    }

    /// The next key, if one is pressed within `time`.
    pub fn key(&self, time: Duration) -> Result<Option<Key>> {
        let event = if event::poll(time)? { event::read()? } else { return Ok(None) };
        let Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press, .. }) = event else {
            return Ok(None);
        };
        let is_plain = !modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        Ok(Some(match code {
            KeyCode::Char('c') if !is_plain => Key::Interrupt,
            KeyCode::Up | KeyCode::Char('k') => Key::Line(-1),
            KeyCode::Down | KeyCode::Char('j') => Key::Line(1),
            KeyCode::Left => Key::Sideways(-1),
            KeyCode::Right => Key::Sideways(1),
            KeyCode::PageUp | KeyCode::Char('b') => Key::Page(-1),
            KeyCode::PageDown | KeyCode::Char(' ') => Key::Page(1),
            KeyCode::Home | KeyCode::Char('g') => Key::Home,
            KeyCode::End | KeyCode::Char('G') => Key::End,
            KeyCode::Char(letter) if is_plain => Key::Letter(letter.to_ascii_lowercase()),
            _ => Key::Other,
        }))
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        _ = execute!(io::stdout(), event::DisableBracketedPaste);
        _ = terminal::disable_raw_mode();
    }
}
