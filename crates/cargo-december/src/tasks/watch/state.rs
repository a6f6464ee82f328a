//! All that the screen of `watch` shows, and what the keys do to it.

use std::time::{Duration, Instant};

use aoc_solve::Selection;
use crossterm::event::KeyCode::{self, *};

use super::dialog::{self, Dialog};
use super::pager::Pager;
use super::player::Player;
use super::results::Results;
use crate::cli::WatchOptions;
use crate::decide::Case;
use crate::site::Page;
use crate::ui::{Key, terminal};

/// An `s` that follows a letter within this time is part of a word.
const WORD_GAP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Results,
    Puzzle,
    /// The results with nothing cut.
    Output,
    Frames,
}

/// What a key asks of the world outside.
pub enum Action {
    Quit,
    Run,
    /// Offer to send an answer.
    Offer,
    /// Give these keys to the pager, with the lines that are on show.
    Scroll(Vec<KeyCode>),
}

pub struct State {
    pub selection: Selection,
    pub options: WatchOptions,
    pub page: Option<Page>,
    pub results: Results,
    pub view: View,
    pub pager: Pager,
    pub player: Player,
    pub dialog: Option<Dialog>,
    /// An answer that has been confirmed, and waits for the end of a lockout.
    pub queued: Option<Case>,
    pub lockout: Option<Duration>,
    /// What came of the last answer. It stays in view until the next.
    pub verdict: String,
    /// What else was said while it was sent.
    pub messages: Vec<String>,
    /// The width and the height of the screen.
    pub size: (usize, usize),
    last_letter: Option<Instant>,
}

impl State {
    pub fn new(selection: Selection, options: WatchOptions, page: Option<Page>) -> Self {
        let (results, pager, dialog, queued, lockout, verdict, messages, last_letter) =
            Default::default();
        let (view, player, size) = (View::Results, Player::new(), terminal::size());
        Self {
            selection,
            options,
            page,
            results,
            view,
            pager,
            player,
            dialog,
            queued,
            lockout,
            verdict,
            messages,
            size,
            last_letter,
        }
    }

    /// After the player has edited the code, it is the results that they want to see.
    pub fn begin_round(&mut self, example_count: usize, is_after_edit: bool) {
        self.results.begin_round(example_count);
        if is_after_edit {
            self.messages.clear();
            if self.view == View::Puzzle {
                self.turn_to(View::Results);
            }
        }
    }

    /// Catches up with the solver and with the time.
    pub fn refresh(&mut self, size: (usize, usize), now: Instant) {
        self.size = size;
        self.results.running().into_iter().for_each(|shown| shown.refresh());
        self.dialog.iter_mut().for_each(|dialog| dialog.refresh(&self.results, now));
        if self.view == View::Frames {
            self.player.refresh(&self.results, now);
        }
    }

    /// To be called straight after [`Self::refresh`].
    pub fn queue_confirmed(&mut self, now: Instant) {
        if let Some(case) = self.dialog.as_ref().and_then(|dialog| dialog.confirmed(now)) {
            (self.queued, self.dialog) = (Some(case), None);
        }
    }

    /// The queued case, once its part is worked out. If a save has changed its answer, it goes back
    /// to the player instead.
    pub fn take_queued(&mut self) -> Option<Case> {
        let Results { rows, open_parts, .. } = &self.results;
        let confirmed =
            self.queued.take_if(|case| case.typed.is_some() || !open_parts.contains(&case.part))?;
        let case = Case { rows: rows.clone(), ..confirmed.clone() };
        if dialog::answer(&case) == dialog::answer(&confirmed) {
            return Some(case);
        }
        self.dialog = Some(Dialog::new(case));
        None
    }

    /// The puzzle opens at its last part.
    pub fn turn_to(&mut self, view: View) {
        (self.view, self.pager, self.player) = (view, Pager::default(), Player::new());
        if let (View::Puzzle, Some(page)) = (view, &self.page) {
            self.pager.top =
                page.render(1).iter().rev().skip(1).map(|part| part.lines().count() + 1).sum();
        }
    }

    pub fn press(&mut self, key: &Key, now: Instant) -> Option<Action> {
        // The `q` that leads back to the results may well be followed by a meant `s`.
        let is_letter =
            matches!(key, Key::Plain(Char(letter)) if letter.is_alphabetic() && *letter != 'q');
        let last_letter = std::mem::replace(&mut self.last_letter, is_letter.then_some(now));
        let is_mid_word = last_letter.is_some_and(|last| now < last + WORD_GAP);
        match key {
            Key::Control('c') => return Some(Action::Quit),
            _ if self.dialog.is_some() => _ = self.dialog.take_if(|dialog| !dialog.press(key, now)),
            Key::Control('r') | Key::Plain(F(5)) => {
                self.results.runs.clear();
                return Some(Action::Run);
            }
            Key::Paste(text) if self.pager.is_typing => {
                return Some(Action::Scroll(text.chars().map(Char).collect()));
            }
            &Key::Plain(key) if self.pager.is_typing => return Some(Action::Scroll(vec![key])),
            Key::Plain(Char('s')) if is_mid_word => {}
            &Key::Plain(key) => return self.command(key),
            _ => {}
        }
        None
    }

    fn command(&mut self, key: KeyCode) -> Option<Action> {
        let (is_results, options) = (self.view == View::Results, &mut self.options);
        match key {
            Esc if self.queued.is_some() => self.queued = None,
            Char('p') => self.toggle(View::Puzzle),
            Char('o') => self.toggle(View::Output),
            Char('f') => self.toggle(View::Frames),
            Char('q') | Esc if !is_results => self.turn_to(View::Results),
            _ if self.view == View::Frames && self.player.press(key, Instant::now()) => {}
            _ if !is_results => return Some(Action::Scroll(vec![key])),
            Char('q') => return Some(Action::Quit),
            Char('s') => return Some(Action::Offer),
            Char('/') => {
                self.turn_to(View::Output);
                return Some(Action::Scroll(vec![key]));
            }
            Char(digit @ ('1' | '2')) => {
                let part = Some(digit as u8 - b'0')
                    .filter(|part| self.selection.date.parts().contains(part));
                options.part = part.filter(|_| part != options.part);
                return Some(Action::Run);
            }
            Char('e') => {
                let next = options.example.unwrap_or(0) + 1;
                options.example = Some(next).filter(|&next| next <= self.results.example_count);
                return Some(Action::Run);
            }
            Char('a') => {
                (options.part, options.example) = (None, None);
                return Some(Action::Run);
            }
            _ => {}
        }
        None
    }

    fn toggle(&mut self, view: View) {
        self.turn_to(if self.view == view { View::Results } else { view });
    }
}
