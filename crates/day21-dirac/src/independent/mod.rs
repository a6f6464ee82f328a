//! The default solver for part 2: the independent-players method.
//!
//! docs/how-it-works.md shows why players can be counted alone. `alive[t]` counts a player's lists
//! of rolls for `t` turns that stay below the target, and [`race`] turns those counts into wins.
//!
//! # One table serves every player
//!
//! Let `table[space][score]` count the lists for `t` more turns that keep a pawn below the
//! target, given that space and that score. It is always 0 from the target up, and for `t = 0` it
//! is 1 below that. Any player's `alive[t]` is `table[start][0]`.
//!
//! To go from `t` to `t + 1`, put one more turn in front, and work back from its end. Spaces count
//! from 0 here and wrap round, so ending on one scores `space + 1`:
//!
//! ```text
//! the scoring   after[space]  = table[space][score + space + 1]
//! each roll     before[space] = after[space + 1] + after[space + 2] + after[space + 3]
//!               and this roll's `before` is the `after` of the roll that came before it
//! the start     table[space][score] = before[space]
//! ```
//!
//! Three such rolls give the totals 3 to 9 their weights, 1 3 6 7 6 3 1, with no
//! multiplying. Each score reads only higher ones, so the table can be updated in place, from
//! score 0 up.
//!
//! # Scores are lanes
//!
//! The rolls treat all scores alike, so [`lanes`] does eight at once in the puzzle's own game. The
//! highest scores fall to zero within a few turns, and are skipped from then on. [`big`] takes the
//! same steps under any rules, one big integer at a time.

mod big;
mod lanes;
mod states;
#[cfg(test)]
mod tests;

use std::ops::{Mul, MulAssign, Sub};

use aoc_common::vector::VectorPath;
use num_traits::Zero;

use crate::Rules;
use crate::rules::Pawn;
pub use big::alive;
pub use states::states;

/// The universes that each of the puzzle's two players wins.
pub fn puzzle_wins(pawns: [Pawn; 2], path: VectorPath) -> [u64; 2] {
    let splits = u64::from(Rules::STANDARD.sides.pow(Rules::STANDARD.rolls));
    path.run(
        #[inline(always)]
        || {
            let mut wins = [0; 2];
            race(&lanes::alive(pawns), &splits, |player, universes| wins[player] += universes);
            wins
        },
    )
}

/// Tells `won` the player and the universes that they win, for each turn of the game in order.
///
/// `alive` has a list for each player, which goes on at least until it reaches zero.
#[inline(always)]
pub fn race<Count>(alive: &[impl AsRef<[Count]>], splits: &Count, mut won: impl FnMut(usize, Count))
where
    Count: Zero + for<'a> MulAssign<&'a Count> + for<'a> Sub<&'a Count, Output = Count>,
    for<'a> &'a Count: Mul<Output = Count>,
{
    for turn in 1.. {
        for (player, own) in alive.iter().map(AsRef::as_ref).enumerate() {
            let mut universes = &own[turn - 1] * splits - &own[turn];
            for earlier in &alive[..player] {
                universes *= &earlier.as_ref()[turn];
            }
            for later in &alive[player + 1..] {
                universes *= &later.as_ref()[turn - 1];
            }
            won(player, universes);
            if own[turn].is_zero() {
                return;
            }
        }
    }
}
