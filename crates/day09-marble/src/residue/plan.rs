//! The shape of one game: who can score, and how deep its classes are split.

use super::lanes::Int;
use super::tape::{self, PLAYED, READ, WRITTEN};
use crate::Game;

/// The rounds from one member of a class of depth 0 to the next, which is also the number of classes.
pub const PERIOD: u64 = WRITTEN.pow(2);
/// The places from one member of an open class of depth 0 to the next.
pub const STRIDE: u64 = READ.pow(3);

/// A class with more rounds than this is quicker to split again than to deal as a leaf.
pub const LONGEST_LEAF: u64 = 800;

/// Every cycle needs as many spare slots as a leaf has rounds, so many cycles mean short leaves.
const MOST_SPARE_SLOTS: u64 = 1 << 21;

pub struct Plan {
    pub rounds: u64,
    /// Round `r` is scored by seat `r mod seats`. There is a seat for each player who ever scores,
    /// which is one in 23 if the number of players is a multiple of 23.
    pub seats: usize,
    /// From depth 0, which is the classes of the opening, down to the leaves.
    pub levels: Vec<Level>,
}

/// What the classes of one depth have in common.
#[derive(Clone, Copy)]
pub struct Level {
    /// The rounds from one member of a class to the next: `37^(depth + 2)`.
    pub period: u64,
    /// The seats from one member to the next.
    pub seat_step: usize,
    /// The places from one member of an open class to the next: `16^(depth + 3)`.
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
        let (mut period, mut stride, mut cycles) = (PERIOD, STRIDE, 1);
        loop {
            while cycles < period && seats.is_multiple_of(cycles * WRITTEN) {
                cycles *= WRITTEN;
            }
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
        }
    }

    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    pub fn leaf_level(&self) -> &Level {
        &self.levels[self.depth()]
    }

    /// The seats of `level`'s cycle 0, in the order that a class visits them. Adding `c` to each
    /// gives cycle `c`.
    #[inline(always)]
    pub fn tour(&self, level: &Level) -> Vec<u32> {
        let seats = self.seats as u32;
        // This is `ring::forward` without its branches, so that the loop compiles to vectors.
        let forward = |seat: u32, by: u32| (seat + by).min((seat + by).wrapping_sub(seats));
        let mut tour = vec![0; level.cycle_len];
        // Each pass moves on all the seats so far, where one by one each would wait for the last.
        let (mut known, mut by) = (1, level.seat_step as u32);
        while known < tour.len() {
            let (earlier, later) = tour.split_at_mut(known);
            later.iter_mut().zip(earlier).for_each(|(seat, from)| *seat = forward(*from, by));
            (known, by) = (2 * known, forward(by, by));
        }
        tour
    }

    /// Who scores in `round`.
    #[inline(always)]
    pub fn seat_of(&self, round: u64) -> usize {
        (round % self.seats as u64) as usize
    }
}
