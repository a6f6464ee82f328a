//! The default solver for part 1: skips whole periods of the practice game.
//!
//! The game repeats after ten turns each, as docs/how-it-works.md shows. So the running scores of
//! one period tell how many whole periods pass before anyone can win, and who then wins on which
//! turn of the next. Those ten scores are small, so they are worked out side by side as the bytes
//! of one integer, with no loop and no branch to guess.

use crate::Rules;
use crate::rules::Pawn;
use crate::turns::PracticeDie;

const RULES: Rules = Rules::PRACTICE;
const PERIOD: u32 = 10;

/// A 1 in each of bytes 1 to 10. Byte `t` of a `u128` stands for turn `t`, so that ordinary
/// arithmetic works on a whole period at once. No byte passes 255, so none carries into the next.
const ONES: u128 = (u128::MAX / 0xff) >> (128 - 8 * PERIOD) << 8;

/// How far round the board the die has taken each player after each of their turns.
const TRAVELLED: [u128; 2] = {
    let (mut pawns, mut die) = ([Pawn::at(1); 2], PracticeDie::NEW);
    let (mut travelled, mut turn) = ([0; 2], 0);
    while turn < 2 * PERIOD as usize {
        let player = turn % 2;
        pawns[player] = pawns[player].moved(die.roll_turn(), RULES);
        travelled[player] |= (pawns[player].space as u128) << (8 * (turn / 2 + 1));
        turn += 1;
    }
    travelled
};

#[inline]
pub fn practice_result([one, two]: [Pawn; 2]) -> u32 {
    let (one, two) = (Period::new(one, TRAVELLED[0]), Period::new(two, TRAVELLED[1]));
    let periods = (RULES.target - 1) / one.score_after(PERIOD).max(two.score_after(PERIOD));

    // Player 1 moves first, and so wins a tie.
    let (turns_one, turns_two) = (one.turns_to_win(periods), two.turns_to_win(periods));
    let (turns, loser, loser_turns) = if turns_one <= turns_two {
        (2 * turns_one - 1, two, turns_one - 1)
    } else {
        (2 * turns_two, one, turns_two)
    };
    let losing_score = periods * loser.score_after(PERIOD) + loser.score_after(loser_turns);
    losing_score * RULES.rolls * (2 * PERIOD * periods + turns)
}

/// One player's running score: byte `t` is what they have after `t` turns of a period.
#[derive(Clone, Copy)]
struct Period(u128);

impl Period {
    #[inline(always)]
    fn new(pawn: Pawn, travelled: u128) -> Self {
        let spaces = travelled + ONES * u128::from(pawn.space);
        let points = spaces - at_least(spaces, RULES.board) * u128::from(RULES.board) + ONES;
        Self(running_sums(points))
    }

    #[inline(always)]
    fn score_after(self, turns: u32) -> u32 {
        byte(self.0, turns)
    }

    /// The turn of the next period on which the player wins, after `periods`; 11 if on none.
    #[inline(always)]
    fn turns_to_win(self, periods: u32) -> u32 {
        let needed = RULES.target - periods * self.score_after(PERIOD);
        let has_won = at_least(self.0, needed.min(128));
        PERIOD + 1 - byte(running_sums(has_won), PERIOD)
    }
}

/// A 1 in each byte that is at least `bound`. Neither is over 128, and the top bit compares them.
#[inline(always)]
fn at_least(bytes: u128, bound: u32) -> u128 {
    ((bytes + ONES * u128::from(128 - bound)) >> 7) & ONES
}

/// Adds each byte to the nine that follow it.
#[inline(always)]
fn running_sums(bytes: u128) -> u128 {
    bytes.wrapping_mul(ONES >> 8)
}

#[inline(always)]
fn byte(bytes: u128, index: u32) -> u32 {
    u32::from((bytes >> (8 * index)) as u8)
}
