//! The player's terminal, while a task reads single keys or has the whole screen. It is given back
//! as it was found, also when a signal ends or suspends us.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    Control(char),
    /// On Windows, a paste comes as plain keys instead.
    Paste(String),
}

/// Whether someone is there to press a key.
pub fn is_present() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// The width and the height that standard output has room for.
pub fn size() -> (usize, usize) {
    let (height, width) = console::Term::stdout().size_checked().unwrap_or_else(|| {
        (24, env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()).unwrap_or(80))
    });
    (width.into(), height.into())
}

/// Waits for a key, and gives whether it was `y`.
pub fn confirm() -> Result<bool> {
    let terminal = Terminal::take(false)?;
    loop {
        if let Some(key) = terminal.key(Duration::from_secs(60))? {
            return Ok(matches!(key, Key::Plain(KeyCode::Char('y' | 'Y'))));
        }
    }
}

/// While this lives, keys come one at a time and are not echoed.
pub struct Terminal(());

/// How the terminal has been taken. The thread that hears of signals shares it.
struct Taken {
    has_screen: bool,
    drawn: Vec<String>,
}

fn taken() -> MutexGuard<'static, Option<Taken>> {
    static TAKEN: Mutex<Option<Taken>> = Mutex::new(None);
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Terminal {
    /// What was typed ahead is dropped, since it was no reply to what comes next.
    pub fn take(has_screen: bool) -> Result<Self> {
        #[cfg(unix)]
        signals::listen();
        let terminal = Self(());
        taken().insert(Taken { has_screen, drawn: Vec::new() }).enter()?;
        Ok(terminal)
    }

    /// The next key, if one is pressed within `time`.
    pub fn key(&self, time: Duration) -> Result<Option<Key>> {
        let event = if event::poll(time)? { event::read()? } else { return Ok(None) };
        let key = match event {
            Event::Paste(text) => Key::Paste(text),
            Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press, .. }) => match code {
                // With Alt as well it is AltGr, which types a character.
                KeyCode::Char(letter) if modifiers == KeyModifiers::CONTROL => Key::Control(letter),
                _ => Key::Plain(code),
            },
            Event::Resize(..) => {
                taken().iter_mut().for_each(|taken| taken.drawn.clear());
                return Ok(None);
            }
            _ => return Ok(None),
        };
        #[cfg(unix)]
        if key == Key::Control('z') {
            return Ok(signal_hook::low_level::raise(signal_hook::consts::SIGTSTP).map(|()| None)?);
        }
        Ok(Some(key))
    }

    pub fn draw(&self, lines: Vec<String>) -> Result<()> {
        let mut taken = taken();
        let Some(Taken { drawn, .. }) = taken.as_mut().filter(|it| it.drawn != lines) else {
            return Ok(());
        };
        // In one write, so that it does not flicker.
        let mut frame = Vec::new();
        for (row, line) in (0..).zip(&lines) {
            queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
            frame.extend(line.bytes());
        }
        *drawn = lines;
        let mut stdout = io::stdout().lock();
        Ok(stdout.write_all(&frame).and_then(|()| stdout.flush())?)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        taken().take().iter().for_each(Taken::leave);
    }
}

impl Taken {
    fn enter(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        while event::poll(Duration::ZERO)? {
            event::read()?;
        }
        // So that an `s` in pasted text is not taken for the key. An old console lacks this.
        _ = execute!(io::stdout(), event::EnableBracketedPaste);
        self.drawn.clear();
        if self.has_screen {
            execute!(
                io::stdout(),
                terminal::EnterAlternateScreen,
                terminal::DisableLineWrap,
                cursor::Hide
            )?;
        }
        Ok(())
    }

    fn leave(&self) {
        if self.has_screen {
            _ = execute!(
                io::stdout(),
                cursor::Show,
                terminal::EnableLineWrap,
                terminal::LeaveAlternateScreen
            );
        }
        _ = execute!(io::stdout(), event::DisableBracketedPaste);
        _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
mod signals {
    use std::sync::Once;
    use std::thread;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    use super::{Taken, taken};

    /// From here on, each signal does what it would have done, once the terminal is given back.
    pub fn listen() {
        static START: Once = Once::new();
        START.call_once(|| {
            let Ok(mut signals) = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP]) else {
                return;
            };
            thread::spawn(move || {
                for signal in signals.forever() {
                    let mut taken = taken();
                    taken.iter().for_each(Taken::leave);
                    _ = emulate_default_handler(signal);
                    _ = taken.as_mut().map(Taken::enter);
                }
            });
        });
    }
}
