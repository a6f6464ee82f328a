//! The reference solver: plays every turn on a circular, doubly linked list.

use std::iter;

use aoc_common::{Declined, progress};

use crate::game::MAX_SIMULATED_MARBLE;
use crate::{Game, Rules, Scores};

pub fn high_score(game: &Game) -> Result<u128, Declined> {
    game.within_limit_of("LinkedList", MAX_SIMULATED_MARBLE)?;
    Ok(scores(game).winner().score)
}

/// The game must be within [`MAX_SIMULATED_MARBLE`].
pub fn scores(game: &Game) -> Scores {
    let mut scores = vec![0; game.players()];
    let mut circle = Circle::new(game);
    for marble in 1..=game.last_marble() {
        if let Some(removed) = circle.play(marble) {
            scores[game.player_of(marble)] += u128::from(marble + removed);
        }
        if marble % 4096 == 0 {
            progress::report(marble, game.last_marble());
        }
    }
    Scores(scores)
}

/// The marbles in play. A marble's number is also its index among the links.
pub struct Circle {
    rules: Rules,
    links: Vec<Links>,
    current: u32,
    len: u64,
}

#[derive(Clone, Copy, Default)]
struct Links {
    clockwise: u32,
    counter_clockwise: u32,
}

impl Circle {
    /// The circle before the first turn: marble 0, which is its own neighbour.
    pub fn new(game: &Game) -> Self {
        let links = vec![Links::default(); game.last_marble() as usize + 1];
        Self { rules: game.rules(), links, current: 0, len: 1 }
    }

    /// Takes one turn. If the player keeps `marble`, returns the marble that they also remove.
    pub fn play(&mut self, marble: u64) -> Option<u64> {
        if marble.is_multiple_of(self.rules.keep_every()) {
            for _ in 0..self.rules.step_back() % self.len {
                self.current = self.links(self.current).counter_clockwise;
            }
            Some(self.remove_current().into())
        } else {
            self.current = self.links(self.current).clockwise;
            self.insert_after_current(marble as u32);
            None
        }
    }

    /// Every marble, clockwise from the current one.
    pub fn marbles(&self) -> impl Iterator<Item = u64> {
        iter::successors(Some(self.current), |&marble| Some(self.links(marble).clockwise))
            .take(self.len as usize)
            .map(u64::from)
    }

    /// The new marble becomes current.
    fn insert_after_current(&mut self, marble: u32) {
        let next = self.links(self.current).clockwise;
        self.join(self.current, marble);
        self.join(marble, next);
        self.current = marble;
        self.len += 1;
    }

    /// Its clockwise neighbour becomes current.
    fn remove_current(&mut self) -> u32 {
        let removed = self.current;
        let Links { clockwise, counter_clockwise } = self.links(removed);
        self.join(counter_clockwise, clockwise);
        self.current = clockwise;
        self.len -= 1;
        removed
    }

    fn links(&self, marble: u32) -> Links {
        self.links[marble as usize]
    }

    fn join(&mut self, marble: u32, clockwise: u32) {
        self.links[marble as usize].clockwise = clockwise;
        self.links[clockwise as usize].counter_clockwise = marble;
    }
}
