//! The reference for part 2: counts the universes in each scenario, turn by turn.

use std::array;
use std::ops::{AddAssign, Mul};

use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use crate::Rules;
use crate::rules::Pawn;

/// The universes that are still playing, by where every pawn stands and what it has scored.
pub type Scenarios<const PLAYERS: usize, Count> = FxHashMap<[Pawn; PLAYERS], Count>;

/// The universes that each player wins. `after_turn` sees those won on each turn, and the rest.
pub fn play<const PLAYERS: usize, Count>(
    start: [Pawn; PLAYERS],
    rules: Rules,
    mut after_turn: impl FnMut(&Count, &Scenarios<PLAYERS, Count>),
) -> [Count; PLAYERS]
where
    Count: Zero + One + AddAssign,
    for<'a> &'a Count: Mul<u64, Output = Count>,
{
    let totals = totals(rules);
    let mut wins = array::from_fn(|_| Count::zero());
    let mut playing = Scenarios::from_iter([(start, Count::one())]);
    for player in (0..PLAYERS).cycle() {
        let mut won = Count::zero();
        let mut next = Scenarios::default();
        for (scenario, universes) in &playing {
            for &(ways, total) in &totals {
                let mut scenario = *scenario;
                scenario[player] = scenario[player].moved(total, rules);
                if scenario[player].has_won(rules) {
                    won += universes * ways as u64;
                } else {
                    *next.entry(scenario).or_insert_with(Count::zero) += universes * ways as u64;
                }
            }
        }
        playing = next;
        after_turn(&won, &playing);
        wins[player] += won;
        if playing.is_empty() {
            break;
        }
    }
    wins
}

/// Each total that a turn's rolls can have, after the number of ways to roll it.
fn totals(rules: Rules) -> Vec<(usize, u32)> {
    let mut totals = vec![0];
    for _ in 0..rules.rolls {
        totals = (1..=rules.sides).flat_map(|side| totals.iter().map(move |t| t + side)).collect();
    }
    let ways = |total| totals.iter().filter(|&&rolled| rolled == total).count();
    (rules.rolls..=rules.rolls * rules.sides).map(|total| (ways(total), total)).collect()
}
