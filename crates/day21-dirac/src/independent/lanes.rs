//! The kernel for the puzzle's own rules, eight scores at a time.

use std::hint::black_box;
use std::ops::AddAssign;

use super::roll::roll;
use crate::Rules;
use crate::rules::{Pawn, points};

const BOARD: usize = Rules::STANDARD.board as usize;
const TARGET: usize = Rules::STANDARD.target as usize;
const LANES: usize = 8;

/// A row has zeros past the target, for a vector to read after the best of spaces.
const ROW: usize = (TARGET + BOARD).next_multiple_of(LANES) + LANES;

/// No pawn stays below the target for this many turns.
const TURNS: usize = 10;

/// `alive[t]` for each pawn.
#[inline(always)]
pub fn alive(pawns: [Pawn; 2]) -> [[u64; TURNS + 1]; 2] {
    // The table is the same for every input. Hiding its first value keeps the compiler from working
    // it out in advance, so that timings are those of solving.
    let one = black_box(1);
    let mut table = Table([[0; ROW]; BOARD]);
    table.0.iter_mut().for_each(|row| row[..TARGET].fill(one));
    let mut alive = [[0; TURNS + 1]; 2];
    let mut vectors = TARGET.div_ceil(LANES);
    for turn in 0..TURNS {
        if turn > 0 {
            for vector in 0..vectors {
                table.add_turn(vector * LANES);
            }
        }
        for (alive, pawn) in alive.iter_mut().zip(pawns) {
            alive[turn] = table.0[pawn.space as usize][0].into();
        }
        // A higher score never has more ways to stay alive, so the lowest lane speaks for all.
        if table.0.iter().fold(0, |any, row| any | row[(vectors - 1) * LANES]) == 0 {
            vectors -= 1;
        }
    }
    alive
}

/// Aligned, so that no store straddles two cache lines.
#[repr(align(32))]
struct Table([[u32; ROW]; BOARD]);

impl Table {
    /// Puts one more turn in front, for the scores from `score` up that fit a vector.
    #[inline(always)]
    fn add_turn(&mut self, score: usize) {
        let mut ring = [Lanes([0; LANES]); BOARD];
        for (space, lanes) in ring.iter_mut().enumerate() {
            lanes.0.copy_from_slice(&self.0[space][score + points(space)..][..LANES]);
        }
        for _ in 0..Rules::STANDARD.rolls {
            let after = ring;
            roll(&after, Rules::STANDARD.sides, &mut ring);
        }
        for (row, lanes) in self.0.iter_mut().zip(ring) {
            row[score..][..LANES].copy_from_slice(&lanes.0);
        }
    }
}

/// The counts for eight consecutive scores. None reaches 2^32, as the tests' overflow checks show.
#[derive(Clone, Copy)]
struct Lanes([u32; LANES]);

impl AddAssign<&Self> for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        (0..LANES).for_each(|lane| self.0[lane] += other.0[lane]);
    }
}
