//! The first solver that most people write: the circle is a `Vec`.
//!
//! Every turn shifts half of the circle on average, so part 2 would take 10,000 times as long as
//! part 1.

use aoc_common::{Declined, ring};

use crate::Game;

const MAX_LAST_MARBLE: u64 = 250_000;

pub fn high_score(game: &Game) -> Result<u128, Declined> {
    game.within_limit_of("Slice", MAX_LAST_MARBLE)?;
    let rules = game.rules();
    let mut scores = vec![0; game.players()];
    let mut circle = vec![0_u32];
    let mut current = 0;
    for marble in 1..=game.last_marble() {
        if marble.is_multiple_of(rules.keep_every()) {
            current = ring::backward(current, rules.step_back() as usize, circle.len());
            let removed = circle.remove(current);
            scores[game.player_of(marble)] += u128::from(marble) + u128::from(removed);
            current %= circle.len();
        } else {
            current = ring::forward(current, 1, circle.len()) + 1;
            circle.insert(current, marble as u32);
        }
    }
    Ok(scores.into_iter().max().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use crate::{Game, Rules};

    #[test]
    fn agrees_with_the_linked_list_under_random_rules() {
        let mut rng = fastrand::Rng::with_seed(23);
        for _ in 0..500 {
            let rules = Rules::new(rng.u64(2..30), rng.u64(0..60)).unwrap();
            let game = Game::with_rules(rng.usize(1..20), rng.u64(0..1500), rules).unwrap();
            assert_eq!(super::high_score(&game), Ok(game.high_score()), "{game:?}");
        }
    }
}
