//! What `watch` is showing, and what the player's keys and saves do to that.

use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use console::style;

use super::results::{Output, Results, wrap};
use super::saves::Saves;
use super::screen::Screen;
use crate::show::keyboard::{self, Key};
use crate::show::or_warn;
use crate::site::pages::Page;
use crate::system::process::TICK;

/// How often the screen follows a run that is under way.
const FRAME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Results,
    Puzzle,
    /// The results with nothing cut.
    Output,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Submit,
    Quit,
}

pub struct Session {
    pub saves: Saves,
    /// What the player has asked for that ends the round.
    pub action: Option<Action>,
    pub page: Option<Page>,
    title: String,
    /// Where there is no terminal, each round's results are printed after the last.
    screen: Option<Screen>,
    results: Results,
    /// What is under way, and since when.
    work: Option<(String, Instant)>,
    live: Option<Output>,
    view: View,
    /// The lines of a view that scrolls, once they are laid out, and the first that is shown.
    long: Option<Vec<String>>,
    top: usize,
    /// The first column that is shown of what a solver printed.
    left: usize,
    size: (usize, usize),
    next_frame: Instant,
}

impl Session {
    pub fn new(title: String, page: Option<Page>, view: View) -> Self {
        let (action, screen, results, work, live, long, size) = Default::default();
        let (saves, next_frame) = (Saves::new(), Instant::now());
        let mut session = Self {
            saves,
            action,
            page,
            title,
            screen,
            results,
            work,
            live,
            view,
            long,
            top: 0,
            left: 0,
            size,
            next_frame,
        };
        session.take_screen();
        session.turn_to(view);
        session
    }

    pub fn results(&mut self) -> &mut Results {
        self.long = None;
        &mut self.results
    }

    /// Forgets the last round. After a save, it is the results that the player wants to see.
    pub fn begin_round(&mut self, is_after_save: bool) {
        *self.results() = Results::default();
        if is_after_save && self.view == View::Puzzle {
            self.turn_to(View::Results);
        }
        self.set_work(Some("building".to_owned()));
    }

    /// Fails if the round should end here.
    pub fn begin(&mut self, work: String) -> Result<()> {
        ensure!(self.action.is_none() && !self.saves.is_pending(), "stopped");
        self.work = Some((work, Instant::now()));
        self.live = None;
        Ok(())
    }

    fn set_work(&mut self, work: Option<String>) {
        self.work = work.map(|work| (work, Instant::now()));
        (self.live, self.next_frame) = (None, Instant::now());
    }

