//! Plays a run's frames, and steps through them.

use std::time::Instant;

use crossterm::event::KeyCode::{self, *};

use super::results::Results;

pub struct Player {
    /// Which of the [films](Results::films), counting back from the last.
    film: usize,
    /// The index of the frame, with the share of its time that has passed.
    at: f64,
    /// Frames a second.
    speed: f64,
    /// When it last moved on, unless it is paused.
    playing_since: Option<Instant>,
    pub lines: Vec<String>,
    pub place: String,
}

impl Player {
    pub fn new() -> Self {
        let playing_since = Some(Instant::now());
        Self {
            film: 0,
            at: 0.0,
            speed: 10.0,
            playing_since,
            lines: Vec::new(),
            place: String::new(),
        }
    }

    /// Returns whether it took the key.
    pub fn press(&mut self, key: KeyCode, now: Instant) -> bool {
        let at = self.at;
        let mut go_to = |at: f64| (self.at, self.playing_since) = (at.floor(), None);
        match key {
            Left => go_to(at - 1.0),
            Right => go_to(at + 1.0),
            PageUp => go_to(at - 100.0),
            PageDown => go_to(at + 100.0),
            Home | Char('g') => go_to(0.0),
            End | Char('G') => go_to(f64::MAX),
            Char(' ') => self.playing_since = self.playing_since.xor(Some(now)),
            Char('+' | '=') => self.speed = (2.0 * self.speed).min(1e6),
            Char('-') => self.speed = (self.speed / 2.0).max(1.25),
            Tab => *self = Self { film: self.film + 1, speed: self.speed, ..Self::new() },
            _ => return false,
        }
        true
    }

    pub fn refresh(&mut self, results: &Results, now: Instant) {
        let films = results.films();
        let Some(key) = films.iter().rev().cycle().nth(self.film) else {
            self.lines =
                vec!["There are no frames. `aoc_common::frame(&grid)` records one.".to_owned()];
            return self.place.clear();
        };
        let (shown, places) = (&results.shown[key], &results.shown[key].frames.places);
        if let Some(since) = &mut self.playing_since {
            self.at += self.speed * (now - std::mem::replace(since, now)).as_secs_f64();
        }
        let last = places.len() - 1;
        self.at = self.at.clamp(0.0, last as f64);
        let motion =
            self.playing_since.map_or("paused".to_owned(), |_| format!("{} a second", self.speed));
        let [number, count] = [self.at as usize, last].map(|index| places[index].number);
        self.place = format!("Frame {number} of {count}, from {}, {motion}", shown.label);
        self.lines = shown.frame(self.at as usize);
    }
}
