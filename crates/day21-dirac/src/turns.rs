//! The reference for part 1: plays the practice game roll by roll.

use crate::Rules;
use crate::rules::Pawn;

const RULES: Rules = Rules::PRACTICE;

pub fn practice_result([mut player, mut opponent]: [Pawn; 2]) -> u32 {
    let mut die = PracticeDie::NEW;
    loop {
        player = player.moved(die.roll_turn(), RULES);
        if player.has_won(RULES) {
            return opponent.score * die.rolls;
        }
        (player, opponent) = (opponent, player);
    }
}

/// The die that shows 1, 2, and so on to 100, and then starts again.
pub struct PracticeDie {
    rolls: u32,
}

impl PracticeDie {
    pub const NEW: Self = Self { rolls: 0 };

    pub const fn roll(&mut self) -> u32 {
        self.rolls += 1;
        (self.rolls - 1) % RULES.sides + 1
    }

    /// The total of the next turn's rolls.
    pub const fn roll_turn(&mut self) -> u32 {
        let (mut total, end) = (0, self.rolls + RULES.rolls);
        while self.rolls < end {
            total += self.roll();
        }
        total
    }
}