    /// A save lets the build finish, since most of it will be of use to the next.
    pub fn while_building(&mut self) -> ControlFlow<()> {
        self.attend(Duration::ZERO);
        // There is no answer on the screen to submit.
        self.action.take_if(|action| *action == Action::Submit);
        if self.action.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn while_running(&mut self, printed: &str) -> ControlFlow<()> {
        if self.screen.is_some() && Instant::now() >= self.next_frame {
            self.live = Some(Output::new("this run, most recently".to_owned(), printed));
            self.next_frame = Instant::now();
        }
        self.attend(Duration::ZERO);
        let goes_on = self.action.is_none() && !self.saves.is_pending();
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Shows the finished round until there is a save or an action.
    pub fn wait(&mut self) -> Result<()> {
        self.set_work(None);
        if self.screen.is_none() {
            let all = self.results.all(usize::MAX, 0).join("\n");
            aoc_output::print(format_args!("{}\n\n{all}\n", self.heading()))?;
        }
        self.attend(Duration::ZERO);
        while self.action.is_none() && !self.saves.is_pending() {
            self.attend(TICK);
        }
        Ok(())
    }

    /// Gives the terminal back, for as long as `work` takes and the player is reading what it said.
    pub fn step_aside(&mut self, work: impl FnOnce(&Results)) -> Result<()> {
        self.screen = None;
        work(&self.results);
        aoc_output::print(style("\nq quits. Another key, or a save, goes on watching.").dim())?;
        let keyboard = keyboard::Keyboard::take()?;
        // What `work` has written is no save of the player's.
        self.saves.accept_data();
        while !self.saves.is_pending() {
            match keyboard.key(TICK)? {
                Some(Key::Interrupt | Key::Letter('q')) => {
                    self.action = Some(Action::Quit);
                    return Ok(());
                }
                Some(_) => break,
                None => {}
            }
        }
        drop(keyboard);
        self.turn_to(View::Results);
        self.take_screen();
        Ok(())
    }

    /// Leaves the last results in the terminal.
    pub fn end(mut self) -> Result<()> {
        match self.screen.take() {
            Some(screen) => {
                drop(screen);
                aoc_output::print(self.results.summary())
            }
            None => Ok(()),
        }
    }

    fn take_screen(&mut self) {
        self.screen = keyboard::is_present().then(Screen::take).and_then(or_warn);
    }

    /// Draws the screen if that is due, and takes a key that comes within `time`.
    fn attend(&mut self, time: Duration) {
        let frame =
            (self.screen.is_some() && Instant::now() >= self.next_frame).then(|| self.frame());
        let Some(screen) = &mut self.screen else { return thread::sleep(time) };
        match frame
            .map_or(Ok(()), |frame| screen.draw(frame))
            .and_then(|()| screen.keyboard.key(time))
        {
            Ok(Some(key)) => self.press(key),
            Ok(None) => {}
            // The terminal has gone.
            Err(_) => self.action = Some(Action::Quit),
        }
    }

    fn press(&mut self, key: Key) {
        let page = self.room().saturating_sub(1).max(1).cast_signed();
        let is_results = self.view == View::Results;
        match key {
            Key::Interrupt => self.action = Some(Action::Quit),
            Key::Letter('q') if is_results => self.action = Some(Action::Quit),
            Key::Letter('s') if is_results => self.action = Some(Action::Submit),
            Key::Letter('p') if self.view != View::Puzzle => self.turn_to(View::Puzzle),
            Key::Letter('o') if self.view != View::Output => self.turn_to(View::Output),
            Key::Letter(_) | Key::Other => self.turn_to(View::Results),
            Key::Line(lines) => self.top = self.top.saturating_add_signed(lines),
            Key::Page(pages) => self.top = self.top.saturating_add_signed(pages * page),
            Key::Sideways(steps) => {
                (self.left, self.long) = (self.left.saturating_add_signed(20 * steps), None);
            }
            Key::Home => self.top = 0,
            Key::End => self.top = usize::MAX,
        }
        self.next_frame = Instant::now();
    }

    /// The puzzle opens at its last part.
    fn turn_to(&mut self, view: View) {
        (self.view, self.long, self.top, self.left) = (view, None, 0, 0);
        if let (View::Puzzle, Some(page)) = (view, &self.page) {
            let parts = page.render(1);
            self.top = parts.iter().rev().skip(1).map(|part| part.lines().count() + 1).sum();
        }
    }

    /// How many lines lie between the heading and the keys.
    fn room(&self) -> usize {
        self.size.1.saturating_sub(3)
    }

    fn heading(&self) -> String {
        let state = match &self.work {
            None => "waiting for a save".to_owned(),
            Some((work, start)) if start.elapsed().as_secs() == 0 => format!("{work}…"),
            Some((work, start)) => format!("{work}, for {} s…", start.elapsed().as_secs()),
        };
        format!("{}: {state}", style(&self.title).bold())
    }

    fn frame(&mut self) -> Vec<String> {
        self.next_frame = Instant::now() + FRAME;
        if std::mem::replace(&mut self.size, Screen::size()) != self.size {
            self.long = None;
        }
        let (width, room) = (self.size.0, self.room());
        let (mut body, keys) = if self.view == View::Results {
            let keys = "s submit   p puzzle   o all output   q quit";
            (self.results.fit(self.live.as_ref(), room, width), keys.to_owned())
        } else {
            let long = self.long.get_or_insert_with(|| match (self.view, &self.page) {
                (View::Puzzle, Some(page)) => wrap(&page.render(1).join("\n"), width),
                (View::Puzzle, None) => {
                    wrap("The puzzle is not kept here; `read` fetches it.", width)
                }
                _ => self.results.all(width, self.left),
            });
            // While a round is under way, the place that was being read may yet come back.
            let top = self.top.min(long.len().saturating_sub(room));
            if self.work.is_none() || self.view == View::Puzzle {
                self.top = top;
            }
            let end = long.len().min(top + room);
            let place = format!("lines {}-{end} of {}", end.min(top + 1), long.len());
            let from = if self.left > 0 {
                format!(", from column {}", self.left + 1)
            } else {
                String::new()
            };
            (long[top..end].to_vec(), format!("{place}{from}   ↑ ↓ ← → space b scroll   q back"))
        };
        body.resize(room, String::new());
        let lines = [self.heading(), String::new()].into_iter().chain(body);
        let lines = lines.chain([style(keys).dim().to_string()]);
        lines.map(|line| console::truncate_str(&line, width, "…").into_owned()).collect()
    }
}
