//! What a job tells the page.

use serde::Serialize;

use crate::field::Refusal;
use crate::host;

/// Answers, scores and counts are strings, because JavaScript's numbers are exact only up to 2^53.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Message<'a> {
    /// The job cannot start.
    Refused(Refusal),
    /// How many of the job's steps are finished.
    Progress { done: u64, total: u64 },

    /// An input, as it was decoded.
    Text { text: &'a str },
    /// Why a puzzle's parser refuses the input.
    Unread { puzzle: &'a str, cause: String },
    /// The input is neither puzzle's, but what is `found`.
    Mistake { found: String },
    /// The input is read as this puzzle's. Unless it is `named` there, it may be another day's.
    Puzzle { puzzle: &'a str, named: bool, reading: Reading },
    /// A part's answer.
    Answer { puzzle: &'a str, part: u8, answer: String },
    /// Why a part has no answer.
    Unsolvable { puzzle: &'a str, part: u8, cause: String },
    /// How long a part's solver takes.
    Time { puzzle: &'a str, part: u8, milliseconds: f64 },

    /// The first turns of a marble game, from turn 0.
    Turns { players: usize, last: String, turns: Vec<Turn> },
    /// A marble game's final scores and places by player, and its players from the winner down.
    Scores { scores: Vec<String>, places: Vec<usize>, ranking: Vec<usize>, milliseconds: f64 },

    /// The size of the dice game's board.
    Board { spaces: u32 },
    /// How the dice game ends from one pair of starts. Each list is by player.
    Pair { wins: Vec<String>, chance: Vec<f64>, share: Vec<f64>, turns: usize },
}

/// The game that an input describes.
#[derive(Serialize)]
pub struct Reading {
    /// The game in words.
    pub summary: String,
    /// A link with these settings plays the same game.
    pub settings: String,
}

/// A [`day09_marble::Turn`], or with no `player`, the circle before the first turn.
#[derive(Default, Serialize)]
pub struct Turn {
    pub player: Option<usize>,
    pub marble: u64,
    pub removed: Option<u64>,
    pub points: u64,
    pub score: String,
    pub circle: Vec<u64>,
    pub current: u64,
}

impl Message<'_> {
    pub fn send(&self) {
        host::send(&serde_json::to_vec(self).expect("a message has no map that JSON could refuse"));
    }
}
