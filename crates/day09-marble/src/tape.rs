//! Looks up the marble that each round removes, and builds no circle.
//!
//! docs/how-it-works.md shows the tape. This solver shares no code with the default one, so it can
//! check games that are too long for the linked list.

use aoc_common::{Declined, progress};

use crate::Game;

/// This many take several seconds.
const MAX_LAST_MARBLE: u64 = 10_000_000_000;

/// Places 17 to 36: the marble that round 0 removes, and those that it leaves for later rounds.
const START: [u64; 20] = [9, 2, 10, 5, 11, 1, 12, 6, 13, 3, 14, 7, 15, 0, 16, 8, 17, 4, 18, 19];

/// The game must be under the standard rules.
pub fn high_score(game: &Game) -> Result<u128, Declined> {
    game.within_limit_of("Tape", MAX_LAST_MARBLE)?;
    Ok(scores(game).into_iter().max().unwrap_or(0))
}

pub fn scores(game: &Game) -> Vec<u128> {
    let (mut scores, rounds) = (vec![0; game.players()], game.last_marble() / 23);
    for round in 0..rounds {
        let (kept, removed) = (23 * (round + 1), marble_at(16 * round + 17));
        scores[game.player_of(kept)] += u128::from(kept + removed);
        if round % 65_536 == 0 {
            progress::report(round, rounds);
        }
    }
    scores
}

/// Follows a place's copies back to the round that placed its marble.
fn marble_at(mut place: u64) -> u64 {
    while place >= 37 {
        let (row, column) = (place / 37, place % 37);
        place = match column {
            // The round before returned these six to the front: three that it read, and its last
            // three marbles.
            0 | 4 | 8 => 16 * row + column / 4 + 2,
            2 | 6 | 10 => return 23 * row + column / 4 - 3,
            12..=34 if column % 2 == 0 => 16 * row + column / 2 - 1,
            _ => return 23 * row + column / 2 + 1,
        };
    }
    START[place as usize - 17]
}
