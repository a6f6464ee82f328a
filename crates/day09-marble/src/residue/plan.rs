//! The shape of one game: who can score, and how deep its classes are split.

use aoc_common::ring;

use super::tape::{self, PLAYED, READ, WRITTEN};
use super::{Int, pairs};
use crate::Game;

/// A class with more rounds than this is quicker to split again than to deal as a leaf.
const LONGEST_LEAF: u64 = 800;

/// Every cycle needs as many spare slots as a leaf has rounds, so many cycles mean short leaves.
const MOST_SPARE_SLOTS: u64 = 1 << 21;

pub struct Plan {
    pub rounds: u64,
    /// Round `r` is scored by seat `r mod seats`. There is a seat for each player who ever scores,
    /// which is one in 23 if the number of players is a multiple of 23.
    pub seats: usize,
    /// From depth 0, which is the class of all rounds, down to the leaves.
    pub levels: Vec<Level>,
}

/// What the classes of one depth have in common.
#[derive(Clone, Copy)]
pub struct Level {
    /// The rounds from one member of a class to the next: `37^depth`.
    pub period: u64,
    /// The seats from one member to the next.
    pub seat_step: usize,
    /// The places from one member of an open class to the next: `16^(depth + 1)`.
    pub stride: u64,
    /// The members of a short class. A long class has one more.
    pub len: u64,
    /// The classes that start before this round are the long ones.
    pub long_before: u64,
    /// Steps of `seat_step` part the seats into this many cycles. Seat `s` is in cycle
    /// `s mod cycles`. There are several only if `seats` is a multiple of 37.
    pub cycles: usize,
    /// The seats in each cycle.
    pub cycle_len: usize,
}

impl Level {
    /// How many leaves of this depth can be dealt before a slot might overflow.
    pub fn most_leaves<Lane: Int>(&self) -> usize {
        // A class starts within two strides of the start of the tape, and adds to a slot only once.
        let highest_marble = tape::ceiling((self.stride * (self.len + 2)) as i64);
        usize::try_from(Lane::max_value().as_() / highest_marble).unwrap_or(usize::MAX)
    }
}

impl Plan {
    /// `None` if the game ends before anyone scores.
    pub fn new(game: &Game) -> Option<Self> {
        Self::with_longest_leaf(game, LONGEST_LEAF)
    }

    pub fn with_longest_leaf(game: &Game, longest_leaf: u64) -> Option<Self> {
        let rounds = game.last_marble() / PLAYED;
        let players = game.players() as u64;
        let seats = if players.is_multiple_of(PLAYED) { players / PLAYED } else { players };
        let seats = seats.min(rounds);
        if seats == 0 {
            return None;
        }

        let mut levels = Vec::new();
        let (mut period, mut stride, mut cycles) = (1, READ, 1);
        loop {
            levels.push(Level {
                period,
                seat_step: (period % seats) as usize,
                stride,
                len: rounds / period,
                long_before: rounds % period,
                cycles: cycles as usize,
                cycle_len: (seats / cycles) as usize,
            });
            // No class that is split has under 37 members, so none of its children is empty.
            if rounds / period <= longest_leaf.min(MOST_SPARE_SLOTS / cycles).max(WRITTEN - 1) {
                return Some(Self { rounds, seats: seats as usize, levels });
            }
            period *= WRITTEN;
            stride *= READ;
            if seats.is_multiple_of(period) {
                cycles = period;
            }
        }
    }

    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    pub fn leaf_level(&self) -> &Level {
        &self.levels[self.depth()]
    }

    /// The seats of one of `level`'s cycles, in the order that a class visits them, for ever.
    #[inline(always)]
    pub fn tour(&self, level: &Level, first: usize) -> impl Iterator<Item = usize> + use<> {
        let (step, seats, mut next) = (level.seat_step, self.seats, first);
        std::iter::repeat_with(move || {
            let seat = next;
            next = ring::forward(seat, step, seats);
            seat
        })
    }

    /// Each seat's score apart from the tape's marbles: those that it keeps, and the strays' due.
    pub fn starting_scores<Total: Int>(&self) -> Vec<Total> {
        let seats = self.seats as u64;
        let (laps, extra) = (self.rounds / seats, (self.rounds % seats) as usize);
        let mut scores = Vec::with_capacity(self.seats);
        for (these_seats, turns) in [(0..extra, laps + 1), (extra..self.seats, laps)] {
            // A seat's kept marbles are an arithmetic series.
            let rise = pairs::<Total>(turns as i64) * Total::of((PLAYED * seats) as i64);
            let turns = Total::of(turns as i64);
            let first = |seat| Total::of(tape::kept_in(seat as u64) as i64);
            scores.extend(these_seats.map(|seat| turns * first(seat) + rise));
        }
        for round in tape::strays(self.rounds) {
            scores[(round % seats) as usize] += Total::of(tape::STRAY_SHORTFALL);
        }
        scores
    }
}
