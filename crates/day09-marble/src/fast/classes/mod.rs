//! Section 4: classes of evenly spaced rounds, and how often a game's classes are split.

pub mod first;
pub mod series;
pub mod split;

use super::lookups::{PLAYED, READ, WRITTEN};
use crate::Game;

/// The first round of a class, its seat, and the place that its lookups have come to. The other
/// rounds follow at the class's [`Spacing`].
#[derive(Clone, Copy)]
pub struct Class {
    pub round: u64,
    pub seat: usize,
    pub place: u64,
}

/// Of the 37 classes that a split makes of one, this many stay open.
pub const STAY_OPEN: usize = 15;

/// A class with more rounds than this is quicker to split again than to score as a leaf.
pub const LONGEST_LEAF: u64 = 800;

/// Every cycle needs as many spare slots as a leaf has rounds, so many cycles mean fewer rounds.
const MOST_SPARE_SLOTS: u64 = 1 << 21;

/// The shape of one game.
pub struct Plan {
    pub rounds: u64,
    /// There is one for each player who ever scores.
    pub seats: usize,
    /// At least 2, and no more up to 25 million marbles.
    pub splits: u32,
    /// The classes that stay open after the last split.
    pub leaves: Spacing,
}

/// What all classes have in common after the same number of splits.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// From one round of a class to its next: `37^splits`.
    pub rounds: u64,
    /// From the seat of one round to that of the next.
    pub seats: usize,
    /// From one place of an open class to its next: `16^(splits + 1)`. The game's rounds remove
    /// places that are 16 apart, and each split turns a factor of 37 into one of 16.
    pub places: u64,
    /// Every class has this many rounds.
    pub len: u64,
    /// The classes that start before this round have one extra.
    pub extra_before: u64,
    /// From the first seat of a class to the one `len` rounds later.
    pub seats_to_end: usize,
    /// A class stays within one cycle of seats, and seat `s` is in cycle `s mod cycles`. There are
    /// several only if 37 divides the seats.
    pub cycles: usize,
    /// The seats in each cycle.
    pub cycle_len: usize,
}

impl Plan {
    /// `None` if the game ends before anyone scores.
    #[inline]
    pub fn new(game: &Game) -> Option<Self> {
        Self::with_longest_leaf(game, LONGEST_LEAF)
    }

    #[inline]
    pub fn with_longest_leaf(game: &Game, longest_leaf: u64) -> Option<Self> {
        let (rounds, players) = (game.last_marble() / PLAYED, game.players() as u64);
        let seats = if players.is_multiple_of(PLAYED) { players / PLAYED } else { players };
        let seats = Some(seats.min(rounds) as usize).filter(|&seats| seats > 0)?;
        (2..).find_map(|splits| {
            let leaves = Spacing::new(rounds, seats, splits);
            // No class of under 37 rounds is split, so no class that comes of a split is empty.
            let longest = longest_leaf.min(MOST_SPARE_SLOTS / leaves.cycles as u64);
            (leaves.len <= longest.max(WRITTEN - 1)).then_some(Self {
                rounds,
                seats,
                splits,
                leaves,
            })
        })
    }

    pub fn spacing_after(&self, splits: u32) -> Spacing {
        Spacing::new(self.rounds, self.seats, splits)
    }

    /// Who scores in `round`.
    #[inline(always)]
    pub fn seat_of(&self, round: u64) -> usize {
        (round % self.seats as u64) as usize
    }
}

impl Spacing {
    /// How many rounds the class that starts at `round` has.
    #[inline(always)]
    pub fn len_from(&self, round: u64) -> u64 {
        self.len + u64::from(round < self.extra_before)
    }

    #[inline]
    fn new(game_rounds: u64, seats: usize, splits: u32) -> Self {
        let (rounds, seats, mut cycles) = (WRITTEN.pow(splits), seats as u64, 1);
        while cycles < rounds && seats.is_multiple_of(cycles * WRITTEN) {
            cycles *= WRITTEN;
        }
        Self {
            rounds,
            seats: (rounds % seats) as usize,
            places: READ.pow(splits + 1),
            len: game_rounds / rounds,
            extra_before: game_rounds % rounds,
            seats_to_end: ((game_rounds - game_rounds % rounds) % seats) as usize,
            cycles: cycles as usize,
            cycle_len: (seats / cycles) as usize,
        }
    }
}
