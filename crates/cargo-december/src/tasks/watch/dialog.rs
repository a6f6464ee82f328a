//! What `s` opens: the answer that would be sent, with any doubt, until `y` sends it.
//!
//! Text that is typed or pasted into the wrong pane has its share of both keys. So `y` counts only
//! when it stands alone: after the dialog has been still for a moment, and with no key behind it.

use std::time::{Duration, Instant};

use aoc_common::text::printable;
use aoc_records::excerpt;
use crossterm::event::KeyCode;

use super::results::Results;
use crate::decide::{Case, Decision};
use crate::ui::{BAD, BOLD, DOUBTFUL, Key, paint};

/// Longer than the gap between two keys of a word.
const BEFORE_YES: Duration = Duration::from_millis(600);
const AFTER_YES: Duration = Duration::from_millis(400);

pub struct Dialog {
    case: Case,
    /// Whether letters go into the typed answer.
    is_typing: bool,
    /// Whether the solvers are still at work on the part.
    is_waiting: bool,
    /// What it says, and since when neither that nor a key has changed anything.
    pub lines: Vec<String>,
    still_since: Instant,
    /// When `y` was pressed.
    yes: Option<Instant>,
}

/// The answer that `case` is about, for the screen.
pub fn answer(case: &Case) -> String {
    printable(&excerpt(case.answer().unwrap_or_default()))
}

impl Dialog {
    pub fn new(case: Case) -> Self {
        let still_since = Instant::now();
        Self { case, is_typing: false, is_waiting: true, lines: Vec::new(), still_since, yes: None }
    }

    /// Follows the evaluation, and starts its moment afresh if that changes what it says.
    pub fn refresh(&mut self, results: &Results, now: Instant) {
        self.case.rows.clone_from(&results.rows);
        self.is_waiting = self.case.typed.is_none() && results.open_parts.contains(&self.case.part);
        let part = self.case.part;
        let lines = match self.case.decide() {
            _ if self.is_waiting => vec![format!("Part {part} is still being worked out.")],
            Decision::Refuse(why) => vec![paint(&BAD, why)],
            Decision::Accepted(answer) => {
                vec![printable(&format!("The site has accepted {answer} already."))]
            }
            Decision::Ask { answer, doubts } => {
                question(&doubts, format!("Send {answer} all the same, as part {part}?"))
            }
            Decision::Send(approved) => question(
                &approved.warnings,
                format!("Send {} as part {part}?", approved.content().2),
            ),
        };
        let typed = self.case.typed.iter().filter(|_| self.is_typing);
        let lines =
            [lines, typed.map(|it| printable(&format!("Your answer: {it}_"))).collect()].concat();
        if lines != self.lines {
            (self.lines, self.still_since, self.yes) = (lines, now, None);
        }
    }

    pub fn keys(&self) -> &'static str {
        match () {
            () if self.is_typing => "Enter done   Esc cancel",
            () if self.may_send() => "y send   Tab type another answer   Esc cancel",
            () => "Tab type an answer   Esc cancel",
        }
    }

    fn may_send(&self) -> bool {
        !self.is_waiting && matches!(self.case.decide(), Decision::Send(_) | Decision::Ask { .. })
    }

    /// Returns whether it stays open.
    pub fn press(&mut self, key: &Key, now: Instant) -> bool {
        let is_still = now >= std::mem::replace(&mut self.still_since, now) + BEFORE_YES;
        if self.yes.is_some() {
            return *key == Key::Plain(KeyCode::Enter);
        }
        // After digits or capitals, a lone `y` can only be the key.
        let has_words = self.is_typing
            && self.case.typed.iter().any(|it| it.is_empty() || it.contains(char::is_lowercase));
        match *key {
            Key::Plain(KeyCode::Char('y')) if is_still && !has_words => {
                self.yes = self.may_send().then_some(now)
            }
            Key::Plain(KeyCode::Char('y')) if !self.is_typing => {}
            Key::Plain(KeyCode::Char(' ') | KeyCode::Esc) => return false,
            Key::Plain(KeyCode::Char('n' | 'q')) if !self.is_typing => return false,
            Key::Plain(KeyCode::Char(letter))
                if letter.is_lowercase() && !self.is_typing && !is_still =>
            {
                return false;
            }
            Key::Plain(KeyCode::Char(letter)) => self.typed().push(letter),
            Key::Paste(ref text) => self.typed().push_str(text.trim()),
            Key::Plain(KeyCode::Tab) => _ = self.typed(),
            Key::Plain(KeyCode::Backspace) => _ = self.typed().pop(),
            Key::Plain(KeyCode::Enter) => self.is_typing = false,
            _ => {}
        }
        true
    }

    fn typed(&mut self) -> &mut String {
        self.is_typing = true;
        self.case.typed.get_or_insert_default()
    }

    /// The case, with the doubts that were on the screen overruled, once `y` has stood alone.
    pub fn confirmed(&self, now: Instant) -> Option<Case> {
        self.yes.filter(|&yes| now >= yes + AFTER_YES)?;
        let overruled = match self.case.decide() {
            Decision::Ask { doubts, .. } => doubts,
            _ => self.case.overruled.clone(),
        };
        Some(Case { overruled, ..self.case.clone() })
    }
}

fn question(remarks: &[String], question: String) -> Vec<String> {
    let remarks = remarks.iter().flat_map(|text| text.lines()).map(|line| paint(&DOUBTFUL, line));
    remarks.chain([paint(&BOLD, question)]).collect()
}
