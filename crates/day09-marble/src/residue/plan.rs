//! The shape of one game: who can score, and how deep its classes are split.
//!
//! From member to member, a class moves on by a fixed number of seats. With 9 seats at depth 0 that
//! is `1369 mod 9 = 1`, and with 10 it is 9, so a class visits seats 0, 9, 8 and so on to 1. That
//! order is the *tour*, and once round it is a *lap*. With 74 seats the gap is 37, and the seats
//! fall into 37 separate *cycles*: 0 and 37, 1 and 38, and so on.

use super::rule::{PLAYED, READ, WRITTEN};
use crate::Game;

/// The [`Depth::round_gap`] and [`Depth::place_gap`] of depth 0.
pub const ROUND_GAP: u64 = WRITTEN.pow(2);
pub const PLACE_GAP: u64 = READ.pow(3);

/// A class with more members than this is quicker to split again than to deal as a leaf.
pub const LONGEST_LEAF: u64 = 800;

/// Every cycle needs as many spare slots as a leaf has members, so many cycles mean short leaves.
const MOST_SPARE_SLOTS: u64 = 1 << 21;

pub struct Plan {
    pub rounds: u64,
    /// Round `r` is scored by seat `r mod seats`. There is a seat for each player who ever scores,
    /// which is one in 23 if the number of players is a multiple of 23.
    pub seats: usize,
    /// From depth 0, which is the classes of the opening, down to the leaves.
    pub depths: Vec<Depth>,
}

/// What the classes of one depth have in common.
#[derive(Clone, Copy)]
pub struct Depth {
    /// The rounds from one member of a class to the next: `37^(depth + 2)`.
    pub round_gap: u64,
    /// The seats from one member to the next.
    pub seat_gap: usize,
    /// The places from one member of an open class to the next: `16^(depth + 3)`. Rounds are
    /// 16 places apart, and each split turns a factor of 37 into one of 16.
    pub place_gap: u64,
    /// The members of a short class. A long class has one more.
    pub len: u64,
    /// The classes that start before this round are the long ones.
    pub long_before: u64,
    /// Seat `s` is in cycle `s mod cycles`. There are several only if 37 divides `seats`.
    pub cycles: usize,
    /// The seats in each cycle.
    pub cycle_len: usize,
}

impl Depth {
    /// How many leaves of this depth can be dealt before a 64-bit slot might overflow.
    pub fn most_leaves(&self) -> usize {
        // A class starts within two gaps of the start of the tape, and adds to a slot only once.
        let highest_marble = (self.place_gap * (self.len + 2) * 5 / 8) as i64;
        usize::try_from(i64::MAX / highest_marble).unwrap_or(usize::MAX)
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

        let mut depths = Vec::new();
        let (mut round_gap, mut place_gap, mut cycles) = (ROUND_GAP, PLACE_GAP, 1);
        loop {
            while cycles < round_gap && seats.is_multiple_of(cycles * WRITTEN) {
                cycles *= WRITTEN;
            }
            depths.push(Depth {
                round_gap,
                seat_gap: (round_gap % seats) as usize,
                place_gap,
                len: rounds / round_gap,
                long_before: rounds % round_gap,
                cycles: cycles as usize,
                cycle_len: (seats / cycles) as usize,
            });
            // No class that is split has under 37 members, so none of its children is empty.
            if rounds / round_gap <= longest_leaf.min(MOST_SPARE_SLOTS / cycles).max(WRITTEN - 1) {
                return Some(Self { rounds, seats: seats as usize, depths });
            }
            round_gap *= WRITTEN;
            place_gap *= READ;
        }
    }

    pub fn depth(&self) -> usize {
        self.depths.len() - 1
    }

    pub fn leaf_depth(&self) -> &Depth {
        &self.depths[self.depth()]
    }

    /// The tour of cycle 0. Adding `c` to each seat gives that of cycle `c`.
    #[inline(always)]
    pub fn tour(&self, depth: &Depth) -> Vec<u32> {
        let seats = self.seats as u32;
        // This is `ring::forward` without its branches, so that the loop compiles to vectors.
        let forward = |seat: u32, by: u32| (seat + by).min((seat + by).wrapping_sub(seats));
        let mut tour = vec![0; depth.cycle_len];
        // Each pass moves on all the seats so far, where one by one each would wait for the last.
        let (mut known, mut by) = (1, depth.seat_gap as u32);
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
