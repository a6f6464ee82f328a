//! The kernel for the puzzle's own rules, eight scores at a time.

use std::hint::black_box;

use crate::Rules;
use crate::rules::{Pawn, points};

const BOARD: usize = Rules::STANDARD.board as usize;
const TARGET: usize = Rules::STANDARD.target as usize;
const LANES: usize = 8;
const VECTORS: usize = TARGET.div_ceil(LANES);

/// A row has zeros past the target, for a vector to read after the best of spaces.
const ROW: usize = (TARGET + BOARD).next_multiple_of(LANES) + LANES;

/// No pawn stays below the target for this many turns.
const TURNS: usize = 10;

/// By space and then by score. No count reaches 2^32, as the tests' overflow checks show.
///
/// It is aligned, so that no store straddles two cache lines.
#[repr(align(32))]
struct Table([[u32; ROW]; BOARD]);

/// The table for no more turns: 1 below the target.
static NO_TURNS: Table = {
    let (mut row, mut score) = ([0; ROW], 0);
    while score < TARGET {
        row[score] = 1;
        score += 1;
    }
    Table([row; BOARD])
};

/// `alive[t]` for each pawn.
#[inline(always)]
pub fn alive(pawns: [Pawn; 2]) -> [[u64; TURNS + 1]; 2] {
    // The table is the same for every input. Hiding how it starts keeps the compiler from working
    // it out in advance, so that timings are those of solving.
    let no_turns = black_box(&NO_TURNS);
    let (mut table, mut vectors) = (Table([[0; ROW]; BOARD]), VECTORS);
    for vector in 0..VECTORS {
        table.set(vector * LANES, no_turns.one_more_turn(vector * LANES));
    }
    let mut alive = [[0; TURNS + 1]; 2];
    (alive[0][0], alive[1][0]) = (1, 1);
    for turn in 1..TURNS {
        if turn > 1 {
            for vector in 0..vectors {
                table.set(vector * LANES, table.one_more_turn(vector * LANES));
            }
            // A higher score never has more ways to stay alive, so the lowest lane speaks for all.
            if vectors > 1 && table.0.iter().all(|row| row[(vectors - 1) * LANES] == 0) {
                vectors -= 1;
            }
        }
        for (alive, pawn) in alive.iter_mut().zip(pawns) {
            alive[turn] = table.0[pawn.space as usize][0].into();
        }
    }
    alive
}

/// For each space, the counts for eight consecutive scores.
type Rings = [[u32; LANES]; BOARD];

impl Table {
    #[inline(always)]
    fn set(&mut self, score: usize, rings: Rings) {
        for (row, lanes) in self.0.iter_mut().zip(rings) {
            row[score..][..LANES].copy_from_slice(&lanes);
        }
    }

    /// Puts one more turn in front, for the scores from `score` up that fit a vector.
    #[inline(always)]
    fn one_more_turn(&self, score: usize) -> Rings {
        assert!(score < TARGET);
        let mut rings = [[0; LANES]; BOARD];
        // This is the loop that compiles to vectors.
        for lane in 0..LANES {
            let mut ring = [0; BOARD];
            for (space, count) in ring.iter_mut().enumerate() {
                *count = self.0[space][score + lane + points(space)];
            }
            for (lanes, count) in rings.iter_mut().zip(roll(roll(roll(ring)))) {
                lanes[lane] = count;
            }
        }
        rings
    }
}

/// Undoes one roll of the three-sided die. Two neighbours reach two of the same spaces, and share
/// that sum.
#[inline(always)]
fn roll(after: [u32; BOARD]) -> [u32; BOARD] {
    let mut before = after;
    for pair in 0..BOARD / 2 {
        let reached = |spaces: usize| after[(2 * pair + spaces) % BOARD];
        let shared = reached(2) + reached(3);
        (before[2 * pair], before[2 * pair + 1]) = (shared + reached(1), shared + reached(4));
    }
    before
}
