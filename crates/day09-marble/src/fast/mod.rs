//! The default solver, which scores whole classes of rounds at once and never builds the circle.
//!
//! For `R` rounds it takes time in proportion to about `R^0.75`, and memory in proportion to the
//! players and to `log R`.
//!
//! docs/how-it-works.md derives the method, and the code uses that page's words. Each module
//! imports only from those above it:
//!
//! | Section | Module | Job |
//! |--:|---|---|
//! | | [`lanes`] | The vectors that the kernels work in |
//! | 3 | [`lookups`] | What a place of the tape holds |
//! | 4 | [`classes`] | The first classes, how often to split, and the splitting |
//! | 5 | [`seats`] | The order of the seats, and the walk that scores closed classes |
//! | 6 | [`leaves`] | The table that scores open classes, and the copies that it leaves |
//! | 6 | [`every_score`] | All of that together, on threads if the game is long |
//! | 7 | [`high_score`](mod@high_score) | Ceilings, and finishing only the seats that might win |

mod classes;
mod every_score;
mod high_score;
mod lanes;
mod leaves;
mod lookups;
mod seats;
#[cfg(test)]
mod tests;

use aoc_common::vector::VectorPath;

use crate::{Game, Scores};
use classes::Plan;

pub fn scores(game: &Game, path: VectorPath) -> Scores {
    let mut scores = vec![0; game.players()];
    if let Some(plan) = Plan::new(game) {
        for (seat, score) in every_score::by_seat(&plan, path).into_iter().enumerate() {
            scores[game.player_of(lookups::kept_in(seat as u64))] = score as u128;
        }
    }
    Scores(scores)
}

pub fn high_score(game: &Game, path: VectorPath) -> u128 {
    match Plan::new(game) {
        None => 0,
        Some(plan) if high_score::is_worth_ceilings(&plan) => high_score::find(&plan, path) as u128,
        Some(plan) => every_score::by_seat(&plan, path).into_iter().max().unwrap_or(0) as u128,
    }
}
